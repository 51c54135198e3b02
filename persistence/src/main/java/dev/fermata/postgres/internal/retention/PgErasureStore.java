package dev.fermata.postgres.internal.retention;

import static dev.fermata.postgres.internal.row.RowMappers.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.ITEM;
import static dev.fermata.postgres.internal.schema.Tables.TRACKED_MESSAGE;

import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.retention.erasure.Redaction;
import dev.fermata.internal.store.ErasureStore;
import dev.fermata.postgres.internal.api.PgQueryStore;
import dev.fermata.postgres.internal.retention.ExecutionTrees.Member;
import dev.fermata.postgres.internal.sql.Database;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Erases a tree in one transaction, so that it is never reported as erased while part of it is not. It locks only
 * executions that have ended, so a large tree blocks no work.
 */
public record PgErasureStore(Database database) implements ErasureStore {
    /**
     * Erases the tree's tracked messages. A duplicate names no execution, so it is matched by its body. A message that
     * a destination refused has its event's id, which begins with the execution's id and a colon; it is also discarded.
     * "offset 0" keeps each subquery a look-up by key.
     */
    private static final String MESSAGES = """
            with recursive members (id) as (
                select unnest({3})
                union all
                select child.id from members, lateral (select id from {1} where parent_id = members.id offset 0) as child),
            linked as materialized (
                select message.* from members, lateral (
                    select id, tenant, source, sha256(body) as digest from {0}
                    where execution_id = members.id offset 0) as message
                where tenant = {2}),
            to_erase as materialized (
                select id from linked
                union select copy.id from (select distinct source, digest from linked) as original, lateral (
                    select id from {0}
                    where status = 'duplicate' and sha256(body) = digest and tenant = {2} and source = original.source
                    offset 0) as copy
                where digest <> sha256(convert_to({4}, 'UTF8'))
                union select refused.id from members, lateral (
                    select id, source from {0}
                    where tenant = {2} and message_id > members.id || ':' and message_id < members.id || ';'
                    offset 0) as refused
                where source like 'to %')
            update {0}
            set body = convert_to({4}, 'UTF8'), attributes = {5}, message_group = null, error = null, token = null,
                due_at = null, status = case when ended_at is null then 'discarded' else status end,
                ended_at = coalesce(ended_at, {6}), purge_at = coalesce(purge_at, {6} + retention)
            where id = any(array(select id from to_erase))""";

    @Override
    public Optional<ExecutionRow> erase(ExecutionRow execution, String by) {
        return database.inTransaction(transaction -> erase(transaction, execution, by));
    }

    @Override
    public boolean lockUnlessErased(UUID executionId) {
        return database.run(sql -> sql.select(EXECUTION.ID)
                .from(EXECUTION)
                .where(EXECUTION.ID.eq(executionId), EXECUTION.ERASED.isFalse())
                .forKeyShare()
                .fetch()
                .isNotEmpty());
    }

    private static Optional<ExecutionRow> erase(Database transaction, ExecutionRow execution, String by) {
        return transaction.run(sql -> {
            Lineage lineage = execution.origin().lineage();
            List<Member> parent =
                    lineage == null ? List.of() : ExecutionTrees.lock(sql, EXECUTION.ID.eq(lineage.parentId()));
            Condition top = attemptsAt(execution);
            List<Member> attempts = areFinished(parent) ? ExecutionTrees.lock(sql, top) : List.of();
            if (attempts.isEmpty() || !ExecutionTrees.descend(sql, top, PgErasureStore::areFinished)) {
                return Optional.empty();
            }
            ErasureWrites writes = new ErasureWrites(transaction, by);
            ExecutionTrees.descend(sql, top, chunk -> {
                writes.erase(notYetErased(sql, chunk));
                return true;
            });
            if (lineage != null) {
                parent.forEach(batch -> dropItem(sql, batch, lineage));
            }
            String tenant = execution.origin().tenant();
            sql.execute(
                    MESSAGES,
                    TRACKED_MESSAGE,
                    EXECUTION,
                    DSL.val(tenant),
                    DSL.val(ExecutionTrees.idsOf(attempts).toArray(UUID[]::new)),
                    DSL.val(Redaction.TEXT),
                    DSL.val("{}"),
                    transaction.now());
            return new PgQueryStore(transaction).execution(tenant, execution.id());
        });
    }

    /** A batch's item that was retried has several executions, which all began with the same state. */
    private static Condition attemptsAt(ExecutionRow execution) {
        Lineage lineage = execution.origin().lineage();
        return lineage == null
                ? EXECUTION.ID.eq(execution.id())
                : DSL.and(
                        EXECUTION.PARENT_ID.eq(lineage.parentId()),
                        EXECUTION.PARENT_PASS.eq(lineage.pass()),
                        EXECUTION.POSITION.eq(lineage.position()));
    }

    private static boolean areFinished(List<Member> members) {
        return members.stream().allMatch(Member::isFinished);
    }

    private static List<Member> notYetErased(DSLContext sql, List<Member> members) {
        Set<UUID> erased = sql.select(EXECUTION.ID)
                .from(EXECUTION)
                .where(isAnyOf(EXECUTION.ID, ExecutionTrees.idsOf(members)), EXECUTION.ERASED.isTrue())
                .fetchSet(EXECUTION.ID);
        return members.stream().filter(member -> !erased.contains(member.id())).toList();
    }

    /** A batch keeps the initial state of a failed item, to retry it. */
    private static void dropItem(DSLContext sql, Member batch, Lineage lineage) {
        int dropped = sql.deleteFrom(ITEM)
                .where(
                        ITEM.EXECUTION_ID.eq(batch.id()),
                        ITEM.PASS.eq(lineage.pass()),
                        ITEM.POSITION.eq(lineage.position()))
                .execute();
        if (dropped > 0) {
            sql.update(EXECUTION)
                    .set(EXECUTION.AGENDA, JsonBinding.write(Redaction.withoutFailed(lineage, batch.cleanup())))
                    .where(EXECUTION.ID.eq(batch.id()))
                    .execute();
        }
    }
}
