package dev.fermata.internal.execution.transition;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.event.data.EventData.ChildrenEnded;
import dev.fermata.internal.event.data.EventData.ChildrenStarted;
import dev.fermata.internal.execution.transition.ChildGroup.Counts;
import dev.fermata.internal.execution.transition.ChildGroup.Stage;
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
        Counts counts =
                Counts.NONE.plus(ExecutionStatus.RUNNING, spawn.children().size());
        ChildGroup group = open(draft, spawn.failFast(), counts);
        for (int position = 0; position < spawn.children().size(); position++) {
            start(draft, group, position, spawn.children().get(position), false);
        }
        draft.await(null);
        update(draft, group);
    }

    static ChildGroup open(ExecutionDraft draft, boolean failFast, Counts counts) {
        draft.record(new ChildrenStarted());
        return new ChildGroup(draft.node(), draft.passes(), Stage.OPEN, failFast, counts, null);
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
        ChildGroup group = before.with(before.counts().plus(moved.from(), -1).plus(moved.to(), 1));
        if (group.reading() != null) {
            BatchRules.updateItem(draft, child, moved.to());
        } else if (group.failFast() && group.stage() == Stage.OPEN && stopsSiblings(moved)) {
            group = stop(draft, group);
        }
        update(draft, group);
        return Reply.APPLIED;
    }

    /** Stops all children, including the retried items of batches that the parent has already passed. */
    static void abandonAll(ExecutionDraft draft) {
        for (ChildGroup group : draft.cleanup().childGroups().values()) {
            if (group.stage() != Stage.CLOSED || group.isRetrying()) {
                ChildGroup stopped =
                        stop(draft, group.reading() == null ? group : BatchRules.dropUnstarted(draft, group));
                if (stopped.isFinished() || draft.status().hasEnded()) {
                    store(draft, stopped.with(Stage.CLOSED));
                }
            }
        }
    }

    /** Stores the group, and continues the parent if its children have ended. A stalled parent awaits its operator. */
    static void update(ExecutionDraft draft, ChildGroup group) {
        store(draft, group);
        if (group.stage() == Stage.CLOSED || draft.awaitsOperator()) {
            return;
        }
        if (group.stage() == Stage.OPEN && group.reading() != null && BatchRules.stallOrReadAhead(draft, group)) {
            return;
        }
        if (group.isFinished()) {
            store(draft, group.with(Stage.CLOSED));
            draft.record(new ChildrenEnded(group.progress()));
            continueAfter(draft, group);
        }
    }

    /** Empty unless the child's new status changes its parent's counts. */
    static Optional<Effect> noticeToParent(ExecutionDraft draft, ExecutionStatus from) {
        Lineage lineage = draft.origin.lineage();
        ExecutionStatus to = draft.status();
        if (lineage == null || !Counts.countsSeparately(from, to)) {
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
        } else if (group.stage() == Stage.REVISITED) {
            draft.run(WorkRow.ready(draft.now));
        } else {
            // Only the node's own code knows where the children's results lead.
            draft.followWith(Json.of(group.progress()), new Exit.To(group.node()));
        }
    }

    private static ChildGroup stop(ExecutionDraft draft, ChildGroup group) {
        if (group.stage() != Stage.STOPPING) {
            draft.addEffect(new Effect.NotifyChildren(group.pass(), false, new Notice.Stop()));
        }
        return store(draft, group.with(Stage.STOPPING));
    }

    private static boolean stopsSiblings(Notice.ChildMoved moved) {
        return moved.to() == ExecutionStatus.COMPLETED
                ? moved.child().branch() && !ParallelNode.JOINED.equals(moved.outcome())
                : moved.to().hasEnded();
    }
}
