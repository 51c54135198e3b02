package dev.fermata.internal.execution.write;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.fermata.internal.execution.transition.BatchRules;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Downtime;
import dev.fermata.internal.execution.transition.Effect;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.ItemRow;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.NodeOutcome;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.transition.SignalRow;
import dev.fermata.internal.execution.transition.Snapshot;
import dev.fermata.internal.execution.transition.Transition;
import dev.fermata.internal.store.BatchTooLargeException;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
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
 * Applies commands within one transaction: locks and reads their executions, and computes the changes. The caller
 * writes them. Only starts that may be duplicates are inserted here, to detect that.
 */
final class UnitOfWork {
    /** How the executions are locked and read. */
    enum Access {
        /** Skips locked executions, so that one open transaction delays no others. Fails if too large for memory. */
        BATCH,
        /** Like {@link #BATCH}, with no limit on size. */
        WHOLE_BATCH,
        /** Waits for locks. */
        ALONE
    }

    private final TransitionStore store;
    private final Transaction transaction;
    private final List<? extends Command> commands;
    private final boolean sentBefore;
    private final CommandResult[] results;
    private final List<Change> changes = new ArrayList<>();
    private final List<ExecutionRow> unwritten = new ArrayList<>();
    private final TransitionStore.Locked locked;
    private final Transition transition;

    private UnitOfWork(
            TransitionStore store,
            Transaction transaction,
            List<? extends Command> commands,
            boolean sentBefore,
            TransitionStore.Locked locked,
            Downtime downtime) {
        this.store = store;
        this.transaction = transaction;
        this.commands = commands;
        this.sentBefore = sentBefore;
        this.results = new CommandResult[commands.size()];
        this.locked = locked;
        this.transition = new Transition(locked.now(), Ids::next, downtime);
    }

