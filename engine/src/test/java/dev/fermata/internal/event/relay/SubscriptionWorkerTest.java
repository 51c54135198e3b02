package dev.fermata.internal.event.relay;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SubscriptionWorkerTest {
    @Test
    void shortPausesAreExactAndLongOnesAreSpreadOut() {
        assertThat(SubscriptionWorker.pauseAfter(5)).isEqualTo(ofSeconds(32));
        assertThat(Stream.generate(() -> SubscriptionWorker.pauseAfter(20))
                        .limit(100)
                        .distinct())
                .hasSizeGreaterThan(1)
                .allSatisfy(pause -> assertThat(pause).isBetween(ofMinutes(4), ofMinutes(5)));
    }
}
