package dev.fermata.internal.write;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.fermata.internal.store.BatchTooLargeException;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.transition.BatchRules;
import dev.fermata.internal.transition.Change;
import dev.fermata.internal.transition.Downtime;
import dev.fermata.internal.transition.Effect;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.ItemRow;
import dev.fermata.internal.transition.Lineage;
import dev.fermata.internal.transition.Next;
import dev.fermata.internal.transition.Origin;
import dev.fermata.internal.transition.Reply;
import dev.fermata.internal.transition.SignalRow;
import dev.fermata.internal.transition.Snapshot;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.internal.transition.Transition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stimuli in one transaction, from the locks to the changes. Writes only those new executions that may have a rival.
 */
final class UnitOfWork {
    /** How the executions are locked and read. */
    enum Access {
        /** Skips what is locked, and is refused if it is too large for memory. */
        BATCH,
        /** Skips what is locked, and is read whatever its size. */
        WHOLE_BATCH,
        /** Waits for locks. */
        ALONE
    }

    private final TransitionStore store;
    private final Transaction transaction;
    private final List<? extends Stimulus> stimuli;
    private final boolean sentBefore;
    private final Result[] results;
    private final List<Change> changes = new ArrayList<>();
    private final List<ExecutionRow> unwritten = new ArrayList<>();
    private final TransitionStore.Locked locked;
    private final Transition transition;

    private UnitOfWork(
            TransitionStore store,
            Transaction transaction,
            List<? extends Stimulus> stimuli,
            boolean sentBefore,
            TransitionStore.Locked locked,
            Downtime downtime) {
        this.store = store;
        this.transaction = transaction;
        this.stimuli = stimuli;
        this.sentBefore = sentBefore;
        this.results = new Result[stimuli.size()];
        this.locked = locked;
        this.transition = new Transition(locked.now(), Ids::next, downtime);
    }

    /** @param sentBefore whether an earlier transaction, whose reply was lost, may have committed the stimuli */
    static UnitOfWork apply(
            TransitionStore store,
            Uptime uptime,
            Transaction transaction,
            List<? extends Stimulus> stimuli,
            boolean sentBefore,
            Access access) {
        Set<UUID> executions = new HashSet<>();
        Set<UUID> suspensions = new HashSet<>();
        for (Stimulus stimulus : stimuli) {
            if (stimulus instanceof Stimulus.OnExecution known) {
                executions.add(known.executionId());
            } else if (stimulus instanceof Stimulus.Act act) {
                suspensions.add(act.suspensionId());
            }
        }
        TransitionStore.Locked locked;
        try {
            locked = store.lock(
                    transaction,
                    executions,
                    suspensions,
                    access == Access.ALONE ? TransitionStore.Locking.WAIT : TransitionStore.Locking.SKIP);
        } catch (BatchTooLargeException tooLarge) {
            if (access == Access.BATCH) {
                throw tooLarge;
            }
            locked = tooLarge.lockAnyway();
        }
        UnitOfWork unit =
                new UnitOfWork(store, transaction, stimuli, sentBefore, locked, uptime.downtime(transaction, locked));
        unit.startNew();
        unit.changeExisting();
        unit.startChildren();
        return unit;
    }

    Instant now() {
        return locked.now();
    }

    List<Change> changes() {
        return changes;
    }

    /** The new executions that are still to be inserted. */
    List<ExecutionRow> unwritten() {
        return unwritten;
    }

    List<Result> results() {
        return List.of(results);
    }

