package dev.fermata.testkit;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TimeTest {
    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final AtomicInteger scheduleFailures = new AtomicInteger();
    private final AtomicInteger listenerFailures = new AtomicInteger();

    // spotless:off
    private final Workflow<String> review = Workflow.define("review", 1, String.class, flow -> flow
            .approval("review", approval -> approval
                    .ask(user("mia"), ofDays(1))
                    .escalateTo(group("finance"), ofDays(2))
                    .onTimeoutApprove()
                    .ifRejected(rejected -> rejected.end("rejected")))
            .step("note", this::note)
            .end("done"));

    private final Workflow<String> nap = Workflow.define("nap", 1, String.class, flow -> flow
            .sleep("nap", ofHours(30))
            .step("note", this::note)
            .end("done"));

    private final Workflow<String> flaky = Workflow.define("flaky", 1, String.class, flow -> flow
            .step("try", this::noteAndFail)
            .retry(RetryPolicy.attempts(3).withBackoff(ofHours(20), ofDays(9)).withJitter(0))
            .end("done"));

    private final Workflow<String> tick = Workflow.define("tick", 1, String.class, flow -> flow
            .step("note", this::note)
            .end("done"));
    // spotless:on

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(builder -> builder.register(review, nap, flaky, tick)
                    .schedule(ScheduleSpec.of(
                            "daily", Timetable.cron("0 23 * * *", ZoneId.of("UTC")), tick, this::tickState))
                    .subscribe("listener", this::listen))
            .withStartTime(START);

    @Test
    void timersOfEveryKindFireInOrderAndEachAtItsOwnTime() {
        kit.start(review, "review");
        kit.start(nap, "nap");
        kit.start(flaky, "try");

        kit.advance(ofDays(3));

        assertThat(log)
                .containsExactly(
                        "try PT0S",
                        "try PT20H",
                        "tick PT23H",
                        "nap PT30H",
                        "tick PT47H",
                        "try PT60H",
                        "tick PT71H",
                        "review PT72H");
    }

    @Test
    void aTimerDoesNotFireAMomentEarly() {
        Execution napping = kit.start(nap, "nap");

        kit.advance(ofHours(30).minusNanos(1));
        assertThat(kit.current(napping).status()).isEqualTo(ExecutionStatus.WAITING);

        kit.advance(Duration.ofNanos(1));
        assertThat(kit.current(napping).endedAt()).contains(START.plus(ofHours(30)));
    }

    @Test
    void aListenerThatFailsIsTriedAgainAfterEachPauseAndHoldsBackLaterEvents() {
        listenerFailures.set(3);
        kit.start(review, "review");
        kit.as("mia").reject();

        kit.advance(ofMinutes(1));

        assertThat(log).containsExactly("listener PT0S", "listener PT1S", "listener PT3S");
    }

    @Test
    void aScheduleThatFailsIsTriedAgainAfterEachPause() {
        scheduleFailures.set(2);

        kit.advance(ofDays(1));

        assertThat(log).containsExactly("tick PT23H3S");
    }

    @Test
    void inDowntimeNothingFiresAndAfterItWhatIsOverdueDoes() {
        kit.start(nap, "nap");

        kit.downFor(ofDays(3));

        assertThat(log).containsExactlyInAnyOrder("nap PT72H", "tick PT72H");
    }

    @Test
    void runsThatAreQueuedBehindEachOtherHaveAllEndedWhenItIsIdle() {
        kit.fermata().schedules().backfill("daily", START.minus(ofDays(10)), START);

        kit.runUntilIdle();

        assertThat(log).hasSize(10).containsOnly("tick PT0S");
    }

    @Test
    void twoManualRunsAtTheSameMomentBothRun() {
        kit.fermata().schedules().runNow("daily");
        kit.fermata().schedules().runNow("daily");

        kit.runUntilIdle();

        assertThat(log).hasSize(2);
    }

    @Test
    void theClockDoesNotGoBack() {
        assertThatThrownBy(() -> kit.advance(ofSeconds(-1)))
                .hasMessage("The clock is at 2020-01-01T00:00:00Z, and cannot go back to 2019-12-31T23:59:59Z.");
    }

    private String tickState(Instant slot) {
        if (scheduleFailures.getAndDecrement() > 0) {
            throw new IllegalStateException("No state for " + slot);
        }
        return "tick";
    }

    private String note(String what) {
        log.add(what + " " + Duration.between(START, kit.now()));
        return what;
    }

    private String noteAndFail(String what) throws IOException {
        throw new IOException(note(what));
    }

    private void listen(Event event) throws IOException {
        if (listenerFailures.getAndDecrement() > 0) {
            noteAndFail("listener");
        }
    }
}
