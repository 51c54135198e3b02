package dev.fermata.postgres.schedule;

import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.error.NotAllowedException;
import dev.fermata.schedule.Schedules;
import org.junit.jupiter.api.Test;

class ScheduleRecordsTest extends ScheduleFixture {
    @Test
    void onlyTheLatestRunsAreKeptAndABackfillCannotReachBehindThem() {
        Fermata fermata = instances.start(QUICK);
        fermata.schedules().create(hourly("report", QUICK));
        instances.database.execute("""
                insert into schedule_run (schedule_id, slot, cause, status)
                select id, ?::timestamptz - n * interval '1 hour', 'timetable', 'skipped'
                from schedule, generate_series(0, 10005) as n""", MIDNIGHT);

        pass(fermata, "report", hour(1));

        assertThat(instances.database.count("select count(*) from schedule_run"))
                .isEqualTo(10_000);
        assertThatThrownBy(() -> fermata.schedules().backfill("report", hour(-9_999), hour(-9_998)))
                .hasMessageContaining("Begin this backfill at " + hour(-9_998));
        assertThat(fermata.schedules().backfill("report", hour(-9_998), hour(-9_998)))
                .hasSize(1);
    }

    @Test
    void aTenantHasALimitedNumberOfSchedules() {
        Fermata fermata = instances.start(QUICK);
        fermata.schedules().create(hourly("report", QUICK));
        instances.database.execute("""
                insert into schedule (id, tenant, name, zone, missed_slots, catch_up_limit, overlap, workflow,
                    revision, paused, failures, waiting)
                select gen_random_uuid(), tenant, name || n, zone, missed_slots, catch_up_limit, overlap, workflow,
                    0, true, 0, false
                from schedule, generate_series(2, 10000) as n""");

        assertThatThrownBy(() -> fermata.schedules().create(hourly("more", QUICK)))
                .hasMessageContaining("10000 schedules");
        assertThat(fermata.schedules().create(hourly("report", QUICK)).isNew()).isFalse();
        assertThat(fermata.tenant("acme")
                        .schedules()
                        .create(hourly("more", QUICK))
                        .isNew())
                .isTrue();
    }

    @Test
    void whoPausedItIsKeptUntilItIsResumed() {
        Schedules schedules = instances.start(QUICK).schedules();
        schedules.create(hourly("report", QUICK));

        assertThatThrownBy(() -> schedules.pause("report", MANAGER)).isInstanceOf(NotAllowedException.class);
        schedules.pause("report", ADMIN);
        schedules.runNow("report");

        assertThat(schedules.pause("report").pausedBy()).contains("admin");
        assertThat(schedules.resume("report").pausedBy()).isEmpty();
    }
}
