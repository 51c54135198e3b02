package dev.fermata.internal.background;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Comparators;
import java.time.Duration;

/** A thread that runs a task at an interval, and sooner when woken. Wake-ups during a run fold into one more run. */
public final class PollingLoop implements Service {
    private static final Duration FIRST_LOOK = Duration.ofMillis(2);
    private static final Duration LONGEST_PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final String job;
    private final Duration interval;
    private final JobHealth jobHealth;
    private final Runnable task;
    private final Thread thread;

    private long dueAt = System.nanoTime();
    private long restUntil = dueAt;
    private Duration nextLook;
    private boolean stopped;

    public PollingLoop(String job, Duration interval, JobHealth jobHealth, Runnable task) {
        this.job = job;
        this.interval = interval;
        this.jobHealth = jobHealth;
        this.task = task;
        this.nextLook = interval;
        this.thread = Threads.named(job).newThread(() -> Threads.keepRunning(this::run));
    }

    @Override
    public void start() {
        thread.start();
    }

    public void wake() {
        wakeIn(Duration.ZERO);
    }

    /** Takes any delay. One beyond the interval changes nothing, and might not fit into nanoseconds. */
    public synchronized void wakeIn(Duration delay) {
        Duration capped = delay.isNegative() ? Duration.ZERO : Comparators.min(delay, interval);
        long at = System.nanoTime() + capped.toNanos();
        if (at - dueAt < 0) {
            dueAt = at;
            notifyAll();
        }
    }

    /** Looks often at first and then ever less, for something that someone else will commit at an unknown time. */
    public synchronized void expectSoon() {
        nextLook = FIRST_LOOK;
        wakeIn(FIRST_LOOK);
    }

    /** Holds the next run back for this long, whatever wakes the loop. */
    public synchronized void rest(Duration duration) {
        restUntil = System.nanoTime() + duration.toNanos();
    }

    @Override
    public void stop() {
        synchronized (this) {
            stopped = true;
            notifyAll();
        }
        Threads.awaitEnd(thread);
    }

    private void run() {
        while (awaitTurn()) {
            try {
                jobHealth.busy(job);
                task.run();
                jobHealth.working(job);
            } catch (Throwable failure) {
                // The next run comes first, since reporting can fail too.
                rest(Comparators.min(interval, LONGEST_PAUSE_AFTER_FAILURE));
                wake();
                jobHealth.failing(job, failure);
            }
        }
    }

    private synchronized boolean awaitTurn() {
        while (!stopped) {
            long now = System.nanoTime();
            long wait = Math.max(dueAt - now, restUntil - now);
            if (wait <= 0) {
                nextLook = Comparators.min(interval, nextLook.multipliedBy(2));
                dueAt = now + nextLook.toNanos();
                return true;
            }
            try {
                NANOSECONDS.timedWait(this, wait);
            } catch (InterruptedException ignored) {
                // Only stop() ends a loop.
            }
        }
        return false;
    }
}
