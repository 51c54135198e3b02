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

/**
 * Parallel branches, for-each, sub-workflows and batches all start child executions, and count them by their notices.
 */
final class ChildRules {
    private ChildRules() {}

    static void spawn(ExecutionDraft draft, NodeOutcome.Spawn spawn) {
        ChildGroup.Counts counts = ChildGroup.Counts.NONE.plus(
                ExecutionStatus.RUNNING, spawn.seeds().size());
        ChildGroup group = open(
                draft,
                new ChildGroup(draft.node(), draft.passes(), ChildGroup.Stage.OPEN, spawn.failFast(), counts, null));
        for (int position = 0; position < spawn.seeds().size(); position++) {
            start(draft, group, position, spawn.seeds().get(position), false);
        }
        draft.await(null);
        continueIfFinished(draft, group);
    }

    static ChildGroup open(ExecutionDraft draft, ChildGroup group) {
        draft.record(new ChildrenStarted());
        return store(draft, group);
    }

    static void start(
            ExecutionDraft draft, ChildGroup group, int position, JoinNode.ChildStart childStart, boolean rerun) {
        boolean branch = childStart.definition().equals(draft.origin.definition());
        Lineage lineage = new Lineage(draft.origin.id(), group.node(), group.pass(), position, branch);
        Origin origin = draft.origin.child(draft.ids.get(), childStart.definition(), lineage);
        draft.addEffect(new Effect.Spawn(new Transition(draft.now, draft.ids)
                .start(
                        new Command.Start(origin, null, childStart.node(), childStart.state(), null),
                        rerun || draft.cleanup().rerun() ? PendingCleanup.RERUN : PendingCleanup.EMPTY)));
    }

    static Reply count(ExecutionDraft draft, Notice.ChildMoved moved) {
        Lineage child = moved.child();
        ChildGroup before = draft.cleanup().childGroups().get(child.node());
        if (before == null || before.pass() != child.pass()) {
            return Reply.APPLIED;
        }
        UndoRules.inherit(draft, before, moved);
        ChildGroup group =
                store(draft, before.with(before.counts().plus(moved.from(), -1).plus(moved.to(), 1)));
        if (group.reading() != null) {
            BatchRules.updateItem(draft, child, moved.to());
        } else if (group.failFast() && group.stage() == ChildGroup.Stage.OPEN && stopsSiblings(moved)) {
            group = stop(draft, group);
        }
        continueIfFinished(draft, group);
        return Reply.APPLIED;
    }

    /** Stops all children, including the retried items of batches that the parent has already passed. */
    static void abandonAll(ExecutionDraft draft) {
        for (ChildGroup group : draft.cleanup().childGroups().values()) {
            if (group.stage() != ChildGroup.Stage.CLOSED || group.isRetrying()) {
                ChildGroup stopped =
                        stop(draft, group.reading() == null ? group : BatchRules.dropUnstarted(draft, group));
                if (stopped.isFinished() || draft.status().hasEnded()) {
                    store(draft, stopped.with(ChildGroup.Stage.CLOSED));
                }
            }
        }
    }

    /** Continues the parent if its children have ended. A stalled parent waits for its operator first. */
    static void continueIfFinished(ExecutionDraft draft, ChildGroup group) {
        if (group.stage() == ChildGroup.Stage.CLOSED || draft.awaitsOperator()) {
            return;
        }
        if (group.stage() == ChildGroup.Stage.OPEN
                && group.reading() != null
                && BatchRules.stallOrReadAhead(draft, group)) {
            return;
        }
        if (group.isFinished()) {
            store(draft, group.with(ChildGroup.Stage.CLOSED));
            draft.record(new ChildrenEnded(group.progress()));
            continueAfter(draft, group);
        }
    }

    /** Empty unless the child's new status changes its parent's counts. */
    static Optional<Effect> noticeToParent(ExecutionDraft draft, ExecutionStatus from) {
        Lineage lineage = draft.origin.lineage();
        ExecutionStatus to = draft.status();
        if (lineage == null || !ChildGroup.Counts.countsSeparately(from, to)) {
            return Optional.empty();
        }
        return Optional.of(new Effect.SendNotice(
                lineage.parentId(),
                new Notice.ChildMoved(
                        lineage,
                        from,
                        to,
                        draft.outcome(),
                        to == ExecutionStatus.COMPLETED ? UndoRules.undosForParent(draft, lineage) : List.of())));
    }

    static ChildGroup store(ExecutionDraft draft, ChildGroup group) {
        draft.setCleanup(draft.cleanup().with(group));
        return group;
    }

    private static void continueAfter(ExecutionDraft draft, ChildGroup group) {
        if (draft.cleanup().isStopping()) {
            // If a step of its own is still running, that step's report continues the unwinding.
            if (draft.work() == null) {
                EndingRules.unwind(draft);
            }
        } else if (group.stage() == ChildGroup.Stage.REVISITED) {
            draft.run(WorkRow.ready(draft.now));
        } else {
            // Only the node's own code knows where the children's results lead.
            draft.followWith(Json.of(group.progress()), new Exit.To(group.node()));
        }
    }

    private static ChildGroup stop(ExecutionDraft draft, ChildGroup group) {
        if (group.stage() != ChildGroup.Stage.STOPPING) {
            draft.addEffect(new Effect.NotifyChildren(group.pass(), false, new Notice.Stop()));
        }
        return store(draft, group.with(ChildGroup.Stage.STOPPING));
    }

    private static boolean stopsSiblings(Notice.ChildMoved moved) {
        return moved.to() == ExecutionStatus.COMPLETED
                ? moved.child().branch() && !ParallelNode.JOINED.equals(moved.outcome())
                : moved.to().hasEnded();
    }
}
