package dev.fermata.internal.execution.transition;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.event.data.EventData.ChildrenEnded;
import dev.fermata.internal.event.data.EventData.ChildrenStarted;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.JoinNode;
import dev.fermata.internal.workflow.definition.ParallelNode;
import dev.fermata.json.Json;
import java.util.List;
import java.util.Optional;

/** Parallel branches, for-each, sub-workflows and batches are one mechanism: children, counted by their notices. */
final class ChildRules {
    private ChildRules() {}

    static void spawn(ExecutionDraft draft, NodeOutcome.Spawn spawn) {
        ChildGroup.Counts counts = ChildGroup.Counts.NONE.plus(
                ExecutionStatus.RUNNING, spawn.seeds().size());
        ChildGroup childGroup = open(
                draft,
                new ChildGroup(draft.node(), draft.passes(), ChildGroup.Stage.OPEN, spawn.failFast(), counts, null));
        for (int position = 0; position < spawn.seeds().size(); position++) {
            start(draft, childGroup, position, spawn.seeds().get(position), false);
        }
        draft.await(null);
        settle(draft, childGroup);
    }

    static ChildGroup open(ExecutionDraft draft, ChildGroup childGroup) {
        draft.record(new ChildrenStarted());
        return store(draft, childGroup);
    }

    static void start(
            ExecutionDraft draft, ChildGroup childGroup, int position, JoinNode.ChildStart childStart, boolean rerun) {
        boolean branch = childStart.definition().equals(draft.origin.definition());
        Lineage lineage = new Lineage(draft.origin.id(), childGroup.node(), childGroup.pass(), position, branch);
        Origin origin = draft.origin.child(draft.ids.get(), childStart.definition(), lineage);
        draft.cause(new Effect.Spawn(new Transition(draft.now, draft.ids)
                .start(
                        new Command.Start(origin, null, childStart.node(), childStart.state(), null),
                        rerun || draft.agenda().rerun() ? PendingCleanup.RERUN : PendingCleanup.EMPTY)));
    }

    static Reply count(ExecutionDraft draft, Notice.ChildMoved moved) {
        Lineage child = moved.child();
        ChildGroup before = draft.agenda().fans().get(child.node());
        if (before == null || before.pass() != child.pass()) {
            return Reply.APPLIED;
        }
        UndoRules.takeOver(draft, before, moved);
        ChildGroup childGroup =
                store(draft, before.with(before.counts().plus(moved.from(), -1).plus(moved.to(), 1)));
        if (childGroup.reading() != null) {
            BatchRules.noteEnd(draft, child, moved.to());
        } else if (childGroup.failFast() && childGroup.stage() == ChildGroup.Stage.OPEN && breaksOff(moved)) {
            childGroup = stop(draft, childGroup);
        }
        settle(draft, childGroup);
        return Reply.APPLIED;
    }

    /** The parent wants none of its children, nor the retried items of any batch that it has left behind. */
    static void abandonAll(ExecutionDraft draft) {
        for (ChildGroup childGroup : draft.agenda().fans().values()) {
            if (childGroup.stage() != ChildGroup.Stage.CLOSED || childGroup.isRetrying()) {
                ChildGroup stopped = stop(
                        draft, childGroup.reading() == null ? childGroup : BatchRules.dropUnstarted(draft, childGroup));
                if (stopped.isFinished() || draft.status().hasEnded()) {
                    store(draft, stopped.with(ChildGroup.Stage.CLOSED));
                }
            }
        }
    }

    /** Lets the parent go on if its children have ended. A stalled parent waits for its operator first. */
    static void settle(ExecutionDraft draft, ChildGroup childGroup) {
        if (childGroup.stage() == ChildGroup.Stage.CLOSED || draft.awaitsOperator()) {
            return;
        }
        if (childGroup.stage() == ChildGroup.Stage.OPEN
                && childGroup.reading() != null
                && BatchRules.holds(draft, childGroup)) {
            return;
        }
        if (childGroup.isFinished()) {
            store(draft, childGroup.with(ChildGroup.Stage.CLOSED));
            draft.record(new ChildrenEnded(childGroup.progress()));
            goOnAfter(draft, childGroup);
        }
    }

    /** What a child's transition has to tell its parent, if anything. */
    static Optional<Effect> report(ExecutionDraft draft, ExecutionStatus from) {
        Lineage lineage = draft.origin.lineage();
        ExecutionStatus to = draft.status();
        if (lineage == null || !ChildGroup.Counts.tellsApart(from, to)) {
            return Optional.empty();
        }
        return Optional.of(new Effect.SendNotice(
                lineage.parentId(),
                new Notice.ChildMoved(
                        lineage,
                        from,
                        to,
                        draft.outcome(),
                        to == ExecutionStatus.COMPLETED ? UndoRules.leftBy(draft, lineage) : List.of())));
    }

    static ChildGroup store(ExecutionDraft draft, ChildGroup childGroup) {
        draft.set(draft.agenda().with(childGroup));
        return childGroup;
    }

    private static void goOnAfter(ExecutionDraft draft, ChildGroup childGroup) {
        if (draft.agenda().isStopping()) {
            // If a step of its own is still running, that step's report goes on from here.
            if (draft.work() == null) {
                EndingRules.unwind(draft);
            }
        } else if (childGroup.stage() == ChildGroup.Stage.REVISITED) {
            draft.run(WorkRow.ready(draft.now));
        } else {
            // Only the node's own code knows where the children's results lead.
            draft.followWith(Json.of(childGroup.progress()), new Exit.To(childGroup.node()));
        }
    }

    private static ChildGroup stop(ExecutionDraft draft, ChildGroup childGroup) {
        if (childGroup.stage() != ChildGroup.Stage.STOPPING) {
            draft.cause(new Effect.NotifyChildren(childGroup.pass(), false, new Notice.Stop()));
        }
        return store(draft, childGroup.with(ChildGroup.Stage.STOPPING));
    }

    private static boolean breaksOff(Notice.ChildMoved moved) {
        return moved.to() == ExecutionStatus.COMPLETED
                ? moved.child().branch() && !ParallelNode.JOINED.equals(moved.outcome())
                : moved.to().hasEnded();
    }
}
