package dev.fermata.postgres.instance;

import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.postgres.schedule.ScheduleFixture;
import dev.fermata.queue.Binding;
import dev.fermata.schedule.Overlap;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What cannot go on shows among health's warnings, until it can. */
class StuckWorkWarningsTest extends ScheduleFixture {
    private final AtomicBoolean broken = new AtomicBoolean(true);

    @Test
    void aScheduleWhoseRunOrItsChildIsStalled() {
        Workflow<Job> stalling = Workflow.define(
                "stalling",
                1,
                Job.class,
                flow -> flow.step("work", job -> {
                            failWhileBroken();
                            return job;
                        })
                        .retry(RetryPolicy.attempts(1))
                        .end("done"));
        Workflow<Job> parent = Workflow.define(
                "parent",
                1,
                Job.class,
                flow -> flow.forEach("each", stalling, job -> List.of(job), each -> {})
                        .end("done"));
        Fermata fermata = instances.start(stalling, parent, SLOW);
        fermata.schedules().create(hourly("direct", stalling));
        fermata.schedules().create(hourly("nested", parent));
        fermata.schedules().create(hourly("overlapping", stalling).withOverlap(Overlap.ALLOW));
        fermata.schedules().create(hourly("waiting", SLOW));

        pass(fermata, "waiting", hour(1));
        eventually(() -> assertThat(instances.database.count("select count(*) from execution where stalled"))
                .isEqualTo(3));

        assertThat(lastExecution(fermata, "nested").status()).isNotEqualTo(STALLED);
        assertThat(fermata.health().warnings().get("schedules"))
                .contains("Blocked by a stalled run", "direct", "nested")
                .doesNotContain("overlapping", "waiting");

        broken.set(false);
        fermata.schedules().pause("nested");
        fermata.executions().retry(lastExecution(fermata, "direct").id());
        assertThat(fermata.health().warnings()).isEmpty();
    }

    @Test
    void aSubscriptionThatFailsOrThatNobodyServes() {
        instances.start(instances.builder().subscribe("removed", event -> {})).close();
        Fermata fermata = instances.start(instances
                .builder()
                .subscribe("failing", event -> failWhileBroken(), Event.EXECUTION_STARTED)
                .subscribe("idle", event -> {}, Event.EXECUTION_FAILED));
        fermata.approvals().request(request(TIMEOUT));
        eventually(() -> assertThat(instances.database.count("select count(*) from outbox where failures > 0"))
                .isOne());
        assertThat(warnings(fermata)).isEmpty();

        instances.database.advanceClock(ofMinutes(2));
        assertThat(warnings(fermata).get("subscriptions")).contains(": failing.");
        instances.database.advanceClock(ofMinutes(5));
        assertThat(warnings(fermata).get("subscriptions")).contains(": failing, removed.");

        broken.set(false);
        fermata.unsubscribe("removed");
        eventually(() -> assertThat(warnings(fermata)).isEmpty());
    }

    @Test
    void messagesWhoseBindingWasRenamed() {
        ScriptedQueue queue = new ScriptedQueue();
        Binding binding = Binding.from(queue)
                .read(message -> new Job(message.text()))
                .handle((job, message) -> failWhileBroken());
        try (Fermata before = instances.builder().bind(binding.withName("old")).start()) {
            queue.deliver(ScriptedQueue.message("m1", "job"));
            eventually(() -> assertThat(instances.database.count("select count(error) from tracked_message"))
                    .isOne());
            assertThat(warnings(before)).isEmpty();
        }
        broken.set(false);
        Fermata renamed = instances.start(instances.builder().bind(binding.withName("new")));

        instances.database.advanceClock(ofMinutes(10));

        assertThat(warnings(renamed).get("messages")).contains(": old.");
        instances.start(instances.builder().bind(binding.withName("old")));
        eventually(() -> assertThat(warnings(renamed)).isEmpty());
    }

    private static Map<String, String> warnings(Fermata fermata) {
        return fermata.health().warnings();
    }

    private void failWhileBroken() throws IOException {
        if (broken.get()) {
            throw new IOException("The service is down");
        }
    }
}
