package dev.fermata.internal.background;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.error.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class VitalsTest {
    private final AtomicLong nanos = new AtomicLong();
    private final Vitals vitals = new Vitals(nanos::get);
    private final CompletableFuture<List<Set<String>>> seen = new CompletableFuture<>();

    @Test
    void aRunThatHangsIsAProblemUntilItEnds() throws Exception {
        Loop loop = new Loop(
                "claims", ofHours(1), vitals, () -> seen.complete(List.of(problemsAfter(100), problemsAfter(100))));
        loop.start();

        assertThat(seen.get()).containsExactly(Set.of(), Set.of("claims"));
        loop.stop();
        assertThat(problemsAfter(1000)).isEmpty();
    }

    @Test
    void aLongRunIsNoProblemWhileItGetsFurther() throws Exception {
        Alarms alarms = new Alarms(vitals);
        Alarms.Alarm alarm = alarms.add("sweep", () -> {
            Set<String> first = problemsAfter(100);
            alarms.isRunning();
            seen.complete(List.of(first, problemsAfter(100), problemsAfter(100)));
            return Optional.empty();
        });
        alarms.start();
        alarm.ringIn(Duration.ZERO);

        assertThat(seen.get()).containsExactly(Set.of(), Set.of(), Set.of("sweep"));
        alarms.stop();
        assertThat(problemsAfter(1000)).isEmpty();
    }

    @Test
    void aFailureThatIsNotRepeatedIsForgotten() {
        vitals.failedOnce("sending", new IllegalStateException());

        assertThat(problemsAfter(50)).containsExactly("sending");
        assertThat(problemsAfter(20)).isEmpty();
    }

    @Test
    void aJobThatHangsFailsLivenessUntilItGoesOn() {
        vitals.busy("claims");
        problemsAfter(100);
        assertThat(vitals.isLive()).isTrue();
        problemsAfter(100);
        assertThat(vitals.isLive()).isFalse();
        vitals.working("claims");
        assertThat(vitals.isLive()).isTrue();
    }

    @Test
    void errorsWithoutEndFailLivenessButAnOutageDoesNot() {
        vitals.failing("sweep", new UnavailableException("The database is not available.", null));
        problemsAfter(1000);
        assertThat(vitals.isLive()).isTrue();

        vitals.failing("claims", new OutOfMemoryError());
        problemsAfter(100);
        vitals.failing("claims", new OutOfMemoryError());
        assertThat(vitals.isLive()).isTrue();
        problemsAfter(100);
        assertThat(vitals.isLive()).isFalse();
        vitals.working("claims");
        assertThat(vitals.isLive()).isTrue();
    }

    private Set<String> problemsAfter(int seconds) {
        nanos.addAndGet(ofSeconds(seconds).toNanos());
        return vitals.problems().keySet();
    }
}
