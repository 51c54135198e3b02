package dev.fermata.internal.background;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.fermata.error.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobHealthTest {
    private final AtomicLong nanos = new AtomicLong();
    private final JobHealth jobHealth = new JobHealth(nanos::get);
    private final CompletableFuture<List<Set<String>>> seen = new CompletableFuture<>();

    @Test
    void aRunThatHangsIsAProblemUntilItEnds() throws Exception {
        PollingLoop loop = new PollingLoop(
                "claims", ofHours(1), jobHealth, () -> seen.complete(List.of(problemsAfter(100), problemsAfter(100))));
        loop.start();

        assertThat(seen.get()).containsExactly(Set.of(), Set.of("claims"));
        loop.stop();
        assertThat(problemsAfter(1000)).isEmpty();
    }

    @Test
    void aLongRunIsNoProblemWhileItGetsFurther() throws Exception {
        JobScheduler jobScheduler = new JobScheduler(jobHealth);
        AtomicReference<ScheduledJob> job = new AtomicReference<>();
        job.set(jobScheduler.add("sweep", context -> {
            Set<String> first = problemsAfter(100);
            requireNonNull(job.get()).shouldContinue();
            seen.complete(List.of(first, problemsAfter(100), problemsAfter(100)));
        }));
        jobScheduler.start();
        requireNonNull(job.get()).runWithin(Duration.ZERO);

        assertThat(seen.get()).containsExactly(Set.of(), Set.of(), Set.of("sweep"));
        jobScheduler.stop();
        assertThat(problemsAfter(1000)).isEmpty();
    }

    @Test
    void aFailureThatIsNotRepeatedIsForgotten() {
        jobHealth.failedOnce("sending", new IllegalStateException());

        assertThat(problemsAfter(50)).containsExactly("sending");
        assertThat(problemsAfter(20)).isEmpty();
    }

    @Test
    void aJobThatHangsFailsLivenessUntilItGoesOn() {
        jobHealth.busy("claims");
        problemsAfter(100);
        assertThat(jobHealth.isLive()).isTrue();
        problemsAfter(100);
        assertThat(jobHealth.isLive()).isFalse();
        jobHealth.working("claims");
        assertThat(jobHealth.isLive()).isTrue();
    }

    @Test
    void errorsWithoutEndFailLivenessButAnOutageDoesNot() {
        jobHealth.failing("sweep", new UnavailableException("The database is not available.", null));
        problemsAfter(1000);
        assertThat(jobHealth.isLive()).isTrue();

        jobHealth.failing("claims", new OutOfMemoryError());
        problemsAfter(100);
        jobHealth.failing("claims", new OutOfMemoryError());
        assertThat(jobHealth.isLive()).isTrue();
        problemsAfter(100);
        assertThat(jobHealth.isLive()).isFalse();
        jobHealth.working("claims");
        assertThat(jobHealth.isLive()).isTrue();
    }

    private Set<String> problemsAfter(int seconds) {
        nanos.addAndGet(ofSeconds(seconds).toNanos());
        // The scheduler's watchdog may be in the middle of a check when the time jumps.
        return Sets.difference(jobHealth.problems().keySet(), Set.of("quartz"));
    }
}
