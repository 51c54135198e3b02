package dev.fermata.postgres.execution;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SweepResult;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.testsupport.FaultProxy;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
    @RegisterExtension
    final Instances instances = new Instances();

    @Test
    void expiresOldestFirstAcrossBatches() {
        Fermata fermata = sweepingBy(3);
        List<Integer> minutes = List.of(7, 2, 9, 1, 8, 3, 10, 5, 4, 6);
        minutes.forEach(each -> fermata.approvals().request(request(ofMinutes(each))));
        instances.database.advanceClock(ofHours(1));

        assertThat(fermata.sweep().expired()).isEqualTo(10);

        assertThat(instances.database.column(
                        Long.class,
                        "select dense_rank() over (order by closed_at) from suspension order by expires_at"))
                .as("the batch that closed each, from the oldest to the newest")
                .containsExactly(1L, 1L, 1L, 2L, 2L, 2L, 3L, 3L, 3L, 4L);
    }

    @Test
    void aCrashInMidBatchKeepsEarlierBatchesAndEscalatesNothingTwice() throws Exception {
        Fermata crashing = sweepingBy(3);
        List<Approval> approvals = overdueEscalations(crashing, 8);
        // The second batch has written its other rows when it comes to wait for this one.
        Connection obstacle = instances.transaction();
        instances.database.execute("""
                create function hold() returns trigger language plpgsql set lock_timeout = 0 as
                'begin perform pg_advisory_xact_lock(hashtext(tg_table_schema)); return new; end'""");
        instances.database.execute(
                "create trigger hold before insert on history for each row when (new.execution_id = '"
                        + approvals.get(4).id() + "') execute function hold()");
        try (Statement statement = obstacle.createStatement()) {
            statement.execute("select pg_advisory_xact_lock(hashtext(current_schema()))");
            CompletableFuture<SweepResult> sweep = instances.inBackground(crashing::sweep);
            instances.database.awaitBlockedBy(obstacle);
            statement.execute(
                    "select pg_terminate_backend(pid, 10000) from pg_stat_activity where pg_backend_pid() = any(pg_blocking_pids(pid))");
            assertThatThrownBy(sweep::join).hasCauseInstanceOf(UnavailableException.class);
        }
        obstacle.rollback();
        assertThat(expiryEvents()).isEqualTo(3);

        assertThat(sweepingBy(3).sweep().expired()).isEqualTo(5);

        assertEachEscalatedOnce(8);
    }

    @Test
    void aSweepWhoseCommitReplyWasLostIsNotRepeated() {
        FaultProxy proxy = instances.closeLater(FaultProxy.to(instances.database));
        Fermata fermata = instances.start(instances.builder(instances.store(proxy.jdbcUrl())));
        overdueEscalations(fermata, 3);

        CompletableFuture<Void> lost = proxy.loseNextCommitReply();
        assertThatThrownBy(fermata::sweep).isInstanceOf(UnavailableException.class);
        lost.join();

        assertThat(fermata.sweep().expired()).isZero();
        assertEachEscalatedOnce(3);
    }

    @Test
    void aStormThatIsSweptTwoBatchesAtATimeEscalatesEachSuspensionOnce() {
        Fermata fermata = sweepingBy(20);
        overdueEscalations(fermata, 400);

        assertThat(fermata.sweep().expired()).isEqualTo(400);

        assertEachEscalatedOnce(400);
    }

    @Test
    void twoInstancesThatSweepAtOnceEscalateEachSuspensionOnce() {
        Fermata one = sweepingBy(5);
        Fermata other = sweepingBy(5);
        overdueEscalations(one, 60);

        CompletableFuture<SweepResult> rival = instances.inBackground(other::sweep);
        int expired = one.sweep().expired() + rival.join().expired();

        assertThat(expired + one.sweep().expired()).isEqualTo(60);
        assertEachEscalatedOnce(60);
    }

    @Test
    void failingItemsBackOffShowTheirErrorAndHoldUpNoOthers() {
        Fermata fermata = sweepingBy(100);
        List<Approval> poisoned = overdueEscalations(fermata, 150);
        instances.database.execute("update suspension set policy = '{\"levels\": 7}'");
        IntStream.range(0, 10).forEach(i -> fermata.approvals().request(request(ofMinutes(1))));
        instances.database.advanceClock(ofMinutes(1));

        SweepResult first = fermata.sweep();

        assertThat(first.failed()).isEqualTo(150);
        assertThat(first.expired()).isEqualTo(10);
        assertThat(fermata.suspensions()
                        .get(poisoned.get(0).suspension().id())
                        .sweepError()
                        .orElseThrow())
                .contains("policy", "damaged");
        assertThat(
                        instances.database.count(
                                "select count(*) from suspension where status = 'pending' and sweep_failures = 1 and retry_at > expires_at + interval '1 minute'"))
                .isEqualTo(150);

        // Those that are backed off are not looked at, and one that can never expire can still be cancelled.
        instances.database.execute("update suspension set retry_at = retry_at + interval '1 hour'");
        assertThat(fermata.sweep().failed()).isZero();
        assertThat(fermata.executions().cancel(poisoned.get(0).id()).isApplied())
                .isTrue();
        instances.database.advanceClock(ofHours(2));
        assertThat(fermata.sweep().failed()).isEqualTo(149);
    }

    @Test
    void anItemThatTheDatabaseRefusesStopsNeitherItsBatchNorLaterOnes() {
        Fermata fermata = sweepingBy(4);
        List<Approval> approvals = overdueEscalations(fermata, 9);
        instances.database.execute("alter table history add check (execution_id <> '"
                + approvals.get(1).id() + "') not valid");

        SweepResult result = fermata.sweep();

        assertThat(result.expired()).isEqualTo(8);
        assertThat(result.failed()).isOne();
    }

    @Test
    void aTenantsSweepLeavesOtherTenantsAlone() {
        Fermata fermata = instances.start();
        fermata.approvals().request(request(TIMEOUT));
        UUID others = fermata.tenant("other")
                .approvals()
                .request(request(TIMEOUT))
                .value()
                .id();
        instances.database.advanceClock(TIMEOUT);

        assertThat(fermata.suspensions().sweep().expired()).isOne();

        assertThat(fermata.tenant("other").approvals().get(others).status()).isEqualTo(ApprovalStatus.PENDING);
    }

    @Test
    void largePayloadsMakeSmallerBatches() {
        Fermata fermata = sweepingBy(500);
        for (int i = 0; i < 12; i++) {
            fermata.approvals().request(request(TIMEOUT).withPayload("x".repeat(1_000_000)));
        }
        instances.database.advanceClock(TIMEOUT);

        assertThat(fermata.sweep().expired()).isEqualTo(12);

        assertThat(instances.database.count("select count(distinct closed_at) from suspension"))
                .isGreaterThanOrEqualTo(12_000_000 / Limits.BATCH_BYTES + 1)
                .isLessThan(12);
        Page<Suspension> page = fermata.suspensions().list(SuspensionQuery.all(), PageRequest.first());
        assertThat(page.items()).hasSize(Limits.BATCH_BYTES / 1_001_000);
        assertThat(page.next()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void quartzSweepsByIntervalOrByCron(boolean byCron) {
        SweepSettings when =
                byCron ? SweepSettings.cron("* * * * * ?", ZoneOffset.UTC) : SweepSettings.every(ofMillis(50));
        Fermata fermata = instances.start(instances.builder().sweep(when));
        for (int round = 0; round < 2; round++) {
            UUID id = fermata.approvals().request(request(TIMEOUT)).value().id();
            instances.database.advanceClock(TIMEOUT);

            assertThat(fermata.approvals().await(id, AWAIT_TIMEOUT).status()).isEqualTo(ApprovalStatus.FAILED);
        }
    }

    @Test
    void aCronExpressionWhoseYearsHavePassedDoesNotPreventTheStart() {
        Fermata fermata =
                instances.start(instances.builder().sweep(SweepSettings.cron("0 0 0 1 1 ? 2001", ZoneOffset.UTC)));

        assertThat(fermata.health().problems()).isEmpty();
    }

    @Test
    void aDeadlineBeforeTheNextTickIsSweptWithoutWaitingForIt() {
        Fermata fermata = instances.start(instances.builder().sweep(SweepSettings.every(ofHours(1))));
        UUID sooner =
                fermata.approvals().request(request(ofMillis(300))).value().id();
        UUID later = fermata.approvals().request(request(ofMillis(600))).value().id();

        assertThat(fermata.approvals().await(sooner, AWAIT_TIMEOUT).status()).isEqualTo(ApprovalStatus.FAILED);
        assertThat(fermata.approvals().await(later, AWAIT_TIMEOUT).status()).isEqualTo(ApprovalStatus.FAILED);
    }

    private Fermata sweepingBy(int batchSize) {
        return instances.start(
                instances.builder().sweep(SweepSettings.onDemand().withBatchSize(batchSize)));
    }

    private List<Approval> overdueEscalations(Fermata fermata, int count) {
        ApprovalRequest request =
                request(TIMEOUT).withEscalation(group("finance"), ofDays(9)).withEscalation(group("board"), TIMEOUT);
        List<Approval> approvals = Stream.generate(
                        () -> fermata.approvals().request(request).value())
                .limit(count)
                .toList();
        instances.database.advanceClock(TIMEOUT);
        return approvals;
    }

    private void assertEachEscalatedOnce(int count) {
        assertThat(expiryEvents()).isEqualTo(count);
        assertThat(instances.database.column(Integer.class, "select level from suspension where status = 'pending'"))
                .hasSize(count)
                .containsOnly(1);
        assertThat(instances.database.count("select count(*) from suspension")).isEqualTo(2L * count);
        assertThat(instances.database.column(
                        Instant.class, "select expires_at from suspension where status = 'pending'"))
                .allMatch(instances.database.now().plus(ofDays(8))::isBefore);
    }

    private long expiryEvents() {
        return instances.database.count("select count(*) from history where type = 'suspension.expired'");
    }
}
