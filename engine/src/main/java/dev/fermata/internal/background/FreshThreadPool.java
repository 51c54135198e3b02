package dev.fermata.internal.background;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A pool whose threads each run one task. Java has no way to clear a thread's thread-locals, so only a new thread is
 * sure to be free of the security or tenant context that the last task left behind.
 *
 * <p>A {@link ThreadPoolExecutor} replaces a thread whose task throws, and does so on that thread. Ending each task
 * that way keeps the cost of starting a thread away from whoever submits the next, which is often a committing thread.
 */
final class FreshThreadPool extends ThreadPoolExecutor {
    private static final class EndOfThread extends RuntimeException {
        private static final long serialVersionUID = 1L;

        EndOfThread() {
            super(null, null, false, false);
        }
    }

    FreshThreadPool(int threads, ThreadFactory factory) {
        super(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                worker -> factory.newThread(() -> {
                    try {
                        worker.run();
                    } catch (EndOfThread expected) {
                        // Its replacement has been started.
                    }
                }));
    }

    @Override
    public void execute(Runnable task) {
        super.execute(() -> {
            task.run();
            throw new EndOfThread();
        });
    }
}
