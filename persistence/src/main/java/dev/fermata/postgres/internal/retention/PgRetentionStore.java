package dev.fermata.postgres.internal.retention;

import static dev.fermata.postgres.internal.row.RowMappers.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.CHILD_UNDO;
import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.ITEM;
import static dev.fermata.postgres.internal.schema.Tables.MAIL;
import static dev.fermata.postgres.internal.schema.Tables.NOTICE;
import static dev.fermata.postgres.internal.schema.Tables.OUTBOX;
import static dev.fermata.postgres.internal.schema.Tables.SIGNAL;
import static dev.fermata.postgres.internal.schema.Tables.SUBSTITUTION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.error.FermataException;
import dev.fermata.internal.store.RetentionStore;
import dev.fermata.postgres.internal.approval.EarlierApprovers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SelectJoinStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Retention's statements. An index on the time of ending would cost every execution an entry, so candidates come from
 * the primary key: an id begins with the time of the start, and what ended before the cutoff also started before it.
 */
public record PgRetentionStore(Database database) implements RetentionStore {
    /** "offset 0" keeps each a look-up by key. Notices have no such key, and are few. */
    private static final Field<Boolean> HAS_UNDELIVERED = DSL.field(
                    """
                    (exists (select from {1} where {2} and execution_id = {0} offset 0)
                        or exists (select from {3} where execution_id = {0} offset 0)
                        or {0} in (select execution_id from {4} union all select target_id from {4}))""", Boolean.class, EXECUTION.ID, OUTBOX, ExecutionTrees.IN_ANY_OUTBOX, MAIL, NOTICE)
            .as("has_undelivered");

    private static final Field<Boolean> HAS_CHILDREN = DSL.field(
                    "exists (select from {0} as child where child.parent_id = {1} offset 0)",
                    Boolean.class, EXECUTION, EXECUTION.ID)
            .as("has_children");

    @Override
    public Instant ago(Duration age) {
        return database.run(sql -> sql.fetchValue(database.clock())).minus(age);
    }

    @Override
    public IdRange roots(Instant cutoff, @Nullable UUID after, int limit) {
        UUID firstIdAtCutoff = new UUID(Math.max(0, cutoff.toEpochMilli()) << 16, 0);
        Field<Boolean> isCandidate = DSL.field(EXECUTION.PARENT_ID.isNull().and(EXECUTION.ENDED_AT.lt(cutoff)));
        return database.run(sql -> {
            // The limit also counts skipped rows, so the statement stays short however many executions are still live.
            var seen = sql.select(EXECUTION.ID, isCandidate)
                    .from(EXECUTION)
                    .where(EXECUTION.ID.lt(firstIdAtCutoff), after == null ? DSL.noCondition() : EXECUTION.ID.gt(after))
                    .orderBy(EXECUTION.ID)
                    .limit(DSL.inline(limit))
                    .fetch();
            List<UUID> candidates = seen.stream()
                    .filter(row -> Boolean.TRUE.equals(row.value2()))
                    .map(row -> row.value1())
                    .toList();
            return new IdRange(
                    purgeableAmong(sql, candidates, cutoff),
                    seen.size() < limit ? null : seen.get(limit - 1).value1());
        });
    }

    @Override
    public List<TreeMember> children(List<UUID> parents, Instant cutoff, @Nullable TreeMember after, int limit) {
        Condition later = after == null
                ? DSL.noCondition()
                : DSL.row(EXECUTION.PARENT_ID, EXECUTION.PARENT_PASS, EXECUTION.POSITION, EXECUTION.ID)
                        .gt(after.parentId(), after.pass(), after.position(), after.id());
        return database.atomically(sql -> selectMembers(byKeysOnly(sql))
                .where(isAnyOf(EXECUTION.PARENT_ID, parents), later)
                .orderBy(EXECUTION.PARENT_ID, EXECUTION.PARENT_PASS, EXECUTION.POSITION, EXECUTION.ID)
                .limit(DSL.inline(limit))
                .fetch(row -> toMember(row, cutoff)));
    }

