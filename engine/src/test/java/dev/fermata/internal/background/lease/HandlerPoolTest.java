package dev.fermata.internal.background.lease;

import static dev.fermata.internal.background.lease.Conditions.eventually;
import static dev.fermata.internal.background.lease.HandlerPool.MAX_SLOW;
import static dev.fermata.internal.background.lease.HandlerPool.MAX_SLOW_PER_TENANT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.internal.background.lease.Handler.Concurrency;
import dev.fermata.internal.text.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HandlerPoolTest {
    private static final int THREADS = 8;
    private static final Duration SLOW = Duration.ofSeconds(10);

    private final AtomicLong nanos = new AtomicLong();
    private final Queue<List<Item>> batches = new ConcurrentLinkedQueue<>();
    private final CountDownLatch released = new CountDownLatch(1);
    private HandlerPool<Item> pool = pool(new Concurrency("test", THREADS, 1, 120, SLOW));

    @AfterEach
    void release() {
        released.countDown();
        pool.shutDown();
    }

    @Test
    void onlySlowCallsMakeRoomForMore() {
        add("a", 20);
        assertThat(running()).hasSize(THREADS);

        passTime(1);
        assertThat(running()).hasSize(2 * THREADS);
        assertThat(pool.capacity()).isEqualTo(128 - 20 + THREADS);
        assertThat(pool.removeBlocked()).isEmpty();
    }

    @Test
    void oneTenantCannotTakeAllTheThreads() {
        add("bad", 200);
        passTime(20);
        add("good", 1);

        assertThat(running()).hasSize(MAX_SLOW_PER_TENANT + 1);
        assertThat(pool.removeBlocked())
                .hasSize(200 - MAX_SLOW_PER_TENANT)
                .allMatch(item -> item.tenant().equals("bad"));
    }

    @Test
    void atTheLimitTheRestIsLeftToOtherInstances() {
        for (int tenant = 0; tenant < 10; tenant++) {
            add("tenant " + tenant, 20);
        }
        passTime(20);

        assertThat(running()).hasSize(MAX_SLOW);
        assertThat(pool.capacity()).isZero();
        assertThat(pool.removeBlocked()).hasSize(200 - MAX_SLOW);
        assertThat(pool.removeBlocked()).isEmpty();
    }

    @Test
    void aFixedPoolNeverGrows() {
        pool = pool(Concurrency.fixed("test", 2, 1));
        add("a", 3);
        passTime(20);

        assertThat(running()).hasSize(2);
        assertThat(pool.capacity()).isZero();
    }

    @Test
    void aBatchIsBoundedInNumberAndBytesAndSomeItemsRunAlone() {
        pool = pool(Concurrency.fixed("test", 5, 2));
        Item alone = new Item("alone", "a", 2, 0, true);
        Item large = new Item("large", "a", 1, Limits.BATCH_BYTES, false);

        pool.add(List.of(Item.of("a"), alone, Item.of("b"), large, Item.of("c")));
        pool.startQueued();

        eventually(() -> assertThat(batches).hasSize(4));
        assertThat(batches)
                .containsExactlyInAnyOrder(
                        List.of(Item.of("a"), Item.of("b")), List.of(alone), List.of(large), List.of(Item.of("c")));
        assertThat(pool.capacity()).isEqualTo(2);
    }

    private HandlerPool<Item> pool(Concurrency concurrency) {
        Consumer<List<Item>> hanging = batch -> {
            batches.add(batch);
            Uninterruptibles.awaitUninterruptibly(released);
        };
        return new HandlerPool<>(concurrency, nanos::get, hanging, () -> {});
    }

    private void add(String tenant, int items) {
        for (int i = 0; i < items; i++) {
            pool.add(List.of(new Item(tenant + i, tenant, 1, 0, false)));
        }
        pool.startQueued();
    }

    private void passTime(int times) {
        for (int i = 0; i < times; i++) {
            nanos.addAndGet(SLOW.toNanos());
            pool.startQueued();
        }
    }

    private List<Item> running() {
        return pool.runningFor(Duration.ZERO);
    }
}
