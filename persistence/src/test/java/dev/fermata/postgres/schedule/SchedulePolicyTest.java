package dev.fermata.postgres.schedule;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.RunStatus;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulePolicyTest extends ScheduleFixture {

    @Test
    void eachSlotRunsOnceAcrossInstancesAndKnowsItsSlot() {
        CountDownLatch allPlanning = new CountDownLatch(3);
        ScheduleSpec spec = ScheduleSpec.of("report", HOURLY, QUICK, slot -> {
                    allPlanning.countDown();
                    Uninterruptibles.awaitUninterruptibly(allPlanning);
                    return new Job(slot.toString());
                })
                .withOverlap(Overlap.ALLOW);
        List<Fermata> cluster = Stream.generate(
                        () -> instances.start(instances.builder(QUICK).schedule(spec)))
                .limit(3)
                .toList();
        Fermata fermata = cluster.get(0);

        IntStream.rangeClosed(1, 3).forEach(hour -> pass(fermata, "report", hour(hour)));

        Execution last = lastExecution(fermata, "report");
        assertThat(last.slot()).contains(hour(3));
        assertThat(last.key()).isEmpty();
        assertThat(last.state().as(Job.class).label()).isEqualTo(hour(3).toString());
        cluster.forEach(Fermata::close);
        assertThat(executedSlots()).containsExactly(hour(1), hour(2), hour(3));
    }

    @ParameterizedTest
    @CsvSource({"SKIP, 10, ''", "ONCE, 10, 30", "ALL, 10, 5 10 15 20 25 30", "ALL, 4, 15 20 25 30"})
    void afterDowntimeThePolicyHoldsThoughTwoInstancesStartTogether(MissedSlots policy, int limit, String minutes) {
        ScheduleSpec spec = ScheduleSpec.of(
                        "poll", Timetable.every(ofMinutes(5), ZoneId.of("UTC")), QUICK, slot -> new Job(""))
                .withMissedSlots(policy)
                .withCatchUpLimit(limit);
        instances.start(instances.builder(QUICK).schedule(spec)).close();
        moveTo(MIDNIGHT.plus(ofMinutes(32)));

        CompletableFuture<Fermata> other = instances.inBackground(
                () -> instances.builder(QUICK).schedule(spec).start());
        Fermata fermata = instances.start(instances.builder(QUICK).schedule(spec));
        instances.closeLater(other.join());

        awaitPast(fermata, "poll", MIDNIGHT.plus(ofMinutes(30)));
        eventually(
                () -> assertThat(fermata.schedules().get("poll").queuedRuns()).isZero());
        assertThat(String.join(
                        " ",
                        executedSlots().stream()
                                .map(slot ->
                                        "" + Duration.between(MIDNIGHT, slot).toMinutes())
                                .toList()))
                .isEqualTo(minutes);
    }

    @Test
    void aSlotThatIsOnTimeRunsThoughMissedOnesAreSkipped() {
        Fermata fermata = instances.start(QUICK);
        fermata.schedules().create(hourly("report", QUICK).withMissedSlots(MissedSlots.SKIP));

        pass(fermata, "report", hour(5));

        assertThat(executedSlots()).containsExactly(hour(5));
    }

    @ParameterizedTest
    @CsvSource({"SKIP, SKIPPED", "QUEUE, QUEUED", "ALLOW, STARTED"})
    void theOverlapPolicySaysWhatBecomesOfASlotWhileARunGoesOn(Overlap policy, RunStatus second) {
        Fermata fermata = instances.start(SLOW);
        fermata.schedules().create(hourly("report", SLOW).withOverlap(policy));

        pass(fermata, "report", hour(1));
        pass(fermata, "report", hour(2));

        assertThat(runs(fermata, "report")).extracting(Run::status).containsExactly(RunStatus.STARTED, second);
    }

    @Test
    void queuedRunsStartOneByOneAsEachEnds() {
        Fermata fermata = instances.start(SLOW);
        fermata.schedules().create(hourly("report", SLOW).withOverlap(Overlap.QUEUE));
        IntStream.rangeClosed(1, 3).forEach(hour -> pass(fermata, "report", hour(hour)));

        fermata.executions().cancel(lastExecution(fermata, "report").id());

        eventually(() -> assertThat(runs(fermata, "report"))
                .extracting(Run::status)
                .containsExactly(RunStatus.STARTED, RunStatus.STARTED, RunStatus.QUEUED));
    }

    @ParameterizedTest
    @CsvSource({
        "30 2 * * *, 2090-03-24T12:00:00Z, 25T02:30 26T03:30 27T02:30 28T02:30",
        "30 2 * * *, 2090-10-27T12:00:00Z, 28T02:30 29T02:30 30T02:30 31T02:30",
        "*/15 * * * *, 2090-03-26T00:35:00Z, 26T01:45 26T03:00 26T03:15 26T03:30",
        "*/15 * * * *, 2090-10-29T00:35:00Z, 29T02:45 29T02:00 29T02:15 29T02:30"
    })
    void acrossAClockChangeWhatRunsIsWhatWasPreviewed(String cron, Instant before, String localTimes) {
        moveTo(before);
        Fermata fermata = instances.start(QUICK);
        fermata.schedules()
                .create(ScheduleSpec.of(
                                "job",
                                Timetable.cron(cron, ZoneId.of("Europe/Berlin")),
                                StartRequest.of(QUICK, new Job("")))
                        .withOverlap(Overlap.ALLOW));
        List<Instant> preview = fermata.schedules().preview("job", 4);

        preview.forEach(slot -> pass(fermata, "job", slot));

        assertThat(executedSlots()).isEqualTo(preview);
        assertThat(preview)
                .map(DateTimeFormatter.ofPattern("dd'T'HH:mm").withZone(ZoneId.of("Europe/Berlin"))::format)
                .containsExactly(localTimes.split(" ", -1));
    }

    @Test
    void aSlotBeforeTheNextPollIsNotLeftToIt() {
        Fermata fermata = instances.start(instances.builder(QUICK).pollInterval(ofHours(1)));
        fermata.schedules()
                .create(ScheduleSpec.of(
                        "often", Timetable.every(ofSeconds(1), ZoneId.of("UTC")), StartRequest.of(QUICK, new Job(""))));

        eventually(() -> assertThat(executedSlots()).hasSizeGreaterThan(1));
    }

    @Test
    void aQueuedRunIsNotDueUntilTheOneBeforeItHasEnded() {
        try (Fermata fermata = instances.start(SLOW)) {
            fermata.schedules().create(hourly("report", SLOW));
            fermata.schedules().runNow("report");
            fermata.schedules().runNow("report");
        }
        ScheduleStore store = instances
                .closeLater(((StorageFactory) instances.store()).open(Instances.AWAIT_TIMEOUT))
                .schedules();
        ScheduleStore.Filter filter = new ScheduleStore.Filter(Set.of("slow"), Map.of());
        assertThat(store.nextDueAt(filter)).contains(hour(1));

        Fermata withoutTheWorkflow = instances.start();
        withoutTheWorkflow
                .executions()
                .cancel(lastExecution(withoutTheWorkflow, "report").id());

        assertThat(store.nextDueAt(filter).orElseThrow()).isBeforeOrEqualTo(store.now());
    }

    @Test
    void newRunsTakeTheNewestVersion() {
        Fermata old = instances.start(QUICK);
        old.schedules().create(hourly("report", QUICK));
        old.close();
        Fermata fermata = instances.start(QUICK, quick(2));

        pass(fermata, "report", hour(1));

        assertThat(lastExecution(fermata, "report").version()).isEqualTo(2);
    }
}
