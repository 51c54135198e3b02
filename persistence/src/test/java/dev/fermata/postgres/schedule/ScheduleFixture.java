package dev.fermata.postgres.schedule;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Tenant;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Assignees;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Workflows for schedules to start, and a clock that tests set by the slot. */
public abstract class ScheduleFixture {
    public record Job(String label) {}

    static final Workflow<Job> QUICK = quick(1);

    /** Stays suspended until the test cancels it. */
    public static final Workflow<Job> SLOW = Workflow.define(
            "slow",
            1,
            Job.class,
            flow -> flow.approval(
                            "wait",
                            wait -> wait.ask(Assignees.user("ann"), ofDays(999))
                                    .onTimeoutFail()
                                    .ifRejected(no -> no.end("no")))
                    .end("done"));

    public static final Timetable HOURLY = Timetable.cron("@hourly", ZoneId.of("UTC"));

    /** Ten seconds after this, each test begins. */
    static final Instant MIDNIGHT = Instant.parse("2090-03-01T00:00:00Z");

    @RegisterExtension
    public final Instances instances = new Instances();

    @BeforeEach
    void setTheClock() {
        instances.start().close();
        moveTo(MIDNIGHT.plusSeconds(10));
    }

    static Workflow<Job> quick(int version) {
        return Workflow.define(
                "quick",
                version,
                Job.class,
                flow -> flow.step("work", job -> job).end("done"));
    }

    public static ScheduleSpec hourly(String name, Workflow<Job> workflow) {
        return ScheduleSpec.of(name, HOURLY, StartRequest.of(workflow, new Job(name)));
    }

    public static Instant hour(int hour) {
        return MIDNIGHT.plus(ofHours(hour));
    }

    void moveTo(Instant time) {
        instances.database.advanceClock(Duration.between(instances.database.now(), time));
    }

    /** Moves the clock to the slot, and waits until the schedule has dealt with it. */
    public void pass(Tenant tenant, String name, Instant slot) {
        moveTo(slot);
        awaitPast(tenant, name, slot);
    }

    static void awaitPast(Tenant tenant, String name, Instant slot) {
        eventually(() -> assertThat(tenant.schedules().get(name).nextSlot().orElseThrow())
                .isAfter(slot));
    }

    /** Oldest first. */
    static List<Run> runs(Tenant tenant, String name) {
        return tenant.schedules().runs(name, PageRequest.first(1_000)).items().stream()
                .sorted(Comparator.comparing(Run::slot))
                .toList();
    }

    public static Execution lastExecution(Tenant tenant, String name) {
        return tenant.executions()
                .get(tenant.schedules().get(name).lastExecutionId().orElseThrow());
    }

    /** The slot of every execution there is, in the order in which they started. */
    List<Instant> executedSlots() {
        return instances.database.column(Instant.class, "select slot from execution order by created_at, slot");
    }
}
