package dev.fermata.execution;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.signal.SignalRequest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's executions. Thread-safe.
 *
 * <p>A call that changes something returns after its commit. Every method throws {@link UnavailableException} while the
 * database is unreachable, and every method that takes an id, except {@link #find}, throws {@link NotFoundException} if
 * the tenant has no such execution.
 */
public interface Executions {
    /**
     * Starts an execution, or returns the one that has the same key and the same input.
     *
     * @throws KeyConflictException if the key is in use with other input, or by an execution that the initiator may not
     *     read
     * @throws InvalidInputException if the workflow is not registered, or the input is wrong or too large
     * @throws NotAllowedException if the request is from input and the workflow does not let the caller start it
     */
    Started<Execution> start(StartRequest request);

    /** Reads its current state, or nothing if the tenant has none with this id. */
    Optional<Execution> find(UUID id);

    /** Like {@link #find(UUID)}, for one that must exist. */
    Execution get(UUID id);

    /** Lists executions, newest first. */
    Page<Execution> list(ExecutionQuery query, PageRequest page);

    /** Lists an execution's events, oldest first. */
    Page<Event> history(UUID id, PageRequest page);

    /** All of an execution's events, oldest first. */
    List<Event> history(UUID id);

    /**
     * Waits until the execution has ended or has one of the given statuses, on whichever instance that happens.
     *
     * @return the execution as it is then, or when the timeout has passed; check its status
     * @throws UnavailableException if the thread is interrupted or the engine is closed meanwhile
     */
    Execution await(UUID id, Duration timeout, ExecutionStatus... orStatuses);

    /** Like {@link #await}, but holds no thread and no connection while it waits. Failures come through the future. */
    CompletableFuture<Execution> awaitAsync(UUID id, Duration timeout, ExecutionStatus... orStatuses);

    /**
     * Cancels an execution that has not ended, with its pending suspension and its children. One that has children, a
     * running step or steps to undo {@linkplain Execution#unwindingTo unwinds} first. If a running step
     * is all that it waits for, the call gives that half a second to return.
     *
     * <p>It is safe to repeat, and never gives up an undo. If the execution has ended but a batch's failed items are
     * being retried, it cancels those items.
     */
    ExecutionChange cancel(UUID id);

    /**
     * Cancels an execution on someone's behalf, and records who and why.
     *
     * @throws NotAllowedException unless the actor is an admin or started the execution
     */
    ExecutionChange cancel(UUID id, Actor actor, @Nullable String reason);

    /**
     * Gives up the undo that has stalled the execution, records who did and why, and goes on with the next. What the
     * step did stays in effect.
     *
     * <p>It is safe to repeat: a second call by the same actor with the same reason changes nothing, even if the next
     * undo has stalled by then. To skip that one too, give another reason, or name it.
     *
     * @return not applied if no undo {@linkplain Execution#stalledUndoKey has stalled}, or the call is a repeat
     * @throws NotAllowedException unless the actor is an admin
     * @throws InvalidInputException if the reason is blank
     */
    ExecutionChange skipUndo(UUID id, Actor actor, String reason);

    /**
     * Like {@link #skipUndo(UUID, Actor, String)}, but applied only if the {@linkplain Execution#stalledUndoKey stalled
     * undo} is this one. Two admins who act at once then cannot skip two undos.
     */
    ExecutionChange skipUndo(UUID id, Actor actor, String reason, String undoKey);

    /**
     * Runs a stalled execution's current node again, with a fresh set of attempts. It is not applied while the error is
     * {@code step-stuck}: such an execution goes on by itself when the attempt has returned.
     */
    ExecutionChange retry(UUID id);

    /**
     * Retries a stalled execution on someone's behalf, and records who.
     *
     * @throws NotAllowedException unless the actor is an admin
     */
    ExecutionChange retry(UUID id, Actor actor);

    /**
     * Runs the failed items of the execution's batches again from their first state, and retries the stalled ones. A
     * batch that stalled at its threshold goes on. It also works after the execution has moved on or ended, unless it
     * was cancelled: {@link Execution#progress} then follows the items, and nothing else runs again.
     */
    ExecutionChange retryFailedItems(UUID id);

    /**
     * Retries failed items on someone's behalf, and records who.
     *
     * @throws NotAllowedException unless the actor is an admin
     */
    ExecutionChange retryFailedItems(UUID id, Actor actor);

    /**
     * Erases the personal data of an execution and of all its descendants, in one commit and for good: states, keys,
     * people, titles, payloads, comments and the messages that led to it. Ids, nodes, times, verdicts and outcomes
     * stay, and the event {@code execution.erased} records when and by whom. See docs/reference/retention.md.
     *
     * <p>Its key stays taken, as a digest, until retention removes it, and a start with that key is refused. Messages
     * and mail that have yet to be sent are dropped.
     *
     * @return applied if the execution is now erased, also by an earlier call. Not applied while it, an ancestor or a
     *     descendant has not ended; cancel it first.
     * @throws NotAllowedException unless the actor is an admin
     */
    ExecutionChange erase(UUID id, Actor actor);

    /**
     * Sends a signal. One that comes before its wait is kept, and each wait consumes the earliest of its name.
     *
     * @throws InvalidInputException if the payload is too large, or a signal from input is not known or does not fit
     * @throws NotAllowedException if a signal from input does not admit its caller
     */
    SignalResult signal(UUID id, SignalRequest signal);

    /** Like {@link #signal(UUID, SignalRequest)}, to the execution of this workflow that has this key. */
    SignalResult signal(String workflow, String key, SignalRequest signal);

    /**
     * Signals the execution that has the request's key, whatever input it was started with. If there is none, starts it
     * with the signal already kept for it, in one commit. The request must be one that {@link #start} would take,
     * whether or not it is needed.
     *
     * @throws InvalidInputException if the request has no key
     */
    Started<SignalResult> signalOrStart(StartRequest request, SignalRequest signal);
}
