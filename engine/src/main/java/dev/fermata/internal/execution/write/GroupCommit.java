package dev.fermata.internal.execution.write;

import static dev.fermata.error.Localizable.text;
import static java.time.Duration.ofMillis;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.store.ContentionException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Commits a command in a batch, or alone if its batch fails, so that one bad command does not fail the others.
 *
 * <p>Workers' reports and callers' commands have a committing thread each. Callers then never queue behind reports,
 * each kind of batch needs only half of the statements, and the JVM works on one batch while the server works on the
 * other.
 *
 * <p>Ids and lease tokens are generated before the commit. A command whose commit reply was lost can therefore be sent
 * again, and is recognised as a repeat.
 */
@Singleton
public final class GroupCommit implements Service {
    private static final Backoff WHILE_LOCKED = new Backoff(ofMillis(1), ofMillis(100));
    private static final Duration MAX_LOCK_WAIT = Duration.ofSeconds(30);

    /** A connection that died in the pool, or in mid-commit, fails at once. A database that is down takes longer. */
    private static final Duration QUICK_FAILURE = Duration.ofSeconds(1);

    private static final int QUICK_RETRIES = 3;

    private final WritePath writePath;
    private final Committer calls;
    private final Committer reports;

    @Inject
    GroupCommit(WritePath writePath, JobHealth jobHealth) {
        this.writePath = writePath;
        this.calls = new Committer("commit-calls", writePath, jobHealth);
        this.reports = new Committer("commit-reports", writePath, jobHealth);
    }

    /**
     * Returns when the command is committed or refused. An interrupt does not end the wait, since the commit would
     * happen anyway.
     */
    public CommandResult commit(Command command) {
        return commit(command, false);
    }

    /** Like {@link #commit}, for a command that was sent before. It is committed alone, so it cannot fail a batch. */
    public CommandResult commitAgain(Command command) {
        return commit(command, true);
    }

    /**
     * Puts the command into a batch without waiting. The future completes on a committing thread, so its callbacks must
     * be quick. If its value is false, the command may or may not have been applied, and must be {@linkplain
     * #commitAgain sent again}.
     */
    public CompletableFuture<Boolean> offer(Command command) {
        return enqueue(command)
                .handle((result, outage) -> outage == null
                        && result.filter(answer -> answer.reply() != Reply.BUSY).isPresent());
    }

    @Override
    public void start() {
        calls.start();
        reports.start();
    }

    @Override
    public void stop() {
        calls.stop();
        reports.stop();
    }

    private CommandResult commit(Command command, boolean sentBefore) {
        long began = System.nanoTime();
        for (int retries = 0; ; retries++) {
            try {
                return commitWhenFree(command, sentBefore || retries > 0, began);
            } catch (UnavailableException e) {
                if (!command.isRepeatable() || retries == QUICK_RETRIES || hasPassed(QUICK_FAILURE, began)) {
                    throw e;
                }
            }
        }
    }

    private CommandResult commitWhenFree(Command command, boolean beginAlone, long began) {
        boolean alone = beginAlone;
        for (int tries = 0; !hasPassed(MAX_LOCK_WAIT, began); tries++) {
            Optional<CommandResult> batched = alone ? Optional.empty() : inBatch(command);
            alone = batched.isEmpty();
            CommandResult result = batched.orElseGet(() -> alone(command));
            if (result.reply() != Reply.BUSY) {
                return result;
            }
            Threads.pause(WHILE_LOCKED.after(tries));
        }
        throw new UnavailableException(text("write.lockedTooLong", MAX_LOCK_WAIT.toSeconds()), null);
    }

    private CompletableFuture<Optional<CommandResult>> enqueue(Command command) {
        return (command instanceof Command.Advance ? reports : calls).enqueue(command);
    }

    private Optional<CommandResult> inBatch(Command command) {
        try {
            return enqueue(command).join();
        } catch (CompletionException e) {
            UnavailableException outage = (UnavailableException) requireNonNull(e.getCause());
            throw new UnavailableException(outage.localizable(), outage.getCause());
        }
    }

    /** Runs on the submitter's thread, so that a bad command delays nobody else. */
    private CommandResult alone(Command command) {
        try {
            return writePath.commitAgain(command);
        } catch (ContentionException e) {
            return CommandResult.BUSY;
        }
    }

    private static boolean hasPassed(Duration duration, long since) {
        return System.nanoTime() - since > duration.toNanos();
    }
}