    /** @param sentBefore whether an earlier transaction, whose reply was lost, may have committed the commands */
    static UnitOfWork apply(
            TransitionStore store,
            UptimeRecorder uptime,
            Transaction transaction,
            List<? extends Command> commands,
            boolean sentBefore,
            Access access) {
        Set<UUID> executions = new HashSet<>();
        Set<UUID> suspensions = new HashSet<>();
        for (Command command : commands) {
            Set<UUID> toLock = switch (command.target()) {
                case EXECUTION -> executions;
                case SUSPENSION -> suspensions;
                case NEW_EXECUTION -> null;
            };
            if (toLock != null) {
                toLock.add(command.targetId());
            }
        }
        TransitionStore.Locked locked;
        try {
            locked = store.lock(
                    transaction,
                    executions,
                    suspensions,
                    access == Access.ALONE ? TransitionStore.LockMode.WAIT : TransitionStore.LockMode.SKIP);
        } catch (BatchTooLargeException tooLarge) {
            if (access == Access.BATCH) {
                throw tooLarge;
            }
            locked = tooLarge.lockAnyway();
        }
        UnitOfWork unit =
                new UnitOfWork(store, transaction, commands, sentBefore, locked, uptime.downtime(transaction, locked));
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

    List<CommandResult> results() {
        return List.of(results);
    }

    private void startNew() {
        Map<Integer, Change> started = new LinkedHashMap<>();
        for (int i = 0; i < commands.size(); i++) {
            if (commands.get(i) instanceof Command.Start start) {
                Change change = transition.start(start);
                if (mayBeDuplicate(start)) {
                    started.put(i, change);
                } else {
                    add(change);
                    results[i] = new CommandResult(Reply.APPLIED, change.after());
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
        List<Origin> duplicates = started.values().stream()
                .filter(change -> !inserted.contains(change.executionId()))
                .map(change -> change.after().execution().origin())
                .toList();
        Map<UUID, ExecutionRow> existing =
                duplicates.isEmpty() ? Map.of() : store.duplicatesOf(transaction, duplicates);

        started.forEach((i, change) -> {
            ExecutionRow original = existing.get(change.executionId());
            if (inserted.contains(change.executionId())) {
                changes.add(change);
                results[i] = new CommandResult(Reply.APPLIED, change.after());
            } else if (original == null) {
                results[i] = CommandResult.BUSY;
            } else {
                Reply reply = Transition.startAgain((Command.Start) commands.get(i), original.origin());
                results[i] = new CommandResult(reply, new Snapshot(original, null, Map.of()));
            }
        });
    }

    /** A start without a key can only duplicate itself, after a lost commit reply. Not checking saves a round trip. */
    private boolean mayBeDuplicate(Command.Start start) {
        return start.origin().key() != null || sentBefore;
    }

    private void add(Change created) {
        unwritten.add(created.after().execution());
        changes.add(created);
    }

    private void changeExisting() {
        Map<UUID, List<Integer>> byExecution = new LinkedHashMap<>();
        for (int i = 0; i < commands.size(); i++) {
            if (commands.get(i).target() == Command.Target.NEW_EXECUTION) {
                continue;
            }
            UUID target = targetOf(commands.get(i));
            if (target != null && locked.snapshots().containsKey(target)) {
                byExecution.computeIfAbsent(target, id -> new ArrayList<>()).add(i);
            } else {
                results[i] =
                        target != null && locked.busy().contains(target) ? CommandResult.BUSY : CommandResult.NOT_FOUND;
            }
        }
        Map<UUID, List<SignalRow>> signals = readSignals();
        Set<UUID> abandoned = readAbandoned();
        Map<UUID, Change> computed = new LinkedHashMap<>();
        byExecution.forEach((id, positions) -> {
            Snapshot before =
                    requireNonNull(locked.snapshots().get(id)).withSignals(signals.getOrDefault(id, List.of()));
            computed.put(id, transition.apply(before, abandoned.contains(id), commandsAt(positions)));
        });
        // Only now is it known which batch nodes can start more items. Their transition is pure, so it runs again.
        readQueuedItems(computed.values()).forEach((id, items) -> {
            List<Command> all = commandsAt(requireNonNull(byExecution.get(id)));
            all.add(new Command.StartItems(id, items));
            computed.put(
                    id,
                    transition.apply(
                            requireNonNull(requireNonNull(computed.get(id)).before()), abandoned.contains(id), all));
        });
        computed.forEach((id, change) -> keep(change, requireNonNull(byExecution.get(id))));
    }

    private void keep(Change change, List<Integer> positions) {
        if (!change.after().equals(change.before()) || !change.effects().isEmpty()) {
            changes.add(change);
        }
        for (int n = 0; n < positions.size(); n++) {
            results[positions.get(n)] = new CommandResult(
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
        for (Command command : commands) {
            if (command instanceof Command.Signal signal) {
                executions.add(signal.executionId());
                keys.add(signal.key());
            } else if (command instanceof Command.Advance advance
                    && advance.outcome() instanceof NodeOutcome.AwaitSignal wait) {
                executions.add(advance.executionId());
                awaited.add(wait.signal());
            }
        }
        return executions.isEmpty() ? Map.of() : store.signals(transaction, executions, keys, awaited);
    }

    /** The live children that have a closing ancestor, and have not received its notice yet. */
    private Set<UUID> readAbandoned() {
        Map<UUID, UUID> parents = new HashMap<>();
        for (Snapshot snapshot : locked.snapshots().values()) {
            ExecutionRow row = snapshot.execution();
            Lineage lineage = row.origin().lineage();
            if (lineage != null && !row.status().hasEnded() && row.cleanup().closing() == null) {
                parents.put(row.id(), lineage.parentId());
            }
        }
        if (parents.isEmpty()) {
            return Set.of();
        }
        Set<UUID> closing = store.closingOrWithClosingAncestor(transaction, Set.copyOf(parents.values()));
        return Maps.filterValues(parents, closing::contains).keySet();
    }

    private Map<UUID, List<ItemRow>> readQueuedItems(Collection<Change> computed) {
        List<BatchRules.FreeSlots> freeSlots = computed.stream()
                .flatMap(change -> BatchRules.freeSlotsOf(change.after().execution()))
                .toList();
        return freeSlots.isEmpty() ? Map.of() : store.queuedItems(transaction, freeSlots);
    }

    private List<Command> commandsAt(List<Integer> positions) {
        return positions.stream().map(commands::get).collect(Collectors.toCollection(ArrayList::new));
    }

    private @Nullable UUID targetOf(Command command) {
        return switch (command.target()) {
            case NEW_EXECUTION, EXECUTION -> command.targetId();
            case SUSPENSION -> locked.owners().get(command.targetId());
        };
    }
}
