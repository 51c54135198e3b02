package dev.fermata.internal.event.relay;

import static dev.fermata.internal.event.relay.DeliveryThreads.MOST_SLOW;
import static dev.fermata.internal.event.relay.DeliveryThreads.MOST_SLOW_OF_A_TENANT;
import static dev.fermata.internal.event.relay.DeliveryThreads.THREADS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.store.OutboxStore.Delivery;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DeliveryThreadsTest {
    private static final Duration SLOW = Duration.ofSeconds(10);

    private final AtomicLong nanos = new AtomicLong();
    private final CountDownLatch released = new CountDownLatch(1);
    private final DeliveryThreads threads =
            new DeliveryThreads(SLOW, nanos::get, delivery -> Uninterruptibles.awaitUninterruptibly(released));

    @AfterEach
    void release() {
        released.countDown();
        threads.stop();
    }

    @Test
    void onlySlowDeliveriesMakeRoomForMore() {
        add("a", 20);
        assertThat(running()).hasSize(THREADS);

        passTime(1);
        assertThat(running()).hasSize(2 * THREADS);
        assertThat(threads.removeRefused()).isEmpty();
    }

    @Test
    void oneTenantCannotTakeAllTheThreads() {
        add("bad", 200);
        passTime(20);
        add("good", 1);

        assertThat(running()).hasSize(MOST_SLOW_OF_A_TENANT + 1);
        assertThat(threads.removeRefused())
                .hasSize(200 - MOST_SLOW_OF_A_TENANT)
                .allMatch(delivery -> delivery.origin().tenant().equals("bad"));
    }

    @Test
    void atTheLimitTheRestIsLeftToOtherNodes() {
        for (int tenant = 0; tenant < 10; tenant++) {
            add("tenant " + tenant, 20);
        }
        passTime(20);

        assertThat(running()).hasSize(MOST_SLOW);
        assertThat(threads.removeRefused()).hasSize(200 - MOST_SLOW);
        assertThat(threads.removeRefused()).isEmpty();
    }

    private void add(String tenant, int parcels) {
        for (int i = 0; i < parcels; i++) {
            Origin origin =
                    new Origin(UUID.randomUUID(), tenant, new DefinitionId("w", 1), null, null, null, null, null, null);
            threads.add(new Delivery(UUID.randomUUID(), origin, List.of(), 0, 0));
        }
        threads.startQueued();
    }

    private void passTime(int times) {
        for (int i = 0; i < times; i++) {
            nanos.addAndGet(SLOW.toNanos());
            threads.startQueued();
        }
    }

    private List<Delivery> running() {
        return threads.runningFor(Duration.ZERO);
    }
}
