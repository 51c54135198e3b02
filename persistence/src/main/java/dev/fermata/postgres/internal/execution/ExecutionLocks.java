package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.row.RowMappers.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static dev.fermata.postgres.internal.schema.Tables.WORK;
import static dev.fermata.postgres.internal.sql.Selection.uuids;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Snapshot;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.execution.transition.WorkRow;
import dev.fermata.internal.store.BatchTooLargeException;
import dev.fermata.internal.store.TransitionStore.LockMode;
import dev.fermata.internal.store.TransitionStore.Locked;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Limits;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.row.RowSizes;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Pipeline;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import dev.fermata.postgres.internal.sql.Selection;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jooq.impl.DSL;

/**
 * Locks executions and reads what they own, in one or two round trips.
 *
 * <p>The order is always the execution, then its work row. Claims and heartbeats lock only work rows and skip what is
 * locked, so they can be waited for but never deadlock. What an execution owns is read in statements after the one
 * that locks it, because only those see what the lock's last holder committed.
 */
final class ExecutionLocks {
    /**
     * For one of the engine's own transactions. An insert cannot skip a key that an open transaction holds, so a batch
     * has a short lock timeout instead. The idle limit frees the locks of an instance that has frozen.
     */
    private static final String SETTINGS = PlannerSettings.BY_KEY + """
            , set_config('lock_timeout', '100ms', true), set_config('idle_in_transaction_session_timeout', '%s', true);
            """;

    private static final String EXECUTIONS =
            "%s where id = any(? || array(select execution_id from %s where id = any(?))) and " + RowSizes.OF_EXECUTION
                    + " <= ? for no key update";

    /** Returns a row with the time even if there is no work. */
    private static final String WORK_AND_CLOCK = """
            select execution_id, due_at, token, attempts, %s
            from (select) as always left join (select * from %s where execution_id = any(?) for update) as held on true""";

    /**
     * Pending suspensions without decisions. One without a ballot has none, so the decision table is not read for it.
     */
    private static final String PLAIN_SUSPENSIONS = """
            ;
            %1$s where id = any(?) and closed_at is null
              and (ballot is null or (select seq from %2$s where suspension_id = id limit 1) is null) and %3$s <= ?""";

    private record Held(List<ExecutionRow> executions, Owned owned) {}

    private record Owned(Instant now, Map<UUID, WorkRow> work, List<SuspensionRow> suspensions) {}

    private final String lockWaiting;
    private final String lockSkipping;
    private final String readWork;
    private final String readWorkAndSuspensions;

    ExecutionLocks(Database database) {

        lockWaiting = EXECUTIONS.formatted(RowMappers.EXECUTIONS.sql(database), database.nameOf(SUSPENSION));
        lockSkipping = SETTINGS.formatted(database.idleLimitMillis()) + lockWaiting + " skip locked";
        readWork = WORK_AND_CLOCK.formatted(database.clockCall(), database.nameOf(WORK));
        readWorkAndSuspensions = readWork
                + PLAIN_SUSPENSIONS.formatted(
                        RowMappers.SUSPENSIONS.sql(database), database.nameOf(DECISION), RowSizes.OF_PLAIN_SUSPENSION);
    }

    /**
     * A batch first reads only the rows that are within an equal share of its memory, which is usually all of them.
     *
     * @throws BatchTooLargeException if the others would not fit in with them
     */
    Locked take(Database transaction, Set<UUID> ids, Set<UUID> named, LockMode lockMode) {
        int count = ids.size() + named.size();
        if (count <= 1) {
            return take(transaction, ids, named, lockMode, Integer.MAX_VALUE);
        }
        int share = Limits.BATCH_BYTES / count;
        Locked small = take(transaction, ids, named, lockMode, share);
        if (isWhole(small, ids, named)) {
            return small;
        }
        LongSummaryStatistics sizes = sizesOf(transaction, ids, named);
        // In this case the missing rows are locked by others. Otherwise they are read again without the size limit.
        if (sizes.getMax() <= share && lockMode == LockMode.SKIP && hasAllSuspensions(small, named)) {
            return small;
        } else if (sizes.getSum() > Limits.BATCH_BYTES) {
            throw new BatchTooLargeException(() -> take(transaction, ids, named, lockMode, Integer.MAX_VALUE));
        }
        return take(transaction, ids, named, lockMode, Integer.MAX_VALUE);
    }

