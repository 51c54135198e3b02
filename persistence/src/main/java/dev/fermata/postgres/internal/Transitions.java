package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.Rows.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static dev.fermata.postgres.internal.schema.Tables.WORK;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.transition.BatchRules;
import dev.fermata.internal.transition.Change;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.ItemRow;
import dev.fermata.internal.transition.Origin;
import dev.fermata.internal.transition.SignalRow;
import dev.fermata.internal.transition.Snapshot;
import dev.fermata.internal.transition.SuspensionRow;
import dev.fermata.internal.transition.WorkRow;
import dev.fermata.postgres.internal.sql.Database;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Locks and reads for the write path.
 *
 * <p>The order is always the execution, then its work row. Claims and heartbeats lock only work rows and skip what is
 * locked, so they can be waited for but never deadlock. What an execution owns is read in statements after the one
 * that locks it, because only those see what the lock's last holder committed.
 */
final class Transitions implements TransitionStore {
    /**
     * For one of the engine's own transactions. An insert cannot skip a key that an open transaction holds, so a batch
     * gives up on it quickly instead. And every statement here looks rows up by key: a plan that was made while a table
     * was nearly empty would otherwise go on scanning it when it is large. The idle limit frees the locks of a node that
     * has frozen.
     */
    private static final String SETTINGS = """
            select set_config('lock_timeout', '100ms', true), set_config('plan_cache_mode', 'force_generic_plan', true),
                set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
                set_config('jit', 'off', true), set_config('idle_in_transaction_session_timeout', ?, true)""";

    private final Database database;
    private final Writes writes;

    Transitions(Database database) {
        this.database = database;
        this.writes = new Writes(database);
    }

    @Override
    public Locked lock(Transaction transaction, Set<UUID> executions, Set<UUID> suspensions, Locking locking) {
        return database.within(transaction).run(sql -> {
            if (locking == Locking.SKIP) {
                sql.execute(SETTINGS, String.valueOf(database.idleLimitMillis()));
            }
            List<ExecutionRow> rows = lockExecutions(sql, executions, suspensions, locking);
            Set<UUID> locked = rows.stream().map(ExecutionRow::id).collect(toSet());
            Map<UUID, WorkRow> work = new HashMap<>();
            Instant now = lockWorkAndReadClock(sql, locked, work);
            List<SuspensionRow> owned = readSuspensions(sql, rows, suspensions);

            Map<UUID, Map<UUID, SuspensionRow>> byExecution = owned.stream()
                    .collect(groupingBy(SuspensionRow::executionId, toMap(SuspensionRow::id, row -> row)));
            Map<UUID, Snapshot> snapshots = new HashMap<>();
            for (ExecutionRow row : rows) {
                snapshots.put(
                        row.id(), new Snapshot(row, work.get(row.id()), byExecution.getOrDefault(row.id(), Map.of())));
            }
            Set<UUID> missing = Sets.difference(Sets.union(executions, byExecution.keySet()), locked);
            return new Locked(
                    now,
                    snapshots,
                    owned.stream().collect(toMap(SuspensionRow::id, SuspensionRow::executionId)),
                    locking == Locking.SKIP ? existing(sql, missing) : Set.of());
        });
    }

    @Override
    public Map<UUID, List<SignalRow>> signals(
            Transaction transaction, Set<UUID> executions, Set<String> keys, Set<String> awaited) {
        return database.within(transaction).run(sql -> Belongings.signals(sql, executions, keys, awaited));
    }

    @Override
    public Map<UUID, List<ItemRow>> queuedItems(Transaction transaction, List<BatchRules.Room> rooms) {
        return database.within(transaction).run(sql -> Belongings.queuedItems(sql, rooms));
    }

    @Override
    public Set<UUID> closingOrBelowOne(Transaction transaction, Set<UUID> executions) {
        return database.within(transaction).run(sql -> Ancestors.closingOrBelowOne(sql, executions));
    }

    @Override
    public Set<UUID> insert(Transaction transaction, List<ExecutionRow> executions) {
        return database.within(transaction).jdbc(writes.ofNew(executions)::run).stream()
                .map(UUID::fromString)
                .collect(toSet());
    }

