package dev.fermata.postgres.schedule;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.error.KeyConflictException;
import dev.fermata.execution.StartRequest;
import dev.fermata.page.PageRequest;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.RunStatus;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Schedules;
import dev.fermata.schedule.Timetable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ScheduleOperatorTest extends ScheduleFixture {
    private Fermata fermata;
    private Schedules schedules;

    @BeforeEach
    void start() {
        fermata = instances.start(QUICK, SLOW);
        schedules = fermata.schedules();
    }

    @Test
    void creatingIsSafeToRepeatButNotWithOtherRules() {
        assertThat(schedules.create(hourly("report", QUICK)).isNew()).isTrue();
        assertThat(schedules.create(hourly("report", QUICK)).isNew()).isFalse();
        assertThatThrownBy(() -> schedules.create(hourly("report", SLOW))).isInstanceOf(KeyConflictException.class);
    }

    @Test
    void whatCouldNeverRunIsNotCreated() {
        StartRequest start = StartRequest.of(QUICK, new Job(""));

        assertThatThrownBy(() -> schedules.create(
                        ScheduleSpec.of("past", Timetable.cron("0 0 0 1 1 ? 2020", ZoneId.of("UTC")), start)))
                .hasMessageContaining("never fires again");
        assertThatThrownBy(() -> schedules.create(ScheduleSpec.of("code", HOURLY, QUICK, slot -> new Job(""))))
                .hasMessageContaining("cannot be stored");
        assertThatThrownBy(() -> ScheduleSpec.of("keyed", HOURLY, start.withKey("k")))
                .hasMessageContaining("no key");
        assertThat(schedules.list(PageRequest.first()).items()).isEmpty();
    }

    @Test
    void slotsThatPassInAPauseDoNotRun() {
        schedules.create(hourly("report", QUICK).withMissedSlots(MissedSlots.ALL));
        schedules.pause("report");
        moveTo(hour(3).plusSeconds(5));

        assertThat(schedules.resume("report").nextSlot()).contains(hour(4));
        pass(fermata, "report", hour(4));

        assertThat(executedSlots()).containsExactly(hour(4));
    }

    @Test
    void aPauseHoldsTheQueueButNotAManualRun() {
        schedules.create(hourly("report", QUICK).withOverlap(Overlap.ALLOW));
        schedules.pause("report");
        schedules.backfill("report", hour(-1), hour(0));

        Run manual = schedules.runNow("report");

        assertThat(manual.status()).isEqualTo(RunStatus.STARTED);
        assertThat(executedSlots()).containsExactly(manual.slot());
        schedules.resume("report");
        eventually(() -> assertThat(executedSlots()).containsExactly(manual.slot(), hour(-1), hour(0)));
    }

    @Test
    void aManualRunWaitsRatherThanOverlap() {
        schedules.create(hourly("report", SLOW));
        Run first = schedules.runNow("report");

        Run second = schedules.runNow("report");

        assertThat(second.status()).isEqualTo(RunStatus.QUEUED);
        fermata.executions().cancel(first.executionId().orElseThrow());
        eventually(() -> assertThat(executedSlots()).containsExactly(first.slot(), second.slot()));
    }

    @Test
    void aBackfillRunsSkippedAndAbsentSlotsInOrderAndNoneTwice() {
        schedules.create(hourly("report", SLOW));
        pass(fermata, "report", hour(1));
        pass(fermata, "report", hour(2));

        assertThat(schedules.backfill("report", hour(0), hour(99))).containsExactly(hour(0), hour(2));
        assertThat(schedules.backfill("report", hour(0), hour(99))).isEmpty();

        eventually(() -> {
            fermata.executions().cancel(lastExecution(fermata, "report").id());
            assertThat(executedSlots()).containsExactly(hour(1), hour(0), hour(2));
        });
    }

    @Test
    void aLongBackfillDrains() {
        schedules.create(hourly("report", QUICK).withOverlap(Overlap.ALLOW));

        List<Instant> slots = schedules.backfill("report", hour(-59), hour(0));

        eventually(() -> assertThat(executedSlots()).hasSize(60).isEqualTo(slots));
    }

    @Test
    void backfillsAndTheQueueHaveLimits() {
        schedules.create(hourly("report", SLOW).withOverlap(Overlap.QUEUE));
        schedules.runNow("report");

        assertThatThrownBy(() -> schedules.backfill("report", hour(-1_000), hour(0)))
                .hasMessageContainingAll("at most 1000", hour(-1).toString());
        assertThatThrownBy(() -> schedules.backfill("report", hour(0), hour(-1)))
                .hasMessageContaining("must not be after");
        assertThatThrownBy(() -> schedules.backfill("report", hour(1), hour(2))).hasMessageContaining("in the future");
        assertThat(schedules.backfill("report", hour(-999), hour(0))).hasSize(1_000);
        assertThatThrownBy(() -> schedules.runNow("report")).hasMessageContaining("limit of 1000");

        pass(fermata, "report", hour(1));
        assertThat(schedules.runs("report", PageRequest.first(1)).items())
                .extracting(Run::status)
                .containsExactly(RunStatus.SKIPPED);
    }

    @Test
    void deletingLeavesTheExecutions() {
        schedules.create(hourly("report", SLOW));
        UUID execution = schedules.runNow("report").executionId().orElseThrow();

        assertThat(schedules.delete("report")).isTrue();

        assertThat(schedules.delete("report")).isFalse();
        assertThat(instances.database.count("select count(*) from schedule_run"))
                .isZero();
        assertThat(fermata.executions().get(execution).status().hasEnded()).isFalse();
    }

    @Test
    void aChangeInTheCallersTransactionFallsWithItAndHoldsUpNoOtherSchedule() throws SQLException {
        schedules.create(hourly("locked", QUICK));
        schedules.create(hourly("other", QUICK));
        Connection connection = instances.transaction();
        assertThat(fermata.joining(connection).schedules().pause("locked").isPaused())
                .isTrue();

        pass(fermata, "other", hour(1));
        assertThat(runs(fermata, "locked")).isEmpty();
        connection.rollback();

        awaitPast(fermata, "locked", hour(1));
        assertThat(executedSlots()).containsExactly(hour(1), hour(1));
    }
}
