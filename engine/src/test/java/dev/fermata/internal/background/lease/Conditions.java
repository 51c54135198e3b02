package dev.fermata.internal.background.lease;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

final class Conditions {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Conditions() {}

    /** Repeats the assertion until it holds. */
    static void eventually(Runnable assertion) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                assertion.run();
                return;
            } catch (AssertionError notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
                LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
            }
        }
    }
}