    @Override
    public Map<UUID, ExecutionRow> rivalsOf(Transaction transaction, List<Origin> origins) {
        List<ExecutionRow> found = database.within(transaction)
                .run(sql -> sql.selectFrom(EXECUTION)
                        .where(DSL.or(origins.stream().map(Transitions::rivals).toList()))
                        .fetch(Rows::execution));
        Map<UUID, ExecutionRow> rivals = new HashMap<>();
        for (Origin origin : origins) {
            found.stream()
                    .filter(row -> row.id().equals(origin.id()) || origin.hasKeyOf(row.origin()))
                    .findFirst()
                    .ifPresent(row -> rivals.put(origin.id(), row));
        }
        return rivals;
    }

    @Override
    public Set<String> write(Transaction transaction, List<Change> changes) {
        return Set.copyOf(database.within(transaction).jdbc(writes.of(changes)::run));
    }

    private static List<ExecutionRow> lockExecutions(
            DSLContext sql, Set<UUID> executions, Set<UUID> suspensions, Locking locking) {
        if (executions.isEmpty() && suspensions.isEmpty()) {
            return List.of();
        }
        Condition wanted = DSL.condition(
                "{0} = any({1} || array({2}))",
                EXECUTION.ID,
                DSL.val(executions.toArray(UUID[]::new)),
                DSL.select(SUSPENSION.EXECUTION_ID).from(SUSPENSION).where(isAnyOf(SUSPENSION.ID, suspensions)));
        var locks = sql.selectFrom(EXECUTION).where(wanted).forNoKeyUpdate();
        return (locking == Locking.SKIP ? locks.skipLocked() : locks).fetch(Rows::execution);
    }

    /** One statement, which has a row for the clock even if there is no work. */
    private Instant lockWorkAndReadClock(DSLContext sql, Set<UUID> executions, Map<UUID, WorkRow> into) {
        Table<?> held = DSL.selectFrom(WORK)
                .where(isAnyOf(WORK.EXECUTION_ID, executions))
                .forUpdate()
                .asTable("held");
        Field<Instant> clock = database.clock().as("now");
        Instant now = Instant.MIN;
        for (Record row : sql.select(clock)
                .select(held.fields())
                .from(DSL.selectOne().asTable("always"))
                .leftJoin(held)
                .on(DSL.trueCondition())) {
            now = Collections.max(List.of(now, row.get(clock)));
            UUID execution = row.get(held.field(WORK.EXECUTION_ID));
            if (execution != null) {
                into.put(
                        execution,
                        new WorkRow(
                                row.get(held.field(WORK.DUE_AT)),
                                row.get(held.field(WORK.TOKEN)),
                                row.get(held.field(WORK.ATTEMPTS))));
            }
        }
        return now;
    }

    private static List<SuspensionRow> readSuspensions(DSLContext sql, List<ExecutionRow> executions, Set<UUID> named) {
        Set<UUID> wanted = new HashSet<>(named);
        executions.stream()
                .filter(execution -> execution.status() == ExecutionStatus.SUSPENDED)
                .forEach(execution -> wanted.add(execution.suspensionId()));
        return wanted.isEmpty()
                ? List.of()
                : sql.select(Rows.SUSPENSION_FIELDS)
                        .from(SUSPENSION)
                        .where(isAnyOf(SUSPENSION.ID, wanted))
                        .fetch(Rows::suspension);
    }

    private static Set<UUID> existing(DSLContext sql, Set<UUID> ids) {
        return ids.isEmpty()
                ? Set.of()
                : sql.select(EXECUTION.ID)
                        .from(EXECUTION)
                        .where(isAnyOf(EXECUTION.ID, ids))
                        .fetchSet(EXECUTION.ID);
    }

    private static Condition rivals(Origin origin) {
        return origin.key() == null
                ? EXECUTION.ID.eq(origin.id())
                : EXECUTION
                        .TENANT
                        .eq(origin.tenant())
                        .and(EXECUTION.KEY.eq(origin.key()))
                        .and(EXECUTION.WORKFLOW.eq(origin.definition().workflow()));
    }
}
