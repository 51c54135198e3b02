package dev.fermata.internal.background;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes and stops threads. All are daemons: {@code close} stops an instance cleanly, and exiting without it is safe.
 */
public final class Threads {
    /** How long a stop waits for a thread that is stuck in a call before going on without it. */
    public static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private static final long NANOS_BEFORE_RESTART = TimeUnit.MILLISECONDS.toNanos(100);

    private Threads() {}

    /** The threads inherit no thread-locals, since the thread that creates one may be serving a request. */
    public static ThreadFactory named(String job) {
        return new ThreadFactoryBuilder()
                .setThreadFactory(task -> new Thread(null, task, job, 0, false))
                .setNameFormat("fermata-" + job.replace("%", "%%") + "-%d")
                .setDaemon(true)
                .setPriority(Thread.NORM_PRIORITY)
                .build();
    }

    /** A pool of at most this many threads, which go away when it is idle. */
    public static ExecutorService pool(String job, int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), forPool(job));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /** A pool for user code, in which no thread runs more than one task. */
    public static ExecutorService freshThreads(String job, int threads) {
        return new FreshThreadPool(threads, forPool(job));
    }

    /** Like {@link #named}, with the caller's context class loader, whichever thread later makes the pool grow. */
    public static ThreadFactory forPool(String job) {
        ThreadFactory threads = named(job);
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return task -> {
            Thread thread = threads.newThread(task);
            thread.setContextClassLoader(loader);
            return thread;
        };
    }

    /** For a library that makes threads of its own, which would inherit the caller's thread-locals. */
    static <T> T callOnNewThread(String job, Callable<T> call) throws ExecutionException {
        FutureTask<T> task = new FutureTask<>(call);
        named(job).newThread(task).start();
        return requireNonNull(Uninterruptibles.getUninterruptibly(task));
    }

    /**
     * Runs a loop until it returns, and starts it again whenever it throws. A loop handles its own failures, but with a
     * full heap the handling fails too, so this allocates and logs nothing.
     */
    public static void keepRunning(Runnable loop) {
        while (true) {
            try {
                loop.run();
                return;
            } catch (Throwable unreportable) {
                LockSupport.parkNanos(NANOS_BEFORE_RESTART);
            }
        }
    }

    public static void pause(Duration duration) {
        Uninterruptibles.sleepUninterruptibly(duration);
    }

    public static boolean awaitEnd(ExecutorService pool, Duration timeout) {
        pool.shutdown();
        return Uninterruptibles.awaitTerminationUninterruptibly(pool, timeout);
    }

    public static void awaitEnd(Thread thread) {
        Uninterruptibles.joinUninterruptibly(thread, STOP_TIMEOUT);
    }

    /** Runs the clean-up, which must not throw, however the future ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void whenDone(CompletableFuture<?> future, Runnable cleanUp) {
        future.whenComplete((value, failure) -> cleanUp.run());
    }
}
