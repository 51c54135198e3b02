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
 * Gets a command committed: in a batch if it can, and alone if its batch fails.
 *
 * <p>Workers' reports have batches of their own. Callers then never queue behind them, each kind of batch needs only
 * half of the statements, and the JVM works on one while the server works on the other.
 */
@Singleton
public final class GroupCommit implements Service {
    private static final Backoff WHILE_LOCKED = new Backoff(ofMillis(1), ofMillis(100));
    private static final Duration LONGEST_LOCK_WAIT = Duration.ofSeconds(30);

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
     * happen all the same.
     */
    public CommandResult commit(Command command) {
        return commit(command, false);
    }

    /** Like {@link #commit}, for one that has been sent before. It goes alone, since it might fail another batch. */
    public CommandResult commitAgain(Command command) {
        return commit(command, true);
    }

    /**
     * Puts the command into a batch without waiting. The answer comes on a committing thread, so what follows it must
     * be brief. If it is false, the command may or may not have been applied, and is to be
     * {@linkplain #commitAgain sent again}.
     */
    public CompletableFuture<Boolean> offer(Command command) {
        return gather(command)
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
        for (int tries = 0; !hasPassed(LONGEST_LOCK_WAIT, began); tries++) {
            Optional<CommandResult> batched = alone ? Optional.empty() : inBatch(command);
            alone = batched.isEmpty();
            CommandResult result = batched.orElseGet(() -> alone(command));
            if (result.reply() != Reply.BUSY) {
                return result;
            }
            Threads.pause(WHILE_LOCKED.after(tries));
        }
        throw new UnavailableException(text("write.lockedTooLong", LONGEST_LOCK_WAIT.toSeconds()), null);
    }

    private CompletableFuture<Optional<CommandResult>> gather(Command command) {
        return (command instanceof Command.Advance ? reports : calls).gather(command);
    }

    private Optional<CommandResult> inBatch(Command command) {
        try {
            return gather(command).join();
        } catch (CompletionException e) {
            UnavailableException outage = (UnavailableException) requireNonNull(e.getCause());
            throw new UnavailableException(outage.localizable(), outage.getCause());
        }
    }

    /** On the submitter's own thread, so that a bad item delays nobody else. */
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
