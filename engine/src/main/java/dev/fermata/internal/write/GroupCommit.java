package dev.fermata.internal.write;

import static java.time.Duration.ofMillis;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.transition.Reply;
import dev.fermata.internal.transition.Stimulus;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/**
 * Commits the stimuli of many threads together. There is no timer: each transaction takes whatever gathered during the
 * one before, so an idle node adds no delay and a busy one makes large batches.
 */
@Singleton
public final class GroupCommit implements Service {
    /** While one waits for the server and its disk, the other can work. More would only make the batches smaller. */
    private static final int COMMITTERS = 2;

    /** A batch costs as much as several of its stimuli, so a second one begins only for this many. */
    private static final int WORTH_A_SECOND_BATCH = 8;

    private static final int LARGEST_BATCH = 256;
    private static final Backoff WHILE_LOCKED = new Backoff(ofMillis(1), ofMillis(100));
    private static final Duration LONGEST_LOCK_WAIT = Duration.ofSeconds(30);

    /** A connection that died in the pool, or in mid-commit, fails at once. A database that is down takes longer. */
    private static final Duration QUICK_FAILURE = Duration.ofSeconds(1);

    private static final int QUICK_RETRIES = 3;

    /** An empty answer means that the batch failed for a reason that may be one item's fault. */
    private record Pending(Stimulus stimulus, CompletableFuture<Optional<Result>> answer) {}

    private final WritePath writePath;
    private final Deque<Pending> gathered = new ArrayDeque<>();
    private final List<Thread> threads;
    private int committing;
    private boolean stopped;

    @Inject
    GroupCommit(WritePath writePath) {
        this.writePath = writePath;
        ThreadFactory named = Threads.named("commit");
        this.threads = Stream.generate(() -> named.newThread(this::run))
                .limit(COMMITTERS)
                .toList();
    }

    /**
     * Returns when the stimulus is committed or refused. An interrupt does not end the wait, since the commit would
     * happen all the same.
     */
    public Result commit(Stimulus stimulus) {
        long began = System.nanoTime();
        for (int retries = 0; ; retries++) {
            try {
                // A start that is sent again may meet itself, which would fail a whole batch.
                return commitWhenFree(stimulus, retries > 0 && stimulus instanceof Stimulus.Start, began);
            } catch (UnavailableException e) {
                if (!stimulus.isRepeatable() || retries == QUICK_RETRIES || hasPassed(QUICK_FAILURE, began)) {
                    throw e;
                }
            }
        }
    }

    /**
     * Puts the stimulus into a batch without waiting. The answer comes on a committing thread, so what follows it must be brief. If it is false, the stimulus may or may not have been applied, and is still to be {@linkplain #commit committed}.
     */
    public CompletableFuture<Boolean> offer(Stimulus stimulus) {
        return gather(stimulus)
                .handle((result, outage) -> outage == null
                        && result.filter(answer -> answer.reply() != Reply.BUSY).isPresent());
    }

    @Override
    public void start() {
        threads.forEach(Thread::start);
    }

    /** Commits what has gathered, and refuses anything later. */
    @Override
    public void stop() {
        synchronized (this) {
            stopped = true;
            notifyAll();
        }
        threads.forEach(Threads::awaitEnd);
    }

    private Result commitWhenFree(Stimulus stimulus, boolean beginAlone, long began) {
        boolean alone = beginAlone;
        for (int tries = 0; !hasPassed(LONGEST_LOCK_WAIT, began); tries++) {
            Optional<Result> batched = alone ? Optional.empty() : inBatch(stimulus);
            alone = batched.isEmpty();
            Result result = batched.orElseGet(() -> alone(stimulus));
            if (result.reply() != Reply.BUSY) {
                return result;
            }
            Threads.pause(WHILE_LOCKED.after(tries));
        }
        throw new UnavailableException(
                "Another transaction has held the execution or its key for " + LONGEST_LOCK_WAIT.toSeconds()
                        + " seconds. Nothing was changed.",
                null);
    }

    private synchronized CompletableFuture<Optional<Result>> gather(Stimulus stimulus) {
        if (stopped) {
            return CompletableFuture.failedFuture(new UnavailableException("The engine is closed.", null));
        }
        Pending pending = new Pending(stimulus, new CompletableFuture<>());
        gathered.add(pending);
        if (isWorthABatch()) {
            notifyAll();
        }
        return pending.answer();
    }

    private Optional<Result> inBatch(Stimulus stimulus) {
        try {
            return gather(stimulus).join();
        } catch (CompletionException e) {
            Throwable outage = requireNonNull(e.getCause());
            throw new UnavailableException(String.valueOf(outage.getMessage()), outage.getCause());
        }
    }

    /** On the submitter's own thread, so that a bad item delays nobody else. */
    private Result alone(Stimulus stimulus) {
        try {
            return writePath.commit(List.of(stimulus)).get(0);
        } catch (ContentionException e) {
            return Result.BUSY;
        }
    }

    private void run() {
        for (List<Pending> batch = take(false); !batch.isEmpty(); batch = take(true)) {
            try {
                Iterator<Result> results = writePath
                        .commit(Lists.transform(batch, Pending::stimulus))
                        .iterator();
                batch.forEach(pending -> pending.answer().complete(Optional.of(results.next())));
            } catch (UnavailableException outage) {
                batch.forEach(pending -> pending.answer().completeExceptionally(outage));
            } catch (Throwable perhapsOneItem) {
                batch.forEach(pending -> pending.answer().complete(Optional.empty()));
            }
        }
    }

    private synchronized List<Pending> take(boolean afterCommit) {
        committing -= afterCommit ? 1 : 0;
        while (!isWorthABatch() && !stopped) {
            try {
                wait();
            } catch (InterruptedException ignored) {
                // Only stop() ends this thread: callers are waiting on it.
            }
        }
        List<Pending> batch = new ArrayList<>();
        while (batch.size() < LARGEST_BATCH && !gathered.isEmpty()) {
            batch.add(gathered.remove());
        }
        committing++;
        return batch;
    }

    private boolean isWorthABatch() {
        return gathered.size() >= (committing == 0 ? 1 : WORTH_A_SECOND_BATCH);
    }

    private static boolean hasPassed(Duration duration, long since) {
        return System.nanoTime() - since > duration.toNanos();
    }
}
