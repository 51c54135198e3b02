package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static java.util.stream.Collectors.toSet;

import dev.fermata.internal.execution.transition.BatchRules;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.ItemRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.SignalRow;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.postgres.internal.approval.EarlierApprovers;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.KeyDigests;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** The reads and writes of the write path. */
public final class PgTransitionStore implements TransitionStore {
    private static final Field<UUID> REFUSED = DSL.field(DSL.name("refused"), UUID.class);

    private final Database database;
    private final ExecutionLocks locks;
    private final ChangeWrites writes;

    public PgTransitionStore(Database database) {
        this.database = database;
        this.locks = new ExecutionLocks(database);
        this.writes = new ChangeWrites(database);
    }

    @Override
    public Locked lock(Transaction transaction, Set<UUID> executions, Set<UUID> suspensions, LockMode lockMode) {
        return locks.take(database.within(transaction), executions, suspensions, lockMode);
    }

    @Override
    public Map<UUID, List<SignalRow>> signals(
            Transaction transaction, Set<UUID> executions, Set<String> keys, Set<String> awaited) {
        return database.within(transaction).run(sql -> SignalAndItemReads.signals(sql, executions, keys, awaited));
    }

    @Override
    public Map<UUID, List<ItemRow>> queuedItems(Transaction transaction, List<BatchRules.FreeSlots> freeSlots) {
        return database.within(transaction).run(sql -> SignalAndItemReads.queuedItems(sql, freeSlots));
    }

    @Override
    public Set<UUID> closingOrWithClosingAncestor(Transaction transaction, Set<UUID> executions) {
        return database.within(transaction).run(sql -> Ancestors.closingOrWithClosingAncestor(sql, executions));
    }

    @Override
    public boolean mayHaveAsked(UUID executionId, String node) {
        return database.run(sql -> EarlierApprovers.mayHaveAsked(sql, executionId, node));
    }

    @Override
    public boolean mayBeVoid(SuspensionRow approval) {
        return database.run(sql -> EarlierApprovers.mayBeVoid(sql, approval));
    }

    @Override
    public Set<UUID> insert(Transaction transaction, List<ExecutionRow> executions) {
        return database.within(transaction).jdbc(writes.ofNew(executions)::run).stream()
                .map(UUID::fromString)
                .collect(toSet());
    }

    @Override
    public Map<UUID, ExecutionRow> duplicatesOf(Transaction transaction, List<Origin> origins) {
        // Not one condition with "or", which a batch's settings would turn into a scan of every key.
        return database.within(transaction)
                .run(sql -> origins.stream()
                        .<Select<Record>>map(origin -> sql.select(EXECUTION.fields())
                                .select(DSL.val(origin.id()).as(REFUSED))
                                .from(EXECUTION)
                                .where(sameIdOrKey(origin)))
                        .reduce(Select::unionAll)
                        .orElseThrow()
                        .fetchMap(row -> row.get(REFUSED), RowMappers::execution));
    }

    @Override
    public Set<String> write(Transaction transaction, List<ExecutionRow> created, List<Change> changes) {
        return Set.copyOf(database.within(transaction).jdbc(writes.of(created, changes)::run));
    }

    @Override
    public Set<String> writeAndCommit(Transaction transaction, List<ExecutionRow> created, List<Change> changes) {
        return Set.copyOf(
                database.within(transaction).jdbc(writes.of(created, changes).thenCommit()::run));
    }

    private Condition sameIdOrKey(Origin origin) {
        return origin.key() == null
                ? EXECUTION.ID.eq(origin.id())
                : new KeyDigests(database)
                        .takenBy(origin.tenant(), origin.key())
                        .and(EXECUTION.WORKFLOW.eq(origin.definition().workflow()));
    }
}
