package dev.fermata.internal.background;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.error.FermataException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.SchedulerException;

/** When the heap is full, the code that handles a failure fails too. */
class SurvivalTest {
    private final AtomicInteger runs = new AtomicInteger();
    private final CompletableFuture<Boolean> ranAgain = new CompletableFuture<>();

    private static final class Indescribable extends FermataException {
        private static final long serialVersionUID = 1L;

        Indescribable() {
            super("");
        }

        @Override
        public String getMessage() {
            throw new OutOfMemoryError("Java heap space");
        }
    }

    @Test
    void aLoopGoesOnThoughItsFailureCannotBeReported() {
        PollingLoop loop = new PollingLoop("claims", ofMillis(10), new JobHealth(), this::failAtFirst);
        loop.start();
        try {
            assertThat(ranAgain).succeedsWithin(ofSeconds(10));
        } finally {
            loop.stop();
        }
    }

    @Test
    void aJobRunsAgainThoughItsFailureCannotBeReported() {
        JobScheduler jobScheduler = new JobScheduler(new JobHealth());
        ScheduledJob job = jobScheduler.add("sweep", context -> failAtFirst());
        jobScheduler.start();
        try {
            job.runWithin(Duration.ZERO);
            assertThat(ranAgain).succeedsWithin(ofSeconds(10));
        } finally {
            jobScheduler.stop();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSchedulerThatHasStoppedFiringIsReplaced(boolean recurring) throws SchedulerException {
        JobScheduler jobScheduler = new JobScheduler(new JobHealth());
        ScheduledJob job = jobScheduler.add("sweep", context -> ranAgain.complete(true));
        jobScheduler.start();
        try {
            // It still takes triggers, as one does whose thread has died.
            requireNonNull(jobScheduler.scheduler()).standby();
            if (recurring) {
                job.repeatEvery(ofMillis(100));
            } else {
                job.runWithin(ofMillis(100));
            }
            assertThat(ranAgain).succeedsWithin(ofSeconds(30));
        } finally {
            jobScheduler.stop();
        }
    }

    private void failAtFirst() {
        if (runs.incrementAndGet() == 1) {
            throw new Indescribable();
        }
        ranAgain.complete(true);
    }
}
