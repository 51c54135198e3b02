package dev.fermata.internal.background;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class JobSchedulerTest {
    @Test
    void anAlarmRingsAlthoughTheWallClockWasSetBackMeanwhile() {
        AtomicReference<Duration> ahead = new AtomicReference<>(Duration.ofHours(1));
        JobScheduler jobScheduler =
                new JobScheduler(new JobHealth(), () -> Instant.now().plus(ahead.get()));
        CompletableFuture<Boolean> rang = new CompletableFuture<>();
        JobScheduler.Alarm alarm = jobScheduler.add("job", () -> {
            rang.complete(true);
            return Optional.empty();
        });
        jobScheduler.start();
        try {
            alarm.ringIn(Duration.ofMillis(1));
            ahead.set(Duration.ZERO);

            assertThat(rang).succeedsWithin(Duration.ofSeconds(30));
        } finally {
            jobScheduler.stop();
        }
    }
}
