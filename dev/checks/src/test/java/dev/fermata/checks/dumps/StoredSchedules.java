package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.ADMIN;
import static dev.fermata.checks.dumps.DumpInstance.INITIATOR;
import static dev.fermata.checks.dumps.DumpInstance.eventually;
import static dev.fermata.identity.Assignees.group;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.FermataBuilder;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Schedules;
import dev.fermata.schedule.Timetable;
import dev.fermata.workflow.Workflow;
import java.time.ZoneId;
import java.util.List;

/** Schedules that are declared in code, stored and paused, and one whose runs queue. */
final class StoredSchedules implements DumpCase {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Workflow<Trail> TICK = Workflow.define(
                    "tick",
                    1,
                    Trail.class,
                    flow -> flow.when("slow", trail -> trail.is("slow"), slow -> slow.sleep("rest", ofHours(1)))
                            .end("ticked"))
            .startableBy(
                    group("sales"),
                    String.class,
                    (plan, caller) -> Trail.of(plan).mark(caller.id()));

    private static final ScheduleSpec INTERVAL = ScheduleSpec.of(
                    "interval",
                    Timetable.every(ofDays(20), BERLIN, Dump.BEGINNING.minus(ofDays(1))),
                    StartRequest.fromInput("tick", Json.of("quick"), INITIATOR.withRole(Role.STARTER)))
            .withMissedSlots(MissedSlots.ALL)
            .withCatchUpLimit(5)
            .withOverlap(Overlap.ALLOW);

    @Override
    public String name() {
        return "timetables";
    }

    @Override
    public void configure(FermataBuilder builder, DumpInstance instance) {
        builder.register(TICK)
                .schedule(ScheduleSpec.of(
                                "declared",
                                Timetable.cron("0 3 20 1 *", BERLIN),
                                TICK,
                                slot -> Trail.of("quick").mark(slot.toString()))
                        .withMissedSlots(MissedSlots.ONCE));
    }

    @Override
    public void prepare(DumpInstance instance) {
        Schedules schedules = instance.fermata.schedules();
        schedules.create(INTERVAL);
        schedules.create(ScheduleSpec.of(
                "paused", Timetable.cron("0 3 * * *", BERLIN), StartRequest.of(TICK, Trail.of("quick"))));
        schedules.pause("paused", ADMIN);
        schedules.create(ScheduleSpec.of(
                        "queueing", Timetable.cron("0 3 1 12 *", BERLIN), StartRequest.of(TICK, Trail.of("slow")))
                .withOverlap(Overlap.QUEUE));
        schedules.runNow("queueing");
        schedules.runNow("queueing");
        instance.settle();
    }

    @Override
    public void resume(DumpInstance instance) {
        Schedules schedules = instance.fermata.schedules();
        assertThat(schedules.create(INTERVAL).isNew()).isFalse();
        assertThat(schedules.get("queueing").queuedRuns()).isOne();
        assertThat(schedules.get("paused").pausedBy()).contains("ada");
    }

    @Override
    public void verify(DumpInstance instance) {
        eventually(() -> {
            assertThat(results(instance, "declared"))
                    .containsExactly(Trail.of("quick").mark("2090-01-20T02:00:00Z"));
            assertThat(results(instance, "interval"))
                    .hasSize(3)
                    .containsOnly(Trail.of("quick").mark("ivy"));
            assertThat(results(instance, "queueing")).containsExactly(Trail.of("slow"), Trail.of("slow"));
            assertThat(results(instance, "paused")).isEmpty();
        });
    }

    private static List<Trail> results(DumpInstance instance, String schedule) {
        return instance.fermata.schedules().runs(schedule, PageRequest.first()).items().stream()
                .flatMap(run -> run.executionId().stream())
                .map(instance.fermata.executions()::get)
                .filter(execution -> execution.status() == ExecutionStatus.COMPLETED)
                .map(execution -> execution.state(Trail.class))
                .toList();
    }
}
