package dev.fermata.internal.background;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Comparators;
import java.time.Duration;

/** A thread that runs a task at an interval, and sooner when woken. Wake-ups during a run cause one more run. */
public final class PollingLoop implements Service {
    private static final Duration FIRST_POLL = Duration.ofMillis(2);
    private static final Duration LONGEST_PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final String job;
    private final Duration interval;
    private final JobHealth jobHealth;
    private final Runnable task;
    private final Thread thread;

    private long dueAt = System.nanoTime();
    private long pausedUntil = dueAt;
    private Duration nextInterval;
    private boolean stopped;

    public PollingLoop(String job, Duration interval, JobHealth jobHealth, Runnable task) {
        this.job = job;
        this.interval = interval;
        this.jobHealth = jobHealth;
        this.task = task;
        this.nextInterval = interval;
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

    /** Polls at once and then at doubling intervals, for a change that another transaction is about to commit. */
    public synchronized void expectSoon() {
        nextInterval = FIRST_POLL;
        wakeIn(FIRST_POLL);
    }

    /** Delays the next run for this long, even if the loop is woken. */
    public synchronized void pauseFor(Duration duration) {
        pausedUntil = System.nanoTime() + duration.toNanos();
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
        while (awaitNextRun()) {
            try {
                jobHealth.busy(job);
                task.run();
                jobHealth.working(job);
            } catch (Throwable failure) {
                // The retry is scheduled first, since reporting can fail too.
                pauseFor(Comparators.min(interval, LONGEST_PAUSE_AFTER_FAILURE));
                wake();
                jobHealth.failing(job, failure);
            }
        }
    }

    private synchronized boolean awaitNextRun() {
        while (!stopped) {
            long now = System.nanoTime();
            long wait = Math.max(dueAt - now, pausedUntil - now);
            if (wait <= 0) {
                nextInterval = Comparators.min(interval, nextInterval.multipliedBy(2));
                dueAt = now + nextInterval.toNanos();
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
