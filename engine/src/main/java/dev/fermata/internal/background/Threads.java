package dev.fermata.internal.background;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Fermata's threads are named daemons: stopping a node cleanly is for {@code close}, and a crash is safe. */
public final class Threads {
    /** How long a stop waits for a thread that is stuck in a call before going on without it. */
    public static final Duration PATIENCE = Duration.ofSeconds(5);

    private Threads() {}

    public static ThreadFactory named(String job) {
        return new ThreadFactoryBuilder()
                .setNameFormat("fermata-" + job + "-%d")
                .setDaemon(true)
                .build();
    }

    /** A pool of at most this many threads, which go away when it is idle. */
    public static ExecutorService pool(String job, int threads) {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(threads, threads, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), named(job));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    public static void pause(Duration duration) {
        Uninterruptibles.sleepUninterruptibly(duration);
    }

    public static boolean awaitEnd(ExecutorService pool, Duration timeout) {
        pool.shutdown();
        return Uninterruptibles.awaitTerminationUninterruptibly(pool, timeout);
    }

    public static void awaitEnd(Thread thread) {
        Uninterruptibles.joinUninterruptibly(thread, PATIENCE);
    }

    /** Runs the clean-up, which must not throw, however the future ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void whenDone(CompletableFuture<?> future, Runnable cleanUp) {
        future.whenComplete((value, failure) -> cleanUp.run());
    }
}
