package dev.fermata.internal.execution.worker;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.inject.Injector;
import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.worker.StepObserver.Call;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StoreException;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.StepNode;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Calls a step's code, within its timeout and, if it is transactional, within a transaction. */
@Singleton
final class StepRunner {
    /** The attempt took longer than the step's timeout. */
    static final class TimedOutException extends FermataException {
        private static final long serialVersionUID = 1L;

        private final transient AttemptContext attempt;

        TimedOutException(Duration timeout, AttemptContext attempt) {
            super("The attempt took longer than " + timeout + ".");
            this.attempt = attempt;
        }

        /** Computed late, because the timeout is reported only when the attempt has ended. */
        @Override
        public String getMessage() {
            return super.getMessage()
                    + (attempt != null && attempt.hasReturned()
                            ? " It returned late and may have taken effect. Its result was dropped."
                            : "");
        }
    }

    /** The connection was lost during a transactional step, which may or may not have committed. */
    static final class ConnectionLostException extends Exception {
        private static final long serialVersionUID = 1L;

        ConnectionLostException(Throwable cause) {
            super(cause);
        }
    }

    /** Too many transactional steps are already waiting for a connection, so this one must give up its worker. */
    static final class NoConnectionException extends Exception {
        private static final long serialVersionUID = 1L;
    }

    private final Storage storage;
    private final WritePath writePath;
    private final Injector stepClasses;
    private final StepConnectionPool connections;

    private final StepObserver observer;
    private final StuckAttempts stuck;
    private final ThreadFactory timedSteps = Threads.named("timed-step");
    private final Set<Transaction> inUse = ConcurrentHashMap.newKeySet();

    @Inject
    StepRunner(
            Storage storage,
            WritePath writePath,
            WorkflowRegistry registry,
            StepConnectionPool connections,
            StepObserver observer,
            StuckAttempts stuck) {
        this.storage = storage;
        this.writePath = writePath;
        this.stepClasses = registry.steps();
        this.connections = connections;

        this.observer = observer;
        this.stuck = stuck;
    }

    /** Returns or throws only when the step's code has returned. */
    <S> S run(StepNode<S> step, S state, AttemptContext attempt) throws Throwable {
        return untilReturned(attempt, () -> observer.around(attempt, () -> call(step, state, attempt)));
    }

    /** Waits for any attempt of these executions that is still running after losing its lease. */
    void awaitEarlierAttempts(Lease lease, Set<UUID> executions) {
        stuck.awaitEarlier(lease, executions);
    }

    private <T> T untilReturned(AttemptContext attempt, Call<T> call) throws Throwable {
        attempt.lease().setAttemptRunning(true);
        stuck.watch(attempt);
        try {
            // Checked after the flag is set, so that a shutdown either sees the attempt or prevents it.
            if (attempt.isLeaseLost()) {
                throw new InterruptedException();
            }
            return call.run();
        } finally {
            stuck.unwatch(attempt);
            stuck.awaitReturn(attempt);
            attempt.lease().setAttemptRunning(false);
        }
    }

    /** A step with a timeout gets its own thread, so that its worker can roll back and report if it never stops. */
    private <S> S call(StepNode<S> step, S state, AttemptContext attempt) throws Throwable {
        Callable<S> code = () -> {
            try (ThreadContext ignored = ThreadContext.save()) {
                S result = step.code().body().run(state, attempt, stepClasses);
                attempt.markReturned();
                return result;
            }
        };
        Duration timeout = step.timeout();
        if (timeout == null) {
            return code.call();
        }
        FutureTask<S> running = new FutureTask<>(StepObserver.propagating(attempt, code));
        Thread thread = timedSteps.newThread(running);
        thread.start();
        attempt.setThread(thread);
        try {
            return running.get(timeout.toNanos(), NANOSECONDS);
        } catch (ExecutionException e) {
            throw requireNonNull(e.getCause());
        } catch (TimeoutException e) {
            attempt.timeOut();
            throw new TimedOutException(timeout, attempt);
        } finally {
            running.cancel(true);
        }
    }

    /** The execution is locked only after the user's code has run, so a long step does not hold up a cancellation. */
    <S> CommandResult runAndCommit(
            StepNode<S> step, S state, AttemptContext attempt, Function<S, Command.Advance> report) throws Throwable {
        // An attempt that times out gives its connection back before it is waited for.
        return untilReturned(attempt, () -> {
            if (!connections.acquire(attempt.definition())) {
                throw new NoConnectionException();
            }
            try {
                return attempt.isLeaseLost()
                        ? CommandResult.FENCED
                        : runAndCommitIn(begin(), attempt, () -> call(step, state, attempt), report);
            } finally {
                connections.release();
            }
        });
    }

    void stop() {
        inUse.forEach(Transaction::abort);
        connections.stop();
    }

    private <S> CommandResult runAndCommitIn(
            Transaction transaction, AttemptContext attempt, Call<S> step, Function<S, Command.Advance> report)
            throws Throwable {
        try (transaction) {
            Command.Advance advance;
            StepConnectionPool.KeepAlive keepAlive = connections.keepAlive(transaction, attempt);
            try (keepAlive) {
                advance = report.apply(runIn(transaction, attempt, step));
            }
            // The commit may start an undo at once, which would otherwise wait for this attempt.
            attempt.lease().setAttemptRunning(false);
            return attempt.isLeaseLost() ? CommandResult.FENCED : commit(transaction, advance);
        } catch (ConnectionLostException lost) {
            Throwable cause = requireNonNull(lost.getCause());
            String message = "The step keeps losing its connection, though the database answers: ";
            throw connections.isFreeRetry(attempt) ? lost : new FermataException(message + Text.describe(cause), cause);
        }
    }

    private CommandResult commit(Transaction transaction, Command.Advance advance) throws Throwable {
        try {
            return writePath.commitWith(transaction, advance);
        } catch (UnavailableException e) {
            throw new ConnectionLostException(e);
        } catch (StoreException refused) {
            // The step broke a deferred constraint, or swallowed an error that aborted the transaction.
            throw requireNonNull(refused.getCause());
        }
    }

    private Transaction begin() throws ConnectionLostException {
        try {
            return storage.beginForStep();
        } catch (UnavailableException e) {
            throw new ConnectionLostException(e);
        }
    }

    private <S> S runIn(Transaction transaction, AttemptContext attempt, Call<S> step) throws Throwable {
        StepConnection guarded = new StepConnection(transaction.connection());
        attempt.setConnection(guarded.proxy());
        inUse.add(transaction);
        try {
            return observer.around(attempt, step);
        } catch (TimedOutException | InterruptedException stillRunning) {
            transaction.abort();
            throw stillRunning;
        } catch (Throwable thrown) {
            throw transaction.wasLost(thrown) ? new ConnectionLostException(thrown) : thrown;
        } finally {
            inUse.remove(transaction);
            guarded.revoke();
        }
    }
}
