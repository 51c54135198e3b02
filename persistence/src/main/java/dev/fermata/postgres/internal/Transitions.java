package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static java.util.stream.Collectors.toSet;

import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.transition.BatchRules;
import dev.fermata.internal.transition.Change;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.ItemRow;
import dev.fermata.internal.transition.Origin;
import dev.fermata.internal.transition.SignalRow;
import dev.fermata.internal.transition.SuspensionRow;
import dev.fermata.postgres.internal.sql.Database;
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
final class Transitions implements TransitionStore {
    private static final Field<UUID> REFUSED = DSL.field(DSL.name("refused"), UUID.class);

    private final Database database;
    private final Locks locks;
    private final Writes writes;

    Transitions(Database database) {
        this.database = database;
        this.locks = new Locks(database);
        this.writes = new Writes(database);
    }

    @Override
    public Locked lock(Transaction transaction, Set<UUID> executions, Set<UUID> suspensions, Locking locking) {
        return locks.take(database.within(transaction), executions, suspensions, locking);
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
    public boolean mayHaveAsked(UUID executionId, String node) {
        return database.run(sql -> Precedents.mayHaveAsked(sql, executionId, node));
    }

    @Override
    public boolean mayBeVoid(SuspensionRow approval) {
        return database.run(sql -> Precedents.mayBeVoid(sql, approval));
    }

    @Override
    public Set<UUID> insert(Transaction transaction, List<ExecutionRow> executions) {
        return database.within(transaction).jdbc(writes.ofNew(executions)::run).stream()
                .map(UUID::fromString)
                .collect(toSet());
    }

    @Override
    public Map<UUID, ExecutionRow> rivalsOf(Transaction transaction, List<Origin> origins) {
        // Not one condition with "or", which a batch's settings would turn into a scan of every key.
        return database.within(transaction)
                .run(sql -> origins.stream()
                        .<Select<Record>>map(origin -> sql.select(EXECUTION.fields())
                                .select(DSL.val(origin.id()).as(REFUSED))
                                .from(EXECUTION)
                                .where(rivals(origin)))
                        .reduce(Select::unionAll)
                        .orElseThrow()
                        .fetchMap(row -> row.get(REFUSED), Rows::execution));
    }

    @Override
    public Set<String> write(Transaction transaction, List<ExecutionRow> fresh, List<Change> changes) {
        return Set.copyOf(database.within(transaction).jdbc(writes.of(fresh, changes)::run));
    }

    @Override
    public Set<String> writeAndCommit(Transaction transaction, List<ExecutionRow> fresh, List<Change> changes) {
        return Set.copyOf(
                database.within(transaction).jdbc(writes.of(fresh, changes).thenCommit()::run));
    }

    private Condition rivals(Origin origin) {
        return origin.key() == null
                ? EXECUTION.ID.eq(origin.id())
                : new Keys(database)
                        .takenBy(origin.tenant(), origin.key())
                        .and(EXECUTION.WORKFLOW.eq(origin.definition().workflow()));
    }
}
