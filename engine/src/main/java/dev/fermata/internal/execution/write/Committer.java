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
 * A thread that commits the commands of many others together. There is no timer: each transaction takes whatever
 * gathered during the one before, so an idle node adds no delay and a busy one makes large batches.
 */
final class Committer {
    private static final int LARGEST_BATCH = 256;

    private record Pending(Command command, CompletableFuture<Optional<CommandResult>> answer) {}

    private final String name;
    private final JobHealth jobHealth;
    private final WritePath writePath;
    private final Deque<Pending> gathered = new ArrayDeque<>();
    private final Thread thread;

    /** The batch in hand. It is a field, so that its callers get an answer even if the thread's loop is restarted. */
    private final List<Pending> taken = new ArrayList<>(LARGEST_BATCH);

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

    /** Commits what has gathered, and refuses anything later. */
    void stop() {
        synchronized (this) {
            stopped = true;
            notifyAll();
        }
        Threads.awaitEnd(thread);
    }

    /**
     * The answer is empty if the batch failed for a reason that may be one item's fault, and an
     * {@link UnavailableException} in an outage.
     */
    synchronized CompletableFuture<Optional<CommandResult>> gather(Command command) {
        if (stopped) {
            return CompletableFuture.failedFuture(new UnavailableException(text("write.closed"), null));
        }
        Pending pending = new Pending(command, new CompletableFuture<>());
        gathered.add(pending);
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
        while (gathered.isEmpty() && !stopped) {
            try {
                wait();
            } catch (InterruptedException ignored) {
                // Only stop() ends this thread: callers are waiting on it.
            }
        }

        for (long size = 0; taken.size() < LARGEST_BATCH && size < Limits.BATCH_BYTES && !gathered.isEmpty(); ) {
            size += sizeOf(gathered.element().command());
            taken.add(gathered.remove());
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
