package dev.fermata.postgres.execution;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.Approval;
import dev.fermata.execution.ExecutionChange;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.SweepResult;
import dev.fermata.suspension.TimeoutBehavior;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Each pair of decide, expire and cancel, in both orders and on two instances. The first holds the execution's lock in
 * an open transaction until the database shows the second waiting for it, so the order is never left to luck.
 */
class RaceTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private Fermata one;
    private Fermata other;
    private UUID execution;
    private UUID suspension;

    @BeforeEach
    void ask() {
        one = instances.start();
        other = instances.start();
        Approval approval = one.approvals()
                .request(request(TIMEOUT).withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT))
                .value();
        execution = approval.id();
        suspension = approval.suspension().id();
    }

    @Test
    void aDecisionBeatsAnExpiryEvenIfItCommitsAfterTheDeadline() throws Exception {
        Connection first = instances.transaction();
        assertThat(one.joining(first).suspensions().approve(suspension, MANAGER).isAccepted())
                .isTrue();
        instances.database.advanceClock(TIMEOUT);

        assertThat(other.sweep().expired())
                .as("the sweep skips the lock instead of waiting")
                .isZero();
        first.commit();

        assertThat(other.sweep().expired()).isZero();
        assertClosedOnce(SuspensionStatus.APPROVED, "suspension.decided");
    }

    @Test
    void aCancellationBeatsAnExpiry() throws Exception {
        Connection first = instances.transaction();
        one.joining(first).executions().cancel(execution);
        instances.database.advanceClock(TIMEOUT);

        assertThat(other.sweep().expired()).isZero();
        first.commit();

        assertThat(other.sweep().expired()).isZero();
        assertClosedOnce(SuspensionStatus.CANCELLED, "suspension.cancelled");
    }

    @Test
    void anExpiryBeatsADecision() throws Exception {
        ActionResult late = behindASweep(tenant -> tenant.suspensions().approve(suspension, MANAGER));

        assertThat(late.status()).isEqualTo(ActionResult.Status.TOO_LATE);
        assertClosedOnce(SuspensionStatus.EXPIRED, "suspension.expired");
    }

    @Test
    void anExpiryBeatsACancellation() throws Exception {
        ExecutionChange late = behindASweep(tenant -> tenant.executions().cancel(execution));

        assertThat(late.isApplied()).isFalse();
        assertClosedOnce(SuspensionStatus.EXPIRED, "suspension.expired");
    }

    @Test
    void aDecisionBeatsACancellation() throws Exception {
        ExecutionChange late = behind(
                tenant -> tenant.suspensions().approve(suspension, MANAGER),
                tenant -> tenant.executions().cancel(execution));

        assertThat(late.isApplied()).isFalse();
        assertClosedOnce(SuspensionStatus.APPROVED, "suspension.decided");
    }

    @Test
    void aCancellationBeatsADecision() throws Exception {
        ActionResult late = behind(
                tenant -> tenant.executions().cancel(execution),
                tenant -> tenant.suspensions().approve(suspension, MANAGER));

        assertThat(late.status()).isEqualTo(ActionResult.Status.ALREADY_CLOSED);
        assertClosedOnce(SuspensionStatus.CANCELLED, "suspension.cancelled");
    }

    @Test
    void aDecisionBeatsAnotherDecision() throws Exception {
        ActionResult late = behind(
                tenant -> tenant.suspensions().reject(suspension, MANAGER),
                tenant -> tenant.suspensions().approve(suspension, ADMIN));

        assertThat(late.status()).isEqualTo(ActionResult.Status.ALREADY_CLOSED);
        assertClosedOnce(SuspensionStatus.REJECTED, "suspension.decided");
    }

    @Test
    void theDeadlineIsJudgedWhenTheLockIsWonNotWhenTheDecisionSetOut() throws Exception {
        Connection first = instances.transaction();
        one.joining(first).executions().cancel(execution);
        CompletableFuture<ActionResult> waiting =
                inOwnTransaction(tenant -> tenant.suspensions().approve(suspension, MANAGER));
        instances.database.awaitBlockedBy(first);

        instances.database.advanceClock(TIMEOUT);
        first.rollback();

        assertThat(waiting.join().status()).isEqualTo(ActionResult.Status.TOO_LATE);
        assertClosedOnce(SuspensionStatus.EXPIRED, "suspension.expired");
    }

    private <T> T behind(Consumer<Tenant> winner, Function<Tenant, T> loser) throws Exception {
        Connection first = instances.transaction();
        winner.accept(one.joining(first));
        CompletableFuture<T> second = inOwnTransaction(loser);
        instances.database.awaitBlockedBy(first);
        first.commit();
        return second.join();
    }

    /** A trigger holds the sweep just before its commit. */
    private <T> T behindASweep(Function<Tenant, T> loser) throws Exception {
        instances.database.execute("""
                create function hold() returns trigger language plpgsql set lock_timeout = 0 as
                'begin perform pg_advisory_xact_lock(hashtext(tg_table_schema)); return new; end'""");
        instances.database.execute("create trigger hold before insert on history for each row execute function hold()");
        Connection obstacle = instances.transaction();
        try (Statement statement = obstacle.createStatement()) {
            statement.execute("select pg_advisory_xact_lock(hashtext(current_schema()))");
        }
        instances.database.advanceClock(TIMEOUT);
        CompletableFuture<SweepResult> sweep = instances.inBackground(one::sweep);
        instances.database.awaitBlockedBy(obstacle);
        CompletableFuture<T> second = inOwnTransaction(loser);
        eventually(() -> assertThat(instances.database.count(
                        "select count(*) from pg_stat_activity where wait_event = 'transactionid' and position(? in query) > 0",
                        instances.database.schema()))
                .isOne());
        obstacle.rollback();
        assertThat(sweep.join().expired()).isOne();
        return second.join();
    }

    private <T> CompletableFuture<T> inOwnTransaction(Function<Tenant, T> call) throws SQLException {
        Connection connection = instances.transaction();
        return instances.inBackground(() -> {
            T result = call.apply(other.joining(connection));
            try {
                connection.commit();
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
            return result;
        });
    }

    private void assertClosedOnce(SuspensionStatus status, String closingEvent) {
        assertThat(one.suspensions().get(suspension).status()).isEqualTo(status);
        assertThat(history(one, execution))
                .hasSize(4)
                .startsWith("execution.started", "suspension.created", closingEvent);
    }
}
