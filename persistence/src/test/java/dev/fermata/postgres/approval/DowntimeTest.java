package dev.fermata.postgres.approval;

import static dev.fermata.approval.ApprovalStatus.APPROVED;
import static dev.fermata.approval.ApprovalStatus.PENDING;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.suspension.ActionResult.Status.ACCEPTED;
import static dev.fermata.suspension.TimeoutBehavior.AUTO_APPROVE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.WorkingCalendar;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An automatic approval gets back the time in which no engine was there to take a vote. */
class DowntimeTest {
    private static final ApprovalRequest REQUEST = Reviews.request(ofHours(10)).withTimeoutBehavior(AUTO_APPROVE);

    @RegisterExtension
    final Instances instances = new Instances();

    private Fermata fermata = instances.start();

    @Test
    void theLostPartOfTheWaitIsGivenBackOnceAndRecorded() {
        UUID id = fermata.approvals().request(REQUEST).value().id();
        UUID rejecting = fermata.approvals()
                .request(REQUEST.withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT))
                .value()
                .id();
        instances.database.advanceClock(ofHours(4));
        restartAfter(ofDays(3));

        assertThat(after(Duration.ZERO, id)).isEqualTo(PENDING);
        assertThat(fermata.approvals().get(rejecting).status()).isEqualTo(ApprovalStatus.REJECTED);
        assertThat(after(ofMinutes(359), id)).isEqualTo(PENDING);
        assertThat(after(ofMinutes(2), id)).isEqualTo(APPROVED);
        assertThat(Instances.history(fermata, id)).containsOnlyOnce("suspension.extended");
    }

    @Test
    void anOutageThatEndsBeforeTheDeadlineCountsAndSoDoesOneInTheExtension() {
        UUID id = fermata.approvals().request(REQUEST).value().id();
        restartAfter(ofHours(9));
        assertThat(after(ofHours(1), id)).isEqualTo(PENDING);
        restartAfter(ofDays(1));

        assertThat(after(ofMinutes(535), id)).isEqualTo(PENDING);
        assertThat(after(ofMinutes(10), id)).isEqualTo(APPROVED);
    }

    @Test
    void aVoteThatComesBeforeTheFirstSweepIsInTime() {
        Approval approval = fermata.approvals().request(REQUEST).value();
        restartAfter(ofDays(1));

        assertThat(fermata.suspensions()
                        .reject(approval.suspension().id(), Reviews.MANAGER, null)
                        .status())
                .isEqualTo(ACCEPTED);
    }

    @Test
    void nothingIsLostWhileAnyEngineRuns() {
        UUID id = fermata.approvals().request(REQUEST).value().id();
        Fermata other = instances.start();
        restartAfter(ofDays(1));
        other.close();

        assertThat(after(Duration.ZERO, id)).isEqualTo(APPROVED);
        assertThat(Instances.history(fermata, id)).doesNotContain("suspension.extended");
    }

    @Test
    void workingTimeIsGivenBackAsWorkingTime() {
        Instant monday = LocalDate.ofInstant(instances.database.now(), ZoneOffset.UTC)
                .with(TemporalAdjusters.next(DayOfWeek.MONDAY))
                .atTime(9, 0)
                .toInstant(ZoneOffset.UTC);
        instances.database.advanceClock(Duration.between(instances.database.now(), monday));
        Level level =
                Level.of(user("manager"), WorkingCalendar.in(ZoneOffset.UTC).hours(6));
        UUID id = fermata.approvals()
                .request(ApprovalRequest.of("Pay", level).withTimeoutBehavior(AUTO_APPROVE))
                .value()
                .id();
        restartAfter(ofHours(9));

        assertThat(after(Duration.ZERO, id)).isEqualTo(PENDING);
        assertThat(fermata.approvals().get(id).suspension().expiresAt())
                .isBetween(monday.plus(ofMinutes(1795)), monday.plus(ofHours(30)));
    }

    @Test
    void aLastLevelWhoseFixedDeadlinePassedInTheOutageStillGetsItsTime() {
        Level last = Level.of(user("boss"), Expiry.at(instances.database.now().plus(ofHours(12))));
        UUID id = fermata.approvals()
                .request(REQUEST.withEscalation(last))
                .value()
                .id();
        restartAfter(ofDays(1));
        fermata.sweep();

        assertThat(after(ofMinutes(115), id)).isEqualTo(PENDING);
        assertThat(after(ofMinutes(10), id)).isEqualTo(APPROVED);
    }

    @Test
    void anEngineThatOutlivesARestoreCountsWhatTheDatabaseHasForgotten() {
        UUID id = fermata.approvals().request(REQUEST).value().id();
        instances.database.advanceClock(ofDays(1));
        // The record as a backup has it, from before the engine's last write.
        instances.database.execute(
                "update uptime set since = since - interval '1 second', until = since - interval '1 second'");

        assertThat(after(Duration.ZERO, id)).isEqualTo(PENDING);
    }

    private void restartAfter(Duration outage) {
        fermata.close();
        instances.database.advanceClock(outage);
        fermata = instances.start();
    }

    private ApprovalStatus after(Duration time, UUID id) {
        instances.database.advanceClock(time);
        fermata.sweep();
        return fermata.approvals().get(id).status();
    }
}
