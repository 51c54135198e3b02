package dev.fermata.testkit;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What counts as idle, and which timer is next, in states that only the kit's own connection can bring about. */
class IdleTest {
    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");
    private static final Duration A_WHILE = Duration.ofMillis(500);

    private final CountDownLatch begun = new CountDownLatch(1);
    private final CountDownLatch mayEnd = new CountDownLatch(1);

    // spotless:off
    private final Workflow<String> review = Workflow.define("review", 1, String.class, flow -> flow
            .approval("review", approval -> approval
                    .ask(user("mia"), ofDays(1))
                    .onTimeoutApprove()
                    .ifRejected(rejected -> rejected.end("rejected")))
            .end("done"));

    private final Workflow<String> parent = Workflow.define("parent", 1, String.class, flow -> flow
            .subWorkflow("child", review, state -> state, result -> {})
            .end("done"));

    private final Workflow<String> slow = Workflow.define("slow", 1, String.class, flow -> flow
            .step("linger", this::linger)
            .end("done"));
    // spotless:on

    private final Schema schema = Schema.create(null, START);

    /** Neither a poll nor a sweep comes by itself, so all that happens is the kit's doing. */
    @AutoClose
    private final TestEngine testEngine = new TestEngine(
            schema,
            builder -> builder.register(parent, slow)
                    .lease(ofSeconds(30))
                    .pollInterval(ofDays(1))
                    .sweep(SweepSettings.onDemand()),
            List.of(),
            ofSeconds(60));

    @Test
    void theStepOfACancelledExecutionCountsUntilItReturns() throws InterruptedException {
        Execution execution = testEngine.engine().start(slow, "");
        begun.await();
        testEngine.engine().executions().cancel(execution.id());

        assertThatThrownBy(() -> testEngine.runUntilIdle(A_WHILE)).hasMessageContaining("node \"linger\" of slow");

        mayEnd.countDown();
        assertThat(testEngine.runUntilIdle()).isEmpty();
    }

    @Test
    void aNoticeThatMeetsALockCountsUntilItIsApplied() throws SQLException {
        Execution waiting = testEngine.engine().start(parent, "");
        testEngine.runUntilIdle();
        UUID question = schema.query("select id from suspension", row -> row.getObject(1, UUID.class))
                .get(0);

        try (Connection rival = schema.dataSource().getConnection()) {
            rival.setAutoCommit(false);
            testEngine.engine().joining(rival).executions().cancel(waiting.id());
            testEngine.engine().suspensions().approve(question, Actor.of("mia"));
            assertThatThrownBy(() -> testEngine.runUntilIdle(A_WHILE)).hasMessageContaining("not idle");
            rival.rollback();
        }

        testEngine.runUntilIdle();
        assertThat(testEngine.engine().executions().get(waiting.id()).outcome()).contains("done");
    }

    @Test
    void aSuspensionThatWantsALookBeforeItsDeadlineIsTheNextTimer() {
        suspend();
        assertThat(testEngine.runUntilIdle()).contains(START.plus(ofDays(1)));

        change("wake_at = clock() + interval '1 hour'");

        assertThat(testEngine.runUntilIdle()).contains(START.plus(ofHours(1)));
    }

    @Test
    void aSuspensionThatIsBackedOffBeyondItsDeadlineExpiresWhenTheSweepReturnsToIt() {
        Execution execution = suspend();
        change("retry_at = expires_at + interval '1 hour', sweep_failures = 1");

        testEngine.advanceTo(START.plus(ofDays(2)));

        assertThat(testEngine.engine().executions().get(execution.id()).endedAt())
                .contains(START.plus(ofHours(25)));
    }

    private Execution suspend() {
        Execution execution = testEngine.engine().start(review, "");
        testEngine.runUntilIdle();
        return execution;
    }

    private void change(String columns) {
        assertThat(schema.query("update suspension set " + columns + " returning id", row -> row.getString(1)))
                .hasSize(1);
    }

    private String linger(String state) {
        begun.countDown();
        Uninterruptibles.awaitUninterruptibly(mayEnd);
        return state;
    }
}
