package dev.fermata.faults.ledger;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/**
 * The same time in every process of a run, however an instance's wall clock is set. It counts on Linux's monotonic
 * clock, which all processes share.
 *
 * @param origin the nanoseconds from the epoch to that clock's zero
 */
public record TrueClock(long origin) {
    /** Agrees with this machine's wall clock, and so with the database's. */
    public static TrueClock ofThisMachine() {
        // The first reading loads classes, and a pause between two readings can only make the origin too early.
        long origin = Long.MIN_VALUE;
        for (int i = 0; i < 100; i++) {
            Instant wall = Instant.now();
            origin = Math.max(origin, wall.getEpochSecond() * 1_000_000_000 + wall.getNano() - System.nanoTime());
        }
        return new TrueClock(origin);
    }

    public Instant now() {
        return Instant.ofEpochSecond(0, origin + System.nanoTime());
    }

    public void sleepUntil(Instant time) {
        for (Instant now = now(); now.isBefore(time); now = now()) {
            LockSupport.parkNanos(Duration.between(now, time).toNanos());
        }
    }

    public void sleep(Duration duration) {
        sleepUntil(now().plus(duration));
    }
}
