package dev.fermata.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Holds a step until the test lets it go. */
final class Gate {
    private final Semaphore arrivals = new Semaphore(0);
    private final CountDownLatch open = new CountDownLatch(1);

    void pass() throws InterruptedException {
        arrivals.release();
        open.await();
    }

    /** As a step that is stuck in a socket read would. */
    void passIgnoringInterrupts() {
        arrivals.release();
        Uninterruptibles.awaitUninterruptibly(open);
    }

    void awaitArrivals(int count) throws InterruptedException {
        assertThat(arrivals.tryAcquire(count, Nodes.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("arrivals at the gate")
                .isTrue();
    }

    void open() {
        open.countDown();
    }
}