    private static boolean isWhole(Locked locked, Set<UUID> ids, Set<UUID> named) {
        return locked.snapshots().keySet().containsAll(ids)
                && locked.snapshots().keySet().containsAll(locked.owners().values())
                && hasAllSuspensions(locked, named);
    }

    private static boolean hasAllSuspensions(Locked locked, Set<UUID> named) {
        return locked.owners().keySet().containsAll(named)
                && locked.snapshots().values().stream().allMatch(ExecutionLocks::hasItsSuspension);
    }

    private static boolean hasItsSuspension(Snapshot snapshot) {
        return !isSuspended(snapshot.execution())
                || snapshot.suspensions().containsKey(snapshot.execution().suspensionId());
    }

    /** The sizes of the rows that a batch reads. */
    private static LongSummaryStatistics sizesOf(Database transaction, Set<UUID> ids, Set<UUID> named) {
        return transaction.run(sql -> {
            Set<UUID> executions = new HashSet<>(ids);
            executions.addAll(sql.fetchValues(
                    DSL.select(SUSPENSION.EXECUTION_ID).from(SUSPENSION).where(isAnyOf(SUSPENSION.ID, named))));
            Set<UUID> suspensions = new HashSet<>(named);
            LongSummaryStatistics sizes = new LongSummaryStatistics();
            sql.select(RowSizes.EXECUTION_BYTES, EXECUTION.STATUS, EXECUTION.SUSPENSION_ID)
                    .from(EXECUTION)
                    .where(isAnyOf(EXECUTION.ID, executions))
                    .fetch()
                    .forEach(row -> {
                        sizes.accept(row.value1());
                        if (row.value2().equals(EnumNames.of(ExecutionStatus.SUSPENDED))) {
                            suspensions.add(row.value3());
                        }
                    });
            sql.fetchValues(DSL.select(RowSizes.SUSPENSION_BYTES)
                            .from(SUSPENSION)
                            .where(isAnyOf(SUSPENSION.ID, suspensions)))
                    .forEach(sizes::accept);
            return sizes;
        });
    }

    /** Leaves out rows of more than {@code maxBytes}. */
    private Locked take(Database transaction, Set<UUID> ids, Set<UUID> named, LockMode lockMode, int maxBytes) {
        Held held = transaction.jdbc(connection -> lockAndRead(connection, ids, named, lockMode, maxBytes));
        List<ExecutionRow> rows = held.executions;
        Owned owned = held.owned;
        Set<UUID> locked = idsOf(rows);
        Set<UUID> wanted = withCurrent(named, rows);
        owned.suspensions.forEach(row -> wanted.remove(row.id()));

        Map<UUID, UUID> owners = new HashMap<>();
        Map<UUID, Map<UUID, SuspensionRow>> byExecution = new HashMap<>();
        for (SuspensionRow row : Iterables.concat(owned.suspensions, withDecisions(transaction, wanted, maxBytes))) {
            owners.put(row.id(), row.executionId());
            byExecution
                    .computeIfAbsent(row.executionId(), id -> new HashMap<>())
                    .put(row.id(), row);
        }
        Map<UUID, Snapshot> snapshots = new HashMap<>();
        for (ExecutionRow row : rows) {
            snapshots.put(
                    row.id(),
                    new Snapshot(row, owned.work.get(row.id()), byExecution.getOrDefault(row.id(), Map.of())));
        }
        Set<UUID> missing = Sets.difference(Sets.union(ids, byExecution.keySet()), locked);
        return new Locked(
                owned.now, snapshots, owners, lockMode == LockMode.SKIP ? existing(transaction, missing) : Set.of());
    }

