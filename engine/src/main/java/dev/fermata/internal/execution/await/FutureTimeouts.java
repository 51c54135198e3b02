package dev.fermata.internal.execution.await;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.math.LongMath;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Threads;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Completes futures that are not done in time. {@link CompletableFuture#completeOnTimeout} wakes its timer thread for
 * each future. This class does so only for a timeout that is earlier than all others.
 */
final class FutureTimeouts implements Service {
    private record Timeout(long dueAt, long number, Runnable completion) {}

    private final long origin = System.nanoTime();
    private final AtomicLong numbers = new AtomicLong();
    private final NavigableSet<Timeout> open =
            new ConcurrentSkipListSet<>(Comparator.comparingLong(Timeout::dueAt).thenComparingLong(Timeout::number));
    private final PollingLoop loop;

    FutureTimeouts(String job, JobHealth jobHealth) {
        loop = new PollingLoop(job, Duration.ofMinutes(1), jobHealth, this::expire);
    }

    <T> void completeAfter(Duration delay, CompletableFuture<T> future, T value) {
        long dueAt = LongMath.saturatedAdd(now(), NANOSECONDS.convert(delay));
        Timeout timeout = new Timeout(dueAt, numbers.incrementAndGet(), () -> future.complete(value));
        open.add(timeout);
        Threads.whenDone(future, () -> open.remove(timeout));
        loop.wakeIn(delay);
    }

    @Override
    public void start() {
        loop.start();
    }

    @Override
    public void stop() {
        loop.stop();
    }

    private void expire() {
        for (Timeout timeout : open) {
            long now = now();
            if (timeout.dueAt() > now) {
                loop.wakeIn(Duration.ofNanos(timeout.dueAt() - now));
                return;
            }
            timeout.completion().run();
        }
    }

    private long now() {
        return System.nanoTime() - origin;
    }
}