    private void startNew() {
        Map<Integer, Change> started = new LinkedHashMap<>();
        for (int i = 0; i < stimuli.size(); i++) {
            if (stimuli.get(i) instanceof Stimulus.Start start) {
                Change change = transition.start(start);
                if (mayHaveRival(start)) {
                    started.put(i, change);
                } else {
                    add(change);
                    results[i] = new Result(Reply.APPLIED, change.after());
                }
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

    /** A start without a key can meet only itself. */
    private boolean mayHaveRival(Stimulus.Start start) {
        return start.origin().key() != null || sentBefore;
    }

    private void add(Change fresh) {
        unwritten.add(fresh.after().execution());
        changes.add(fresh);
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
        Map<UUID, List<SignalRow>> signals = readSignals();
        Set<UUID> unwanted = readUnwanted();
        Map<UUID, Change> made = new LinkedHashMap<>();
        byExecution.forEach((id, positions) -> {
            Snapshot before =
                    requireNonNull(locked.snapshots().get(id)).withSignals(signals.getOrDefault(id, List.of()));
            made.put(id, transition.apply(before, unwanted.contains(id), stimuliAt(positions)));
        });
        // Only now is it known which batches have room. The transition is pure, so theirs is simply made again.
        readQueuedItems(made.values()).forEach((id, items) -> {
            List<Stimulus> all = stimuliAt(requireNonNull(byExecution.get(id)));
            all.add(new Stimulus.Launch(items));
            made.put(
                    id,
                    transition.apply(
                            requireNonNull(requireNonNull(made.get(id)).before()), unwanted.contains(id), all));
        });
        made.forEach((id, change) -> keep(change, requireNonNull(byExecution.get(id))));
    }

    private void keep(Change change, List<Integer> positions) {
        if (!change.after().equals(change.before()) || !change.effects().isEmpty()) {
            changes.add(change);
        }
        for (int n = 0; n < positions.size(); n++) {
            results[positions.get(n)] = new Result(
                    change.replies().get(n), change.after(), change.denials().get(n));
        }
    }

    private void startChildren() {
        List<Change> children = changes.stream()
                .flatMap(change -> change.effects(Effect.Spawn.class))
                .map(Effect.Spawn::child)
                .toList();
        children.forEach(this::add);
    }

    private Map<UUID, List<SignalRow>> readSignals() {
        Set<UUID> executions = new HashSet<>();
        Set<String> keys = new HashSet<>();
        Set<String> awaited = new HashSet<>();
        for (Stimulus stimulus : stimuli) {
            if (stimulus instanceof Stimulus.Signal signal) {
                executions.add(signal.executionId());
                keys.add(signal.key());
            } else if (stimulus instanceof Stimulus.Advance advance
                    && advance.next() instanceof Next.AwaitSignal wait) {
                executions.add(advance.executionId());
                awaited.add(wait.signal());
            }
        }
        return executions.isEmpty() ? Map.of() : store.signals(transaction, executions, keys, awaited);
    }

    /** The live children that have an ancestor who is closing, and that have not heard of it yet. */
    private Set<UUID> readUnwanted() {
        Map<UUID, UUID> parents = new HashMap<>();
        for (Snapshot snapshot : locked.snapshots().values()) {
            ExecutionRow row = snapshot.execution();
            Lineage lineage = row.origin().lineage();
            if (lineage != null && !row.status().hasEnded() && row.agenda().closing() == null) {
                parents.put(row.id(), lineage.parentId());
            }
        }
        if (parents.isEmpty()) {
            return Set.of();
        }
        Set<UUID> closing = store.closingOrBelowOne(transaction, Set.copyOf(parents.values()));
        return Maps.filterValues(parents, closing::contains).keySet();
    }

    private Map<UUID, List<ItemRow>> readQueuedItems(Collection<Change> made) {
        List<BatchRules.Room> rooms = made.stream()
                .flatMap(change -> BatchRules.roomIn(change.after().execution()))
                .toList();
        return rooms.isEmpty() ? Map.of() : store.queuedItems(transaction, rooms);
    }

    private List<Stimulus> stimuliAt(List<Integer> positions) {
        return positions.stream().map(stimuli::get).collect(Collectors.toCollection(ArrayList::new));
    }

    private @Nullable UUID targetOf(Stimulus stimulus) {
        return stimulus instanceof Stimulus.Act act
                ? locked.owners().get(act.suspensionId())
                : ((Stimulus.OnExecution) stimulus).executionId();
    }
}
