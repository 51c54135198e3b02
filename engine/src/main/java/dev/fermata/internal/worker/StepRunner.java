package dev.fermata.internal.worker;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.inject.Injector;
import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.definition.StepNode;
import dev.fermata.internal.node.Registry;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StoreException;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.transition.Reply;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.internal.write.Result;
import dev.fermata.internal.write.WritePath;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Calls a step's code, within its timeout and, if it is transactional, within a transaction. */
@Singleton
final class StepRunner {
    /** The attempt took longer than the step's timeout. */
    static final class TimedOutException extends FermataException {
        private static final long serialVersionUID = 1L;

        TimedOutException(Duration timeout) {
            super("The attempt took longer than " + timeout + ".");
        }
    }

    /** The database went away under a transactional step, which may or may not have committed. */
    static final class ConnectionLostException extends Exception {
        private static final long serialVersionUID = 1L;

        ConnectionLostException(Throwable cause) {
            super(cause);
        }
    }

    /** For commits, heartbeats and listening, which long transactional steps must not starve. */
    private static final int RESERVED_CONNECTIONS = 3;

    private final Storage storage;
    private final WritePath writePath;
    private final Injector stepClasses;
    private final Semaphore connections;
    private final ExecutorService timedSteps = Executors.newCachedThreadPool(Threads.named("timed-step"));

    @Inject
    StepRunner(Storage storage, WritePath writePath, Registry registry) {
        this.storage = storage;
        this.writePath = writePath;
        this.stepClasses = registry.steps();
        this.connections = new Semaphore(storage.connections() - RESERVED_CONNECTIONS, true);
    }

    /** A step with a timeout gets a thread of its own, so that the worker can go on even if the step never stops. */
    <S> S run(StepNode<S> step, S state, Attempt attempt) throws Throwable {
        Callable<S> code = () -> step.code().body().run(state, attempt, stepClasses);
        Duration timeout = step.timeout();
        if (timeout == null) {
            try {
                return code.call();
            } finally {
                // An interrupt that the step left behind would keep its result from being stored.
                Thread.interrupted();
            }
        }
        Future<S> running = timedSteps.submit(code);
        try {
            return running.get(timeout.toNanos(), NANOSECONDS);
        } catch (ExecutionException e) {
            throw requireNonNull(e.getCause());
        } catch (TimeoutException e) {
            attempt.timeOut();
            throw new TimedOutException(timeout);
        } finally {
            running.cancel(true);
        }
    }

    /** The execution is locked only after the user's code has run, so a long step does not hold up a cancellation. */
    <S> Result runAndCommit(StepNode<S> step, S state, Attempt attempt, Function<S, Stimulus.Advance> report)
            throws Throwable {
        connections.acquire();
        try (Transaction transaction = begin()) {
            Stimulus.Advance advance = report.apply(runIn(transaction, step, state, attempt));
            try {
                return attempt.hasLostItsLease()
                        ? new Result(Reply.FENCED, null)
                        : writePath.commitWith(transaction, advance);
            } catch (UnavailableException e) {
                throw new ConnectionLostException(e);
            } catch (StoreException refused) {
                // The step broke a deferred constraint, or swallowed an error that spoilt the transaction.
                throw requireNonNull(refused.getCause());
            }
        } finally {
            connections.release();
        }
    }

    void stop() {
        timedSteps.shutdownNow();
    }

    private Transaction begin() throws ConnectionLostException {
        try {
            return storage.beginForStep();
        } catch (UnavailableException e) {
            throw new ConnectionLostException(e);
        }
    }

    private <S> S runIn(Transaction transaction, StepNode<S> step, S state, Attempt attempt) throws Throwable {
        LentConnection lent = new LentConnection(transaction.connection());
        attempt.lend(lent.proxy());
        try {
            return run(step, state, attempt);
        } catch (TimedOutException | InterruptedException stillRunning) {
            transaction.abort();
            throw stillRunning;
        } catch (Throwable thrown) {
            throw transaction.wasLost(thrown) ? new ConnectionLostException(thrown) : thrown;
        } finally {
            lent.takeBack();
        }
    }
}
