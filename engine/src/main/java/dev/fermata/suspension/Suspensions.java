package dev.fermata.suspension;

import dev.fermata.error.ExcludedException;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Directory;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's suspensions. Thread-safe.
 *
 * <p>A method that acts returns after the commit. Losing to the deadline or to another person is not an exception:
 * check the result. It throws {@link NotAllowedException} if the actor may not do this, which is an
 * {@link ExcludedException} if the approval excludes them, and {@link InvalidInputException} for a wrong value. Nothing
 * is changed then.
 *
 * <p>Every method throws {@link UnavailableException} while the database or the {@link Directory} is unreachable, and
 * every method that takes an id, except {@code find}, throws {@link NotFoundException} if the tenant has no such
 * suspension.
 */
public interface Suspensions {
    /** Reads its current state, or nothing if the tenant has none with this id. */
    Optional<Suspension> find(UUID id);

    /**
     * Finds it only if the reader may see it: as an admin, as the initiator, as someone who is asked or has voted, or
     * as a voter's delegate or substitute.
     */
    Optional<Suspension> find(UUID id, Actor reader);

    /** Like {@link #find(UUID)}, for one that must exist. */
    Suspension get(UUID id);

    /** Lists suspensions, soonest deadline first. */
    Page<Suspension> list(SuspensionQuery query, PageRequest page);

    /** Lists what waits for a person, soonest deadline first. */
    Page<Suspension> inbox(InboxQuery query, PageRequest page);

    /** Counts what {@link #inbox} would list. */
    InboxCounts inboxCounts(InboxQuery query);

    /** The events of this suspension and of earlier levels and rounds at its node, with comments. Oldest first. */
    Page<Event> history(UUID id, PageRequest page);

    /**
     * Casts the actor's own vote if they are asked, and otherwise that of someone whose delegate or substitute they
     * are. Failing that, an admin's decision is an override.
     *
     * @throws InvalidFieldsException if the answers or the edits break their rules
     */
    ActionResult decide(DecisionRequest request, Actor actor);

    /**
     * Makes up to 100 decisions, each by itself, so that one that fails does not undo the others. To bound memory when
     * the payloads are large, later results read their suspension only when it is asked for.
     */
    List<BulkResult> decideAll(List<DecisionRequest> requests, Actor actor);

    /** Short for {@link #decide}. */
    default ActionResult approve(UUID id, Actor actor, @Nullable String comment) {
        return decide(DecisionRequest.approve(id).withComment(comment), actor);
    }

    /** Approves without a comment. */
    default ActionResult approve(UUID id, Actor actor) {
        return approve(id, actor, null);
    }

    /** Short for {@link #decide}. */
    default ActionResult reject(UUID id, Actor actor, @Nullable String comment) {
        return decide(DecisionRequest.reject(id).withComment(comment), actor);
    }

    /** Rejects without a comment. */
    default ActionResult reject(UUID id, Actor actor) {
        return reject(id, actor, null);
    }

    /**
     * Keeps others from approving until the actor has voted or released it, or the time has passed. Claiming again
     * renews the claim. It does not block a rejection, a return or the deadline, nor the voter for whom the actor
     * claims.
     *
     * @param time at most 7 days
     */
    ActionResult claim(UUID id, Actor actor, Duration time);

    /** Ends the actor's claim, or one that is held for their vote. An admin who is not excluded may end anyone's. */
    ActionResult release(UUID id, Actor actor);

    /**
     * Lets someone else cast the actor's own vote. The actor may still cast it first, name another delegate, or name
     * themselves to take it back. Each of these ends a claim that is held for their vote.
     */
    ActionResult delegate(UUID id, Actor actor, String delegate, @Nullable String comment);

    /** Adds a comment to the history. Anyone who may see a pending suspension may comment on it. */
    ActionResult comment(UUID id, Actor actor, String comment);

    /**
     * Asks these people instead of the present ones. The votes of those who are no longer asked are void.
     *
     * <p>This and the next three methods are for an admin who is not excluded, where overrides are not forbidden. A
     * change that would leave the quorum out of reach is refused, and one that completes it approves.
     */
    ActionResult reassign(UUID id, Actor admin, Assignees voters, String reason);

    /** Asks these people as well. See {@link #reassign}. */
    ActionResult addVoters(UUID id, Actor admin, Assignees voters, String reason);

    /**
     * Stops asking these people. A user who is removed cannot vote through a group either. Naming someone who is known
     * not to be asked is refused. See {@link #reassign}.
     */
    ActionResult removeVoters(UUID id, Actor admin, Assignees voters, String reason);

    /**
     * Extends or shortens this level's deadline, to a time that has yet to come and leaves time before the fixed
     * deadline of any later level. See {@link #reassign}.
     */
    ActionResult reschedule(UUID id, Actor admin, Expiry deadline, String reason);

    /**
     * Answers a {@linkplain Voting#isCorrection correction} as its initiator, which opens the next round at the first
     * level.
     *
     * @param payload the corrected one; null to keep it as it is
     */
    ActionResult resubmit(UUID id, Actor initiator, @Nullable Object payload, @Nullable String comment);

    /**
     * Expires this tenant's overdue suspensions now, oldest first, and sends due reminders. It is safe to run while
     * other sweeps do.
     */
    SweepResult sweep();
}
