package dev.fermata.postgres.schedule;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.RunStatus;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Schedules;
import dev.fermata.schedule.Timetable;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class ScheduleDeclarationTest extends ScheduleFixture {
    private static final Timetable DAILY = Timetable.cron("@daily", ZoneId.of("UTC"));

    private Fermata declaring(Timetable timetable, String label) {
        return instances.start(
                instances.builder(QUICK).schedule(ScheduleSpec.of("report", timetable, QUICK, slot -> new Job(label))));
    }

    @Test
    void aPauseAndABackfillSurviveARestartWithAChangedDeclaration() {
        Fermata before = declaring(HOURLY, "old");
        before.schedules().pause("report");
        before.schedules().backfill("report", hour(-1), hour(-1));
        before.close();

        Fermata after = declaring(DAILY, "new");

        assertThat(after.schedules().get("report").isPaused()).isTrue();
        assertThat(after.schedules().resume("report").nextSlot()).contains(hour(24));
        eventually(() -> assertThat(executedSlots()).containsExactly(hour(-1)));
    }

    @Test
    void anOldInstanceFollowsTheTimetableOfTheLastToStartWithItsOwnState() {
        Fermata old = declaring(DAILY, "old");
        declaring(HOURLY, "new").close();

        pass(old, "report", hour(1));

        assertThat(lastExecution(old, "report").state().as(Job.class).label()).isEqualTo("old");
    }

    @Test
    void aRemovedDeclarationFallsOverdueAndShowsInHealthUntilItIsDeleted() {
        declaring(HOURLY, "old").close();
        Fermata fermata = instances.start(QUICK);
        fermata.schedules().create(hourly("witness", QUICK));

        pass(fermata, "witness", hour(2));

        assertThat(runs(fermata, "report")).isEmpty();
        assertThat(fermata.schedules().get("report").isOverdue()).isTrue();
        assertThat(fermata.health().isReady()).isTrue();
        assertThat(fermata.health().warnings().get("schedules"))
                .contains("report")
                .doesNotContain("witness");
        fermata.schedules().delete("report");
        assertThat(fermata.health().warnings()).isEmpty();
    }

    @Test
    void anInstanceThatLacksTheWorkflowLeavesItsRunsToAnother() {
        try (Fermata holder = instances.start(QUICK)) {
            holder.schedules().create(hourly("report", QUICK));
        }
        Fermata lacking = instances.start(SLOW);

        Run run = lacking.schedules().runNow("report");

        assertThat(run.status()).isEqualTo(RunStatus.QUEUED);
        assertThat(lacking.schedules().get("report").error()).isEmpty();
        instances.start(QUICK);
        eventually(() -> assertThat(executedSlots()).containsExactly(run.slot()));
    }

    @Test
    void aDeclarationTakesOverACreatedScheduleWhichCanThenNotBeDeleted() {
        instances.start(QUICK).schedules().create(hourly("report", QUICK));

        Schedules schedules = declaring(DAILY, "code").schedules();

        assertThat(schedules.get("report").isDeclared()).isTrue();
        assertThatThrownBy(() -> schedules.delete("report")).hasMessageContaining("declared in code");
    }

    @Test
    void aDeclarationBelongsToItsTenant() {
        Fermata fermata = instances.start(instances.builder(QUICK).schedule("acme", hourly("report", QUICK)));
        Tenant acme = fermata.tenant("acme");

        pass(acme, "report", hour(1));

        assertThat(fermata.schedules().find("report")).isEmpty();
        assertThat(fermata.executions().find(lastExecution(acme, "report").id()))
                .isEmpty();
    }

    @Test
    void aWrongDeclarationStopsTheStart() {
        ScheduleSpec spec = hourly("report", QUICK);

        assertThatThrownBy(() -> instances.builder(SLOW).schedule(spec).start())
                .hasMessageContainingAll("report", "quick", "register()");
        assertThatThrownBy(() -> instances.builder(QUICK).schedule(spec).schedule(spec))
                .hasMessageContaining("declared twice");
        assertThatThrownBy(() -> declaring(Timetable.cron("0 0 0 1 1 ? 2020", ZoneId.of("UTC")), ""))
                .hasMessageContaining("never fires again");
    }
}