    @Override
    public int delete(List<UUID> executions, Instant cutoff) {
        return database.inTransaction(transaction -> transaction.run(sql -> {
            List<UUID> locked = byKeysOnly(sql)
                    .select(EXECUTION.ID)
                    .from(EXECUTION)
                    .where(isAnyOf(EXECUTION.ID, executions))
                    .forUpdate()
                    .skipLocked()
                    .fetch(EXECUTION.ID);
            // A second statement, since only a new snapshot sees what the previous lock holders committed.
            List<UUID> ids = purgeableAmong(sql, locked, cutoff).stream()
                    .filter(member -> !member.hasChildren())
                    .map(TreeMember::id)
                    .toList();
            List<UUID> suspensions = new ArrayList<>();
            ExecutionTrees.deleteAudienceRows(transaction, ids, row -> suspensions.add(row.id()));
            EarlierApprovers.forgetApprovers(sql, suspensions);
            sql.deleteFrom(DECISION)
                    .where(isAnyOf(DECISION.SUSPENSION_ID, suspensions))
                    .execute();
            sql.deleteFrom(SUSPENSION)
                    .where(isAnyOf(SUSPENSION.ID, suspensions))
                    .execute();
            sql.deleteFrom(SIGNAL).where(isAnyOf(SIGNAL.EXECUTION_ID, ids)).execute();
            sql.deleteFrom(CHILD_UNDO)
                    .where(isAnyOf(CHILD_UNDO.EXECUTION_ID, ids))
                    .execute();
            sql.deleteFrom(ITEM).where(isAnyOf(ITEM.EXECUTION_ID, ids)).execute();
            sql.deleteFrom(HISTORY).where(isAnyOf(HISTORY.EXECUTION_ID, ids)).execute();
            return sql.deleteFrom(EXECUTION).where(isAnyOf(EXECUTION.ID, ids)).execute();
        }));
    }

    @Override
    public int deleteSubstitutions(Instant cutoff, int limit) {
        return database.run(sql -> sql.deleteFrom(SUBSTITUTION)
                .where(SUBSTITUTION.ID.eq(DSL.any(DSL.array(DSL.select(SUBSTITUTION.ID)
                        .from(SUBSTITUTION)
                        .where(DSL.coalesce(SUBSTITUTION.ENDED_AT, SUBSTITUTION.VALID_UNTIL)
                                .lt(cutoff))
                        .limit(DSL.inline(limit))
                        .forUpdate()
                        .skipLocked()))))
                .execute());
    }

    /** Forces index look-ups. A purge outdates the statistics, and a bad plan would scan a whole tree for each page. */
    private static DSLContext byKeysOnly(DSLContext sql) {
        sql.execute(PlannerSettings.BY_KEY);
        return sql;
    }

    private static List<TreeMember> purgeableAmong(DSLContext sql, List<UUID> ids, Instant cutoff) {
        return ids.isEmpty()
                ? List.of()
                : selectMembers(sql).where(isAnyOf(EXECUTION.ID, ids)).fetch(row -> toMember(row, cutoff)).stream()
                        .filter(TreeMember::isPurgeable)
                        .toList();
    }

    private static SelectJoinStep<Record> selectMembers(DSLContext sql) {
        return sql.select(ExecutionTrees.MEMBER_FIELDS)
                .select(EXECUTION.PARENT_ID, EXECUTION.PARENT_PASS, EXECUTION.POSITION, HAS_CHILDREN, HAS_UNDELIVERED)
                .from(EXECUTION);
    }

    private static TreeMember toMember(Record row, Instant cutoff) {
        Instant endedAt = row.get(EXECUTION.ENDED_AT);
        return new TreeMember(
                row.get(EXECUTION.ID),
                row.get(EXECUTION.PARENT_ID),
                requireNonNullElse(row.get(EXECUTION.PARENT_PASS), 0),
                requireNonNullElse(row.get(EXECUTION.POSITION), 0),
                row.get(HAS_CHILDREN),
                endedAt != null && endedAt.isBefore(cutoff) && !row.get(HAS_UNDELIVERED) && isFinished(row));
    }

    /** An unreadable pending cleanup may be from a newer release, and is left to that release's instances. */
    private static boolean isFinished(Record row) {
        try {
            return ExecutionTrees.Member.of(row).isFinished();
        } catch (FermataException unreadable) {
            return false;
        }
    }
}