    /**
     * Starts and decisions pass no execution id. A decision usually finds its execution waiting on the named
     * suspension, and so without a work row, so that suspension is read in the same round trip as the lock.
     */
    private Held lockAndRead(Connection connection, Set<UUID> ids, Set<UUID> named, LockMode lockMode, int maxBytes)
            throws SQLException {
        String lock = lockMode == LockMode.SKIP ? lockSkipping : lockWaiting;
        boolean readWithLock = ids.isEmpty();
        List<ExecutionRow> rows;
        try (PreparedStatement statement =
                Pipeline.prepare(connection, readWithLock ? lock + ";\n" + reading(named, lockMode) : lock)) {
            statement.setArray(1, uuids(connection, ids));
            statement.setArray(2, uuids(connection, named));
            statement.setInt(3, maxBytes);
            if (readWithLock) {
                bindReading(statement, 4, Set.of(), named, maxBytes);
            }
            statement.execute();
            if (lockMode == LockMode.SKIP) {
                statement.getMoreResults();
            }
            rows = RowMappers.EXECUTIONS.read(statement.getResultSet(), RowMappers::execution);
            if (readWithLock && rows.stream().allMatch(row -> isSuspended(row) && named.contains(row.suspensionId()))) {
                statement.getMoreResults();
                return new Held(rows, owned(statement));
            }
        }
        Set<UUID> wanted = withCurrent(named, rows);
        try (PreparedStatement statement = Pipeline.prepare(connection, reading(wanted, lockMode))) {
            bindReading(statement, 1, idsOf(rows), wanted, maxBytes);
            statement.execute();
            return new Held(rows, owned(statement));
        }
    }

    /** The server keeps a plan for each text, and a batch must not inherit one that was made without its settings. */
    private String reading(Set<UUID> suspensions, LockMode lockMode) {
        return (lockMode == LockMode.SKIP ? "" : "/* alone */ ")
                + (suspensions.isEmpty() ? readWork : readWorkAndSuspensions);
    }

    private static void bindReading(
            PreparedStatement statement, int from, Set<UUID> executions, Set<UUID> suspensions, int maxBytes)
            throws SQLException {
        statement.setArray(from, uuids(statement.getConnection(), executions));
        if (!suspensions.isEmpty()) {
            statement.setArray(from + 1, uuids(statement.getConnection(), suspensions));
            statement.setInt(from + 2, maxBytes);
        }
    }

    private static Owned owned(PreparedStatement statement) throws SQLException {
        Map<UUID, WorkRow> work = new HashMap<>();
        Instant now = Instant.MIN;
        try (ResultSet rows = statement.getResultSet()) {
            while (rows.next()) {
                now = Comparators.max(now, requireNonNull(Selection.instant(rows, 5)));
                Instant dueAt = Selection.instant(rows, 2);
                if (dueAt != null) {
                    work.put(
                            rows.getObject(1, UUID.class),
                            new WorkRow(dueAt, rows.getObject(3, UUID.class), rows.getInt(4)));
                }
            }
        }
        return new Owned(
                now,
                work,
                statement.getMoreResults()
                        ? RowMappers.SUSPENSIONS.read(
                                statement.getResultSet(), row -> RowMappers.suspension(row, List.of()))
                        : List.of());
    }

    private static Set<UUID> idsOf(List<ExecutionRow> rows) {
        return rows.stream().map(ExecutionRow::id).collect(toSet());
    }

    /** The named suspensions, and those that the executions are waiting on. */
    private static Set<UUID> withCurrent(Set<UUID> named, List<ExecutionRow> rows) {
        Set<UUID> wanted = new HashSet<>(named);
        rows.stream().filter(ExecutionLocks::isSuspended).forEach(row -> wanted.add(row.suspensionId()));
        return wanted;
    }

    private static boolean isSuspended(ExecutionRow row) {
        return row.status() == ExecutionStatus.SUSPENDED;
    }

    private static List<SuspensionRow> withDecisions(Database transaction, Set<UUID> ids, int maxBytes) {
        return ids.isEmpty()
                ? List.of()
                : transaction.run(sql -> sql.select(RowMappers.SUSPENSION_FIELDS)
                        .from(SUSPENSION)
                        .where(isAnyOf(SUSPENSION.ID, ids), RowSizes.SUSPENSION_BYTES.le((long) maxBytes))
                        .fetch(RowMappers::suspension));
    }

    private static Set<UUID> existing(Database transaction, Set<UUID> ids) {
        return ids.isEmpty()
                ? Set.of()
                : transaction.run(sql -> sql.select(EXECUTION.ID)
                        .from(EXECUTION)
                        .where(isAnyOf(EXECUTION.ID, ids))
                        .fetchSet(EXECUTION.ID));
    }
}
