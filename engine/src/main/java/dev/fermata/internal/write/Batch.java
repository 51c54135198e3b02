package dev.fermata.internal.write;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.time.Ids;
import dev.fermata.internal.transition.Change;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.Origin;
import dev.fermata.internal.transition.Reply;
import dev.fermata.internal.transition.Snapshot;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.internal.transition.Transition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stimuli in one transaction, from the locks to the changes. Writes only the rows of new executions. */
final class Batch {
    private final TransitionStore store;
    private final Transaction transaction;
    private final List<? extends Stimulus> stimuli;
    private final Result[] results;
    private final List<Change> changes = new ArrayList<>();
    private final TransitionStore.Locked locked;
    private final Transition transition;

    private Batch(
            TransitionStore store,
            Transaction transaction,
            List<? extends Stimulus> stimuli,
            TransitionStore.Locked locked) {
        this.store = store;
        this.transaction = transaction;
        this.stimuli = stimuli;
        this.results = new Result[stimuli.size()];
        this.locked = locked;
        this.transition = new Transition(locked.now(), Ids::next);
    }

    static Batch apply(
            TransitionStore store,
            Transaction transaction,
            List<? extends Stimulus> stimuli,
            TransitionStore.Locking locking) {
        Set<UUID> executions = new HashSet<>();
        Set<UUID> suspensions = new HashSet<>();
        for (Stimulus stimulus : stimuli) {
            if (stimulus instanceof Stimulus.OnExecution known) {
                executions.add(known.executionId());
            } else if (stimulus instanceof Stimulus.Decide decide) {
                suspensions.add(decide.suspensionId());
            }
        }
        Batch batch = new Batch(store, transaction, stimuli, store.lock(transaction, executions, suspensions, locking));
        batch.startNew();
        batch.changeExisting();
        return batch;
    }

    Instant now() {
        return locked.now();
    }

    List<Change> changes() {
        return changes;
    }

    List<Result> results() {
        return List.of(results);
    }

    private void startNew() {
        Map<Integer, Change> started = new LinkedHashMap<>();
        for (int i = 0; i < stimuli.size(); i++) {
            if (stimuli.get(i) instanceof Stimulus.Start start) {
                started.put(i, transition.start(start));
            }
        }
        if (started.isEmpty()) {
            return;
        }
        Set<UUID> inserted = store.insert(
                transaction,
                started.values().stream()
                        .map(change -> change.after().execution())
                        .toList());
        List<Origin> refused = started.values().stream()
                .filter(change -> !inserted.contains(change.executionId()))
                .map(change -> change.after().execution().origin())
                .toList();
        Map<UUID, ExecutionRow> rivals = refused.isEmpty() ? Map.of() : store.rivalsOf(transaction, refused);

        started.forEach((i, change) -> {
            ExecutionRow rival = rivals.get(change.executionId());
            if (inserted.contains(change.executionId())) {
                changes.add(change);
                results[i] = new Result(Reply.APPLIED, change.after());
            } else if (rival == null) {
                results[i] = Result.BUSY;
            } else {
                Reply reply = Transition.startAgain((Stimulus.Start) stimuli.get(i), rival.origin());
                results[i] = new Result(reply, new Snapshot(rival, null, Map.of()));
            }
        });
    }

    private void changeExisting() {
        Map<UUID, List<Integer>> byExecution = new LinkedHashMap<>();
        for (int i = 0; i < stimuli.size(); i++) {
            if (stimuli.get(i) instanceof Stimulus.Start) {
                continue;
            }
            UUID target = targetOf(stimuli.get(i));
            if (target != null && locked.snapshots().containsKey(target)) {
                byExecution.computeIfAbsent(target, id -> new ArrayList<>()).add(i);
            } else {
                results[i] = target != null && locked.busy().contains(target) ? Result.BUSY : Result.NOT_FOUND;
            }
        }
        byExecution.forEach((id, positions) -> {
            Snapshot before = requireNonNull(locked.snapshots().get(id));
            Change change = transition.apply(
                    before, positions.stream().map(stimuli::get).toList());
            if (!change.after().equals(before)) {
                changes.add(change);
            }
            for (int n = 0; n < positions.size(); n++) {
                results[positions.get(n)] = new Result(change.replies().get(n), change.after());
            }
        });
    }

    private @Nullable UUID targetOf(Stimulus stimulus) {
        return stimulus instanceof Stimulus.Decide decide
                ? locked.owners().get(decide.suspensionId())
                : ((Stimulus.OnExecution) stimulus).executionId();
    }
}
