package dev.fermata.postgres.schedule;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.StartRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.RunStatus;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.testsupport.ChildJvm;
import dev.fermata.testsupport.FaultProxy;
import java.sql.Connection;
import java.time.ZoneId;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScheduleFaultSlowTest extends ScheduleFixture {

    @Test
    void oneBrokenScheduleAmongTenIsBackedOffHoldsUpNoOtherAndCanBeDeleted() {
        AtomicBoolean broken = new AtomicBoolean(true);
        FermataBuilder builder = instances.builder(QUICK).schedule(ScheduleSpec.of("broken", HOURLY, QUICK, slot -> {
            if (broken.get()) {
                throw new AssertionError("No calendar");
            }
            return new Job("mended");
        }));
        IntStream.range(0, 9).forEach(i -> builder.schedule(hourly("healthy-" + i, QUICK)));
        Fermata fermata = instances.start(builder);

        moveTo(hour(1));

        eventually(() -> assertThat(executedSlots()).hasSize(9));
        eventually(() ->
                assertThat(fermata.schedules().get("broken").error().orElse("")).contains("No calendar"));
        assertThat(
                        instances.database.count(
                                "select count(*) from schedule where name = 'broken' and due_at >= next_slot + interval '1 second'"))
                .isOne();
        assertThat(fermata.health().isReady()).isTrue();
        assertThat(fermata.health().warnings().get("schedules")).contains("broken");

        broken.set(false);
        awaitPast(fermata, "broken", hour(1));
        assertThat(executedSlots()).hasSize(10);
        assertThat(fermata.health().warnings()).isEmpty();
    }

    @Test
    void codeThatHangsIsLeftBehind() {
        CountDownLatch never = new CountDownLatch(1);
        Fermata fermata = instances.start(instances
                .builder(QUICK)
                .schedule(hourly("healthy", QUICK))
                .schedule(ScheduleSpec.of("hung", Timetable.cron("59 * * * *", ZoneId.of("UTC")), QUICK, slot -> {
                    Uninterruptibles.awaitUninterruptibly(never);
                    return new Job("late");
                })));
        instances.closeLater((AutoCloseable) never::countDown);

        pass(fermata, "healthy", hour(1));

        assertThat(fermata.schedules().get("hung").error().orElseThrow()).contains("within 5 seconds");
    }

    @Test
    void aSlotThatAlwaysFailsIsGivenUpSoThatLaterOnesRun() {
        Timetable daily = Timetable.cron("@daily", ZoneId.of("UTC"));
        Fermata fermata = instances.start(instances
                .builder(QUICK)
                .schedule(ScheduleSpec.of("report", daily, QUICK, slot -> slot.equals(hour(-24)) ? null : new Job(""))
                        .withOverlap(Overlap.ALLOW)));
        fermata.schedules().backfill("report", hour(-48), hour(0));

        eventually(() -> {
            instances.database.advanceClock(ofMinutes(1));
            assertThat(runs(fermata, "report"))
                    .extracting(Run::status)
                    .containsExactly(RunStatus.STARTED, RunStatus.FAILED, RunStatus.STARTED);
        });
        assertThat(fermata.schedules().backfill("report", hour(-48), hour(0))).containsExactly(hour(-24));
    }

    @Test
    void aStoredZoneThatThisInstanceDoesNotKnowIsShownAsAnError() {
        Fermata fermata = instances.start(QUICK);
        fermata.schedules().create(hourly("report", QUICK));
        instances.database.execute("update schedule set zone = 'Mars/Olympus'");

        moveTo(hour(1));

        eventually(() ->
                assertThat(fermata.schedules().get("report").error().orElse("")).contains("Mars/Olympus"));
    }

    @Test
    void aScheduleThatCannotBeReadIsBackedOffAndHoldsUpNoOther() {
        Fermata fermata = instances.start(QUICK);
        fermata.schedules()
                .create(ScheduleSpec.of(
                        "odd", Timetable.cron("59 * * * *", ZoneId.of("UTC")), StartRequest.of(QUICK, new Job(""))));
        fermata.schedules().create(hourly("sound", QUICK));
        instances.database.execute("update schedule set overlap = 'newer' where name = 'odd'");

        pass(fermata, "sound", hour(1));

        assertThat(fermata.health().problems()).isEmpty();
        assertThat(instances.database.column(String.class, "select name from schedule where error like '%newer%'"))
                .containsExactly("odd");
        assertThat(fermata.schedules().delete("odd")).isTrue();
        assertThat(instances.database.column(String.class, "select name from schedule"))
                .containsExactly("sound");
    }

    @Test
    void aLostCommitReplyAndACutAsTheRunEndsNeitherDoubleASlotNorBlockTheNext() {
        FaultProxy proxy = instances.closeLater(FaultProxy.to(instances.database));
        Fermata observer = instances.start();
        instances.start(instances
                .builder(instances.store(proxy.jdbcUrl()))
                .register(SLOW)
                .workers(0)
                .schedule(hourly("report", SLOW)));
        eventually(() -> assertThat(instances.database.count("select count(*) from schedule where due_at = next_slot"))
                .isOne());
        CompletableFuture<Void> lost = proxy.loseNextCommitReply();

        pass(observer, "report", hour(1));
        eventually(() -> assertThat(lost).isDone());
        proxy.cut();
        observer.executions().cancel(lastExecution(observer, "report").id());
        moveTo(hour(2));
        proxy.restore();

        awaitPast(observer, "report", hour(2));
        assertThat(executedSlots()).containsExactly(hour(1), hour(2));
    }

    /** Fires the schedule, and hangs in the commit while the test holds a lock. */
    static final class Victim {
        public static void main(String[] args) throws InterruptedException {
            Fermata.builder(PostgresStore.at(args[0]).withSchema(args[1]))
                    .register(QUICK)
                    .start();
            Thread.currentThread().join();
        }
    }

    @Test
    void anInstanceThatIsKilledAsItFiresLeavesTheSlotToAnother() throws Exception {
        try (Fermata creator = instances.start(QUICK)) {
            creator.schedules().create(hourly("report", QUICK));
        }
        moveTo(hour(1));
        try (Connection holder = instances.transaction()) {
            holder.createStatement().execute("lock table schedule_run in share mode");
            try (ChildJvm victim =
                    ChildJvm.start(Victim.class, instances.database.jdbcUrl(), instances.database.schema())) {
                instances.database.awaitBlockedBy(holder);
                victim.kill();
            }
        }

        Fermata survivor = instances.start(QUICK);
        awaitPast(survivor, "report", hour(1));
        Instances.reach(survivor, lastExecution(survivor, "report"), ExecutionStatus.COMPLETED);
        pass(survivor, "report", hour(2));

        assertThat(executedSlots()).containsExactly(hour(1), hour(2));
    }
}
