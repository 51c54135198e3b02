package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.event.data.EventData.ExecutionMoved;
import dev.fermata.internal.event.data.EventData.SuspensionRefreshed;
import dev.fermata.internal.execution.transition.PendingCleanup.Undo;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.version.Obstacle;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Moves a suspended execution to another version. Its suspension stays open, with the people, the deadline and the
 * timeout behaviour that it already has. What changes is the state, and whatever names a node that is yet to run.
 * If people would now be shown something else, what they approved is void.
 */
public final class MoveRules {
    /** Why an execution cannot move. */
    public record Objection(Obstacle obstacle, String detail) {}

    private MoveRules() {}

    /**
     * Checks an execution that was read without a lock. The move repeats the same checks under the lock.
     *
     * @param pending its suspension, if it is suspended
     */
    public static Optional<Objection> objection(
            MovePlan plan, ExecutionRow execution, @Nullable SuspensionRow pending, Instant now) {
        if (execution.origin().lineage() != null) {
            return object(Obstacle.CHILD, "It is a child, and stays on the version that its parent started.");
        } else if (pending == null) {
            return object(
                    Obstacle.NOT_SUSPENDED,
                    "It is " + EnumNames.of(execution.status()) + ". Move it when it waits for a person or a signal.");
        } else if (!pending.isPending()) {
            return object(Obstacle.OVERTAKEN, "Its wait has just ended.");
        }
        return objection(plan, pending, execution.cleanup(), now);
    }

    static Reply move(ExecutionDraft draft, Command.Move move) {
        MovePlan plan = move.plan();
        SuspensionRow pending = draft.pendingSuspension();
        // The new state was made from the old one, which cannot have changed while the same suspension is pending.
        if (pending == null
                || !pending.id().equals(move.suspensionId())
                || !draft.origin.definition().equals(plan.from())
                || objection(plan, pending, draft.cleanup(), draft.now).isPresent()) {
            return Reply.REFUSED;
        }
        String node = plan.newNameOf(pending.node());
        SuspensionDefinition.Paths paths =
                requireNonNull(plan.waits().get(node)).paths();
        draft.origin = draft.origin.on(plan.to());
        draft.moveTo(node);
        draft.replaceState(move.state());
        draft.setCleanup(draft.cleanup().renamingUndos(plan::newNameOf));
        SuspensionRow moved = pending.movedTo(node, pending.readPolicy().withPaths(paths));
        draft.put(moved);
        draft.addEffect(new Effect.Moved());
        draft.record(new ExecutionMoved(plan.from().version(), plan.to().version(), pending.node()));
        if (move.refreshed() != null) {
            refresh(draft, moved, move.refreshed());
        }
        awaitConfirmations(draft, move.confirmations());
        return Reply.APPLIED;
    }

    private static void refresh(ExecutionDraft draft, SuspensionRow open, ApprovalContent content) {
        SuspensionRow.Terms before = open.terms();
        Ballot ballot = before.ballot()
                .refreshing(
                        content.payload().equals(before.payload())
                                ? Ballot.Refreshed.TITLE_ONLY
                                : Ballot.Refreshed.PAYLOAD);
        Instant deadline = before.expiresAt();
        if (open.behavior() == TimeoutBehavior.AUTO_APPROVE) {
            // The voters get their full time to object to the new content.
            Expiry expiry = open.readPolicy().levels().get(open.level()).expiry();
            deadline = expiry.isFixed()
                    ? deadline.plus(Duration.between(open.createdAt(), draft.now))
                    : Comparators.max(deadline, expiry.from(draft.now));
            ballot = ballot.countingDowntimeFrom(draft.now);
        }
        SuspensionRow refreshed = open.withContent(
                content.title(),
                new SuspensionRow.Terms(content.payload(), null, before.ask(), deadline, ballot, before.actions()));
        draft.put(refreshed);
        if (!open.state().decisions().isEmpty()) {
            draft.addEffect(new Effect.Refreshed(open.id(), open.firstShown()));
        }
        draft.record(
                new SuspensionRefreshed(
                        content.title(),
                        deadline,
                        VoteRules.votersOf(before.ballot().votes())),
                refreshed,
                null);
    }

    private static void awaitConfirmations(ExecutionDraft draft, @Nullable Confirmations confirmations) {
        Set<@Nullable UUID> known = Confirmations.orNone(draft.cleanup().confirmations()).pending().stream()
                .map(Confirmations.Pending::suspensionId)
                .collect(toSet());
        Confirmations.orNone(confirmations).pending().stream()
                .filter(stage -> !known.contains(stage.suspensionId()))
                .forEach(stage -> stage.voided().ifPresent(draft::record));
        draft.setCleanup(draft.cleanup().withConfirmations(confirmations));
    }

    private static Optional<Objection> objection(
            MovePlan plan, SuspensionRow pending, PendingCleanup cleanup, Instant now) {
        if (pending.isOverdueAt(now)) {
            return object(
                    Obstacle.OVERDUE, "Its deadline passed at " + pending.expiresAt() + ", so it times out first.");
        }
        if (Confirmations.isIn(cleanup.confirmations(), Confirmations.Phase.ASKING)
                || Confirmations.isIn(cleanup.confirmations(), Confirmations.Phase.DETOUR)) {
            return object(
                    Obstacle.CONFIRMING, "An earlier stage is confirming a change. Move it when that is decided.");
        }
        String node = plan.newNameOf(pending.node());
        MovePlan.Wait wait = plan.waits().get(node);
        if (wait == null || !Objects.equals(wait.signal(), pending.signal())) {
            String needed = pending.signal() == null ? "an approval" : "a wait for " + Text.quote(pending.signal());
            return object(
                    Obstacle.NO_MATCHING_WAIT,
                    "It waits at " + Text.quote(pending.node()) + ", but in " + plan.to() + " " + Text.quote(node)
                            + " is not " + needed + " outside any parallel branch. Name one with withNode.");
        } else if (pending.readPolicy().onTimeout() == TimeoutBehavior.BRANCH
                && wait.paths().timedOut() == null) {
            return object(
                    Obstacle.NO_MATCHING_WAIT,
                    "Its wait takes the timed-out path at the deadline, but in " + plan.to() + " " + Text.quote(node)
                            + " has none.");
        }
        // Completed sub-workflows and items are undone on their own versions, whichever their parent is on.
        List<Undo> steps = cleanup.undo().stream().filter(Undo::isStep).toList();
        if (steps.stream().anyMatch(run -> !run.executionId().equals(pending.executionId()))) {
            return object(
                    Obstacle.BRANCH_UNDO,
                    "It may have to undo a step of a parallel branch, on that branch's state, which a"
                            + " move does not convert.");
        }
        if (!pending.readPolicy().rules().editable().isEmpty() && !wait.paths().recorded()) {
            return object(
                    Obstacle.NO_MATCHING_WAIT,
                    "Its payload can be edited, but in " + plan.to() + " " + Text.quote(node) + " records no result.");
        }
        return steps.stream()
                .map(Undo::node)
                .filter(step -> !plan.undoable().contains(plan.newNameOf(step)))
                .findFirst()
                .map(step -> new Objection(
                        Obstacle.NO_MATCHING_UNDO,
                        "It may have to undo " + Text.quote(step) + ", but in " + plan.to() + " "
                                + Text.quote(plan.newNameOf(step))
                                + " is not a step with an undo. Name one with withNode."));
    }

    private static Optional<Objection> object(Obstacle obstacle, String detail) {
        return Optional.of(new Objection(obstacle, detail));
    }
}
