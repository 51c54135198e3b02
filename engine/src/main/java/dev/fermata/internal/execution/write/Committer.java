package dev.fermata.internal.execution.write;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Lists;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.store.BatchTooLargeException;
import dev.fermata.internal.text.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A thread that commits the commands of many other threads in one transaction, because PostgreSQL's cost is mostly per
 * statement. There is no timer: each transaction takes whatever was queued during the previous one, so an idle instance
 * adds no delay and a busy one makes large batches.
 */
final class Committer {
    private static final int MAX_BATCH = 256;

    private record Pending(Command command, CompletableFuture<Optional<CommandResult>> answer) {}

    private final String name;
    private final JobHealth jobHealth;
    private final WritePath writePath;
    private final Deque<Pending> queue = new ArrayDeque<>();
    private final Thread thread;

    /** The current batch. It is a field so that its callers get an answer even if the thread's loop is restarted. */
    private final List<Pending> taken = new ArrayList<>(MAX_BATCH);

    private boolean stopped;

    Committer(String name, WritePath writePath, JobHealth jobHealth) {
        this.name = name;
        this.jobHealth = jobHealth;
        this.writePath = writePath;
        this.thread = Threads.named(name).newThread(() -> Threads.keepRunning(this::run));
    }

    void start() {
        thread.start();
    }

    /** Commits what is queued, and refuses later commands. */
    void stop() {
        synchronized (this) {
            stopped = true;
            notifyAll();
        }
        Threads.awaitEnd(thread);
    }

    /**
     * The answer is empty if the batch failed for a reason that may be one command's fault. In an outage it fails with
     * an {@link UnavailableException}.
     */
    synchronized CompletableFuture<Optional<CommandResult>> enqueue(Command command) {
        if (stopped) {
            return CompletableFuture.failedFuture(new UnavailableException(text("write.closed"), null));
        }
        Pending pending = new Pending(command, new CompletableFuture<>());
        queue.add(pending);
        notifyAll();
        return pending.answer();
    }

    private void run() {
        taken.forEach(pending -> pending.answer().complete(Optional.empty()));
        while (take()) {
            commit(taken);
        }
    }

    private void commit(List<Pending> batch) {
        try {
            jobHealth.busy(name);
            Iterator<CommandResult> results =
                    writePath.commit(Lists.transform(batch, Pending::command)).iterator();
            batch.forEach(pending -> pending.answer().complete(Optional.of(results.next())));
        } catch (BatchTooLargeException tooLarge) {
            Lists.partition(batch, (batch.size() + 1) / 2).forEach(this::commit);
        } catch (UnavailableException outage) {
            batch.forEach(pending -> pending.answer().completeExceptionally(outage));
        } catch (Throwable perhapsOneItem) {
            batch.forEach(pending -> pending.answer().complete(Optional.empty()));
        } finally {
            jobHealth.working(name);
        }
    }

    /** Returns whether there is a batch. */
    private synchronized boolean take() {
        taken.clear();
        while (queue.isEmpty() && !stopped) {
            try {
                wait();
            } catch (InterruptedException ignored) {
                // Only stop() ends this thread: callers are waiting on it.
            }
        }

        for (long size = 0; taken.size() < MAX_BATCH && size < Limits.BATCH_BYTES && !queue.isEmpty(); ) {
            size += sizeOf(queue.element().command());
            taken.add(queue.remove());
        }
        return !taken.isEmpty();
    }

    private static int sizeOf(Command command) {
        if (command instanceof Command.Start start) {
            return start.state().length();
        }
        return command instanceof Command.Advance advance && advance.state() != null
                ? advance.state().length()
                : 0;
    }
}
