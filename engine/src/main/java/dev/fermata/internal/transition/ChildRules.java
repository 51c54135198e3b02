package dev.fermata.internal.transition;

import dev.fermata.event.Event;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.JoinNode;
import dev.fermata.internal.definition.ParallelNode;
import dev.fermata.json.Json;
import java.util.List;
import java.util.Optional;

/** Parallel branches, for-each, sub-workflows and batches are one mechanism: children, counted by their notices. */
final class ChildRules {
    private ChildRules() {}

    static void spawn(Draft draft, Next.Spawn spawn) {
        Fan.Counts counts =
                Fan.Counts.NONE.plus(ExecutionStatus.RUNNING, spawn.seeds().size());
        Fan fan = open(draft, new Fan(draft.node(), draft.passes(), Fan.Stage.OPEN, spawn.failFast(), counts, null));
        for (int position = 0; position < spawn.seeds().size(); position++) {
            start(draft, fan, position, spawn.seeds().get(position), false);
        }
        draft.await(null);
        settle(draft, fan);
    }

    static Fan open(Draft draft, Fan fan) {
        draft.record(Event.CHILDREN_STARTED, null, Details.none());
        return store(draft, fan);
    }

    static void start(Draft draft, Fan fan, int position, JoinNode.Seed seed, boolean rerun) {
        boolean branch = seed.definition().equals(draft.origin.definition());
        Lineage lineage = new Lineage(draft.origin.id(), fan.node(), fan.pass(), position, branch);
        Origin origin = draft.origin.child(draft.ids.get(), seed.definition(), lineage);
        draft.cause(new Effect.Spawn(new Transition(draft.now, draft.ids)
                .start(
                        new Stimulus.Start(origin, null, seed.node(), seed.state(), null),
                        rerun || draft.agenda().rerun() ? Agenda.RERUN : Agenda.EMPTY)));
    }

    static void count(Draft draft, Notice.ChildMoved moved) {
        Lineage child = moved.child();
        Fan before = draft.agenda().fans().get(child.node());
        if (before == null || before.pass() != child.pass()) {
            return;
        }
        UndoRules.takeOver(draft, before, moved);
        Fan fan =
                store(draft, before.with(before.counts().plus(moved.from(), -1).plus(moved.to(), 1)));
        if (fan.reading() != null) {
            BatchRules.noteEnd(draft, child, moved.to());
        } else if (fan.failFast() && fan.stage() == Fan.Stage.OPEN && breaksOff(moved)) {
            fan = stop(draft, fan);
        }
        settle(draft, fan);
    }

    /** The parent wants none of its children, nor the retried items of any batch that it has left behind. */
    static void abandonAll(Draft draft) {
        for (Fan fan : draft.agenda().fans().values()) {
            if (fan.stage() != Fan.Stage.CLOSED || fan.isRetrying()) {
                Fan stopped = stop(draft, fan.reading() == null ? fan : BatchRules.dropUnstarted(draft, fan));
                if (stopped.isFinished() || draft.status().hasEnded()) {
                    store(draft, stopped.with(Fan.Stage.CLOSED));
                }
            }
        }
    }

    /** Lets the parent go on if its children have ended. A stalled parent waits for its operator first. */
    static void settle(Draft draft, Fan fan) {
        if (fan.stage() == Fan.Stage.CLOSED || draft.awaitsOperator()) {
            return;
        }
        if (fan.stage() == Fan.Stage.OPEN && fan.reading() != null && BatchRules.holds(draft, fan)) {
            return;
        }
        if (fan.isFinished()) {
            store(draft, fan.with(Fan.Stage.CLOSED));
            draft.record(Event.CHILDREN_ENDED, null, Details.of("progress", fan.progress()));
            goOnAfter(draft, fan);
        }
    }

    /** What a child's transition has to tell its parent, if anything. */
    static Optional<Effect> report(Draft draft, ExecutionStatus from) {
        Lineage lineage = draft.origin.lineage();
        ExecutionStatus to = draft.status();
        if (lineage == null || !Fan.Counts.tellsApart(from, to)) {
            return Optional.empty();
        }
        return Optional.of(new Effect.Tell(
                lineage.parentId(),
                new Notice.ChildMoved(
                        lineage,
                        from,
                        to,
                        draft.outcome(),
                        to == ExecutionStatus.COMPLETED ? UndoRules.leftBy(draft, lineage) : List.of())));
    }

    static Fan store(Draft draft, Fan fan) {
        draft.set(draft.agenda().with(fan));
        return fan;
    }

    private static void goOnAfter(Draft draft, Fan fan) {
        if (draft.agenda().isStopping()) {
            // If a step of its own is still running, that step's report goes on from here.
            if (draft.work() == null) {
                EndingRules.unwind(draft);
            }
        } else if (fan.stage() == Fan.Stage.REVISITED) {
            draft.run(WorkRow.ready(draft.now));
        } else {
            // Only the node's own code knows where the children's results lead.
            draft.followWith(Json.of(fan.progress()), new Exit.To(fan.node()));
        }
    }

    private static Fan stop(Draft draft, Fan fan) {
        if (fan.stage() != Fan.Stage.STOPPING) {
            draft.cause(new Effect.TellChildren(fan.pass(), false, new Notice.Stop()));
        }
        return store(draft, fan.with(Fan.Stage.STOPPING));
    }

    private static boolean breaksOff(Notice.ChildMoved moved) {
        return moved.to() == ExecutionStatus.COMPLETED
                ? moved.child().branch() && !ParallelNode.JOINED.equals(moved.outcome())
                : moved.to().hasEnded();
    }
}
