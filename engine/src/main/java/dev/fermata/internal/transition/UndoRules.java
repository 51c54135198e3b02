package dev.fermata.internal.transition;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.fermata.event.Event;
import dev.fermata.identity.Role;
import dev.fermata.internal.definition.DefinitionId;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import java.util.List;
import java.util.Optional;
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
    static List<Agenda.Armed> leftBy(Draft child, Lineage place) {
        return child.agenda().undo().stream()
                .map(run -> run.isStep() && !place.branch() ? run.in(child.origin.definition()) : run)
                .toList();
    }

    static void takeOver(Draft parent, Fan fan, Notice.ChildMoved moved) {
        Fan.Reading batch = fan.reading();
        if (moved.undo().isEmpty() || parent.status().hasEnded()) {
            return;
        } else if (moved.child().branch()) {
            parent.set(parent.agenda().arming(moved.undo()));
        } else if (batch == null || batch.plan().undoesItems()) {
            storeApart(parent, fan.node(), moved.undo());
        }
    }

    /** Puts the steps of the child whose turn has come in its place. */
    static void expand(Draft draft, List<Agenda.Armed> steps) {
        draft.set(draft.agenda().withoutNextUndo().arming(steps));
        EndingRules.unwind(draft);
    }

    static Reply skip(Draft draft, Stimulus.SkipUndo skip) {
        Agenda agenda = draft.agenda();
        if (!draft.origin.tenant().equals(skip.tenant())) {
            return Reply.NOT_FOUND;
        } else if (!skip.actor().hasRole(Role.ADMIN)) {
            return Reply.NOT_ALLOWED;
        } else if (!draft.awaitsOperator() || agenda.currentUndo().isEmpty()) {
            return Reply.REFUSED;
        }
        Agenda.Closing closing = requireNonNull(agenda.closing());
        Agenda.Armed stalled = agenda.nextUndo();
        // By the time of a repeat the next undo may have stalled too. A call that names none is known by its words.
        String digest = JsonText.digest(JsonBinding.write(List.of(skip.actor().id(), skip.reason())));
        if (skip.undoKey() == null
                ? closing.skips().contains(digest)
                : !stalled.stepKey().equals(skip.undoKey())) {
            return Reply.REFUSED;
        }
        draft.record(
                Event.UNDO_SKIPPED,
                skip.actor().id(),
                Details.of("reason", skip.reason())
                        .and(
                                "childId",
                                stalled.executionId().equals(draft.origin.id()) ? null : stalled.executionId()));
        draft.set(agenda.with(closing.plusSkip(digest)));
        EndingRules.dropNextUndo(draft);
        return Reply.APPLIED;
    }

    /** Children that follow each other share one entry, so the agenda does not grow with their number. */
    private static void storeApart(Draft parent, String node, List<Agenda.Armed> steps) {
        Agenda agenda = parent.agenda();
        Optional<Agenda.Armed> latest = Streams.findLast(agenda.undo().stream()
                .filter(run -> !run.isStep() && run.executionId().equals(parent.origin.id())));
        int seq = latest.map(Agenda.Armed::children).map(Agenda.Children::last).orElse(0) + 1;
        parent.cause(new Effect.KeepUndos(seq, steps));

        Optional<Agenda.Armed> adjacent = latest.filter(run -> run.equals(agenda.nextUndo()));
        int first =
                adjacent.map(Agenda.Armed::children).map(Agenda.Children::first).orElse(seq);
        List<DefinitionId> versions = Stream.concat(adjacent.stream(), steps.stream())
                .flatMap(Agenda.Armed::versions)
                .distinct()
                .toList();
        List<Agenda.Armed> range =
                List.of(new Agenda.Armed(parent.origin.id(), node, 0).with(new Agenda.Children(first, seq, versions)));
        parent.set(adjacent.isPresent() ? agenda.replacingNextUndo(range) : agenda.arming(range));
    }
}
