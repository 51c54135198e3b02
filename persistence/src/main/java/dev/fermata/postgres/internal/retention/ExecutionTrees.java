package dev.fermata.postgres.internal.retention;

import static dev.fermata.postgres.internal.row.RowMappers.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.AUDIENCE;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.OUTBOX;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;

import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.execution.transition.ChildGroup;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.Columns;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Pipeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jooq.Condition;
import org.jooq.Cursor;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.ResultQuery;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Operations on a tree of executions that erasure and retention share. */
final class ExecutionTrees {
    /** How many executions one statement handles. */
    static final int CHUNK = 500;

    static final List<Field<?>> MEMBER_FIELDS =
            List.of(EXECUTION.ID, EXECUTION.ENDED_AT, EXECUTION.AGENDA, EXECUTION.LAST_SEQ);

    /**
     * Lets a look-up by execution use the outbox's primary key, which begins with the subscription. It finds the names
     * by a loose index scan, since those of outbound messages are in no other table.
     */
    static final Condition IN_ANY_OUTBOX = DSL.condition("""
            subscription = any(array(
                with recursive named (name) as (
                    select min(subscription) from {0}
                    union all
                    select (select min(subscription) from {0} where subscription > name) from named where name is not null)
                select name from named))""", OUTBOX);

    /** A row can be a few mebibytes. */
    private static final int FETCH_SIZE = 16;

    /** An execution without its state, which may be large. */
    record Member(UUID id, @Nullable Instant endedAt, PendingCleanup cleanup, int lastSeq) {
        static Member of(Record row) {
            return new Member(
                    row.get(EXECUTION.ID),
                    row.get(EXECUTION.ENDED_AT),
                    RowMappers.pendingCleanup(row.get(EXECUTION.AGENDA)),
                    row.get(EXECUTION.LAST_SEQ));
        }

        /** An execution that has ended has work again while a batch's failed items are being retried. */
        boolean isFinished() {
            return endedAt != null
                    && cleanup.childGroups().values().stream()
                            .map(ChildGroup::counts)
                            .allMatch(left -> left.queued() + left.running() + left.suspended() + left.stalled() == 0);
        }
    }

    private record AudienceKey(String tenant, String principal, String status, Instant expiresAt, UUID suspension) {}

    private ExecutionTrees() {}

    static List<Member> lock(DSLContext sql, Condition which) {
        return locking(sql, which).fetch(Member::of);
    }

    /**
     * Locks these executions and their descendants, and passes them to the visitor in chunks until it returns false. It
     * works from the top down, since a locked parent starts no more children.
     *
     * @return whether the visitor accepted every chunk
     */
    static boolean descend(DSLContext sql, Condition top, Predicate<List<Member>> visitor) {
        try (Cursor<Record> rows = locking(sql, top).fetchSize(CHUNK).fetchLazy()) {
            while (rows.hasNext()) {
                List<Member> chunk = rows.fetchNext(CHUNK).map(Member::of);
                if (!visitor.test(chunk) || !descend(sql, isAnyOf(EXECUTION.PARENT_ID, idsOf(chunk)), visitor)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static ResultQuery<Record> locking(DSLContext sql, Condition which) {
        return sql.select(MEMBER_FIELDS)
                .from(EXECUTION)
                .where(which)
                .orderBy(EXECUTION.ID)
                .forUpdate();
    }

    static List<UUID> idsOf(Collection<Member> members) {
        return members.stream().map(Member::id).toList();
    }

    /**
     * Deletes the audience rows of the executions' suspensions, and passes each suspension to the visitor. No index
     * leads from a suspension to its audience rows, so their keys are computed as they were when the rows were written.
     */
    static void deleteAudienceRows(Database transaction, List<UUID> executions, Consumer<SuspensionRow> visitor) {
        List<AudienceKey> keys = new ArrayList<>();
        transaction.run(sql -> forEach(
                sql.select(RowMappers.SUSPENSION_FIELDS)
                        .from(SUSPENSION)
                        .where(isAnyOf(SUSPENSION.EXECUTION_ID, executions)),
                stored -> {
                    SuspensionRow row = RowMappers.suspension(stored);
                    String status = EnumNames.of(row.state().status());
                    for (String principal :
                            Audience.principals(row.levelVoters().orElse(null), row.readers())) {
                        keys.add(new AudienceKey(
                                stored.get(SUSPENSION.TENANT), principal, status, row.expiresAt(), row.id()));
                    }
                    visitor.accept(row);
                }));
        BulkStatement<AudienceKey> delete = Columns.<AudienceKey>of(transaction, AUDIENCE)
                .with(AUDIENCE.TENANT, AudienceKey::tenant)
                .with(AUDIENCE.PRINCIPAL, AudienceKey::principal)
                .with(AUDIENCE.STATUS, AudienceKey::status)
                .with(AUDIENCE.EXPIRES_AT, AudienceKey::expiresAt)
                .with(AUDIENCE.SUSPENSION_ID, AudienceKey::suspension)
                .delete();
        transaction.jdbc(new Pipeline().add(delete, keys)::run);
    }

    /** Reads a few rows at a time, and returns how many there were. */
    static <R extends Record> int forEach(ResultQuery<R> query, Consumer<R> visitor) {
        int count = 0;
        try (Cursor<R> rows = query.fetchSize(FETCH_SIZE).fetchLazy()) {
            for (R row : rows) {
                visitor.accept(row);
                count++;
            }
        }
        return count;
    }
}
