package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.fermata.identity.Role;
import dev.fermata.internal.event.data.EventData.UndoSkipped;
import dev.fermata.internal.execution.transition.PendingCleanup.Children;
import dev.fermata.internal.execution.transition.PendingCleanup.Undo;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * How the undos of completed children reach their parent, and how an admin skips one.
 *
 * <p>A branch's undos go straight into the parent's {@link PendingCleanup}. A node can have any number of sub-workflows
 * or items, so their undos are stored in separate rows, and loaded one child at a time when they are next to run.
 */
final class UndoRules {
    private UndoRules() {}

    static List<Undo> undosForParent(ExecutionDraft child, Lineage lineage) {
        return child.cleanup().undo().stream()
                .map(entry -> entry.isStep() && !lineage.branch() ? entry.in(child.origin.definition()) : entry)
                .toList();
    }

    static void inherit(ExecutionDraft parent, ChildGroup group, Notice.ChildMoved moved) {
        ChildGroup.Reading batch = group.reading();
        if (moved.undo().isEmpty() || parent.status().hasEnded()) {
            return;
        } else if (moved.child().branch()) {
            parent.setCleanup(parent.cleanup().plusUndos(moved.undo()));
        } else if (batch == null || batch.plan().undoesItems()) {
            storeSeparately(parent, group.node(), moved.undo());
        }
    }

    /** Replaces the last child of a range with that child's own undos. */
    static void expand(ExecutionDraft draft, List<Undo> steps) {
        draft.setCleanup(draft.cleanup().withoutNextUndo().plusUndos(steps));
        EndingRules.unwind(draft);
    }

    static Reply skip(ExecutionDraft draft, Command.SkipUndo skip) {
        PendingCleanup cleanup = draft.cleanup();
        if (!draft.origin.tenant().equals(skip.tenant())) {
            return Reply.NOT_FOUND;
        } else if (!skip.actor().hasRole(Role.ADMIN)) {
            return Reply.NOT_ALLOWED;
        } else if (!draft.awaitsOperator() || cleanup.currentUndo().isEmpty()) {
            return Reply.REFUSED;
        }
        PendingCleanup.Closing closing = requireNonNull(cleanup.closing());
        Undo stalled = cleanup.nextUndo();
        // A repeated call must not skip the next undo too. Without a key, it is recognised by its actor and reason.
        String digest = JsonText.digest(JsonBinding.write(List.of(skip.actor().id(), skip.reason())));
        if (skip.undoKey() == null
                ? closing.skips().contains(digest)
                : !stalled.stepKey().equals(skip.undoKey())) {
            return Reply.REFUSED;
        }
        UUID childId = stalled.executionId().equals(draft.origin.id()) ? null : stalled.executionId();
        draft.record(new UndoSkipped(skip.reason(), childId), skip.actor().id());
        draft.setCleanup(cleanup.with(closing.plusSkip(digest)));
        EndingRules.dropNextUndo(draft);
        return Reply.APPLIED;
    }

    /** Consecutive children share one entry, so the pending cleanup does not grow with their number. */
    private static void storeSeparately(ExecutionDraft parent, String node, List<Undo> steps) {
        PendingCleanup cleanup = parent.cleanup();
        Optional<Undo> latest = Streams.findLast(cleanup.undo().stream()
                .filter(entry -> !entry.isStep() && entry.executionId().equals(parent.origin.id())));
        int seq = latest.map(Undo::children).map(Children::last).orElse(0) + 1;
        parent.addEffect(new Effect.StoreUndos(seq, steps));

        Optional<Undo> adjacent = latest.filter(entry -> entry.equals(cleanup.nextUndo()));
        int first = adjacent.map(Undo::children).map(Children::first).orElse(seq);
        List<DefinitionId> versions = Stream.concat(adjacent.stream(), steps.stream())
                .flatMap(Undo::versions)
                .distinct()
                .toList();
        List<Undo> range = List.of(new Undo(parent.origin.id(), node, 0).with(new Children(first, seq, versions)));
        parent.setCleanup(adjacent.isPresent() ? cleanup.replacingNextUndo(range) : cleanup.plusUndos(range));
    }
}
