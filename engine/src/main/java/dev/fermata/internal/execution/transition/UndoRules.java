package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.fermata.identity.Role;
import dev.fermata.internal.event.data.EventData.UndoSkipped;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * How the undos of completed children reach their parent, and how an admin gives one up.
 *
 * <p>A branch's go straight onto the agenda. A node can have any number of sub-workflows or items, so theirs are stored
 * apart, and come onto the agenda one child at a time when their turn has come.
 */
final class UndoRules {
    private UndoRules() {}

    /** What a child that has just completed leaves to its parent. */
    static List<PendingCleanup.Undo> leftBy(ExecutionDraft child, Lineage place) {
        return child.agenda().undo().stream()
                .map(run -> run.isStep() && !place.branch() ? run.in(child.origin.definition()) : run)
                .toList();
    }

    static void takeOver(ExecutionDraft parent, ChildGroup childGroup, Notice.ChildMoved moved) {
        ChildGroup.Reading batch = childGroup.reading();
        if (moved.undo().isEmpty() || parent.status().hasEnded()) {
            return;
        } else if (moved.child().branch()) {
            parent.set(parent.agenda().arming(moved.undo()));
        } else if (batch == null || batch.plan().undoesItems()) {
            storeApart(parent, childGroup.node(), moved.undo());
        }
    }

    /** Puts the steps of the child whose turn has come in its place. */
    static void expand(ExecutionDraft draft, List<PendingCleanup.Undo> steps) {
        draft.set(draft.agenda().withoutNextUndo().arming(steps));
        EndingRules.unwind(draft);
    }

    static Reply skip(ExecutionDraft draft, Command.SkipUndo skip) {
        PendingCleanup pendingCleanup = draft.agenda();
        if (!draft.origin.tenant().equals(skip.tenant())) {
            return Reply.NOT_FOUND;
        } else if (!skip.actor().hasRole(Role.ADMIN)) {
            return Reply.NOT_ALLOWED;
        } else if (!draft.awaitsOperator() || pendingCleanup.currentUndo().isEmpty()) {
            return Reply.REFUSED;
        }
        PendingCleanup.Closing closing = requireNonNull(pendingCleanup.closing());
        PendingCleanup.Undo stalled = pendingCleanup.nextUndo();
        // By the time of a repeat the next undo may have stalled too. A call that names none is known by its words.
        String digest = JsonText.digest(JsonBinding.write(List.of(skip.actor().id(), skip.reason())));
        if (skip.undoKey() == null
                ? closing.skips().contains(digest)
                : !stalled.stepKey().equals(skip.undoKey())) {
            return Reply.REFUSED;
        }
        UUID childId = stalled.executionId().equals(draft.origin.id()) ? null : stalled.executionId();
        draft.record(new UndoSkipped(skip.reason(), childId), skip.actor().id());
        draft.set(pendingCleanup.with(closing.plusSkip(digest)));
        EndingRules.dropNextUndo(draft);
        return Reply.APPLIED;
    }

    /** Children that follow each other share one entry, so the agenda does not grow with their number. */
    private static void storeApart(ExecutionDraft parent, String node, List<PendingCleanup.Undo> steps) {
        PendingCleanup pendingCleanup = parent.agenda();
        Optional<PendingCleanup.Undo> latest = Streams.findLast(pendingCleanup.undo().stream()
                .filter(run -> !run.isStep() && run.executionId().equals(parent.origin.id())));
        int seq = latest.map(PendingCleanup.Undo::children)
                        .map(PendingCleanup.Children::last)
                        .orElse(0)
                + 1;
        parent.cause(new Effect.KeepUndos(seq, steps));

        Optional<PendingCleanup.Undo> adjacent = latest.filter(run -> run.equals(pendingCleanup.nextUndo()));
        int first = adjacent.map(PendingCleanup.Undo::children)
                .map(PendingCleanup.Children::first)
                .orElse(seq);
        List<DefinitionId> versions = Stream.concat(adjacent.stream(), steps.stream())
                .flatMap(PendingCleanup.Undo::versions)
                .distinct()
                .toList();
        List<PendingCleanup.Undo> range = List.of(new PendingCleanup.Undo(parent.origin.id(), node, 0)
                .with(new PendingCleanup.Children(first, seq, versions)));
        parent.set(adjacent.isPresent() ? pendingCleanup.replacingNextUndo(range) : pendingCleanup.arming(range));
    }
}
