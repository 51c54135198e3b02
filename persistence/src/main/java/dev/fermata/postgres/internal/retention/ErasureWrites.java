package dev.fermata.postgres.internal.retention;

import static dev.fermata.postgres.internal.row.RowMappers.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.ITEM;
import static dev.fermata.postgres.internal.schema.Tables.MAIL;
import static dev.fermata.postgres.internal.schema.Tables.OUTBOX;
import static dev.fermata.postgres.internal.schema.Tables.SIGNAL;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.fermata.event.Event;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.event.data.EventData.ExecutionErased;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.Tombstone;
import dev.fermata.internal.retention.erasure.Redaction;
import dev.fermata.json.Json;
import dev.fermata.postgres.internal.approval.EarlierApprovers;
import dev.fermata.postgres.internal.event.PgOutboxStore;
import dev.fermata.postgres.internal.retention.ExecutionTrees.Member;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.Columns;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.KeyDigests;
import dev.fermata.postgres.internal.sql.Pipeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** One erasure's changes to the rows that executions own, table by table. The executions must be locked. */
final class ErasureWrites {
    private static final String EXECUTIONS = """
            update {0}
            set erased = true, erased_key = {4}, key = null, input_digest = null, initiator = null, trace_parent = null,
                state = {2}, cue = null, last_seq = last_seq + 1,
                error_message = case when error_message is not null then {3} end
            where id = any({1})""";

    private static final String EVENTS = """
            insert into {0} (execution_id, seq, at, type, actor, data)
            select id, seq, {4}, {5}, {6}, data from unnest({1}, {2}, {3}) as given (id, seq, data)""";

    private record SuspensionData(UUID id, boolean hasPeople, Ballot ballot) {}

    /** A decision, whose detail is the user it was made for, or an event, whose detail is its data. */
    private record Entry(
            UUID owner,
            int seq,
            @Nullable String actor,
            @Nullable String detail) {}

    private final Database transaction;
    private final String by;
    private final Instant now;
    private final Redaction redaction = new Redaction();

    ErasureWrites(Database transaction, String by) {
        this.transaction = transaction;
        this.by = by;
        this.now = transaction.run(sql -> sql.fetchValue(DSL.select(transaction.now())));
    }

    void erase(List<Member> members) {
        if (members.isEmpty()) {
            return;
        }
        List<UUID> ids = ExecutionTrees.idsOf(members);
        suspensions(ids);
        history(ids);
        BulkStatement<Member> cleanups = Columns.<Member>of(transaction, EXECUTION)
                .with(EXECUTION.ID, Member::id)
                .with(EXECUTION.AGENDA, member -> JsonBinding.write(Redaction.cleanup(member.cleanup())))
                .update();
        write(
                cleanups,
                members.stream()
                        .filter(member -> !member.cleanup().equals(PendingCleanup.EMPTY))
                        .toList());
        transaction.run(sql -> {
            sql.deleteFrom(SIGNAL).where(isAnyOf(SIGNAL.EXECUTION_ID, ids)).execute();
            sql.deleteFrom(ITEM).where(isAnyOf(ITEM.EXECUTION_ID, ids)).execute();
            sql.deleteFrom(MAIL).where(isAnyOf(MAIL.EXECUTION_ID, ids)).execute();
            sql.execute(
                    EXECUTIONS,
                    EXECUTION,
                    DSL.val(ids.toArray(UUID[]::new)),
                    DSL.val(Tombstone.of(now, by)),
                    DSL.val(Redaction.TEXT),
                    new KeyDigests(transaction).ofExecution());
            return record(sql, members, outbox(sql, ids));
        });
    }

    private void suspensions(List<UUID> executions) {
        List<SuspensionData> suspensions = new ArrayList<>();
        List<Entry> decisions = new ArrayList<>();
        ExecutionTrees.deleteAudienceRows(
                transaction,
                executions,
                row -> suspensions.add(new SuspensionData(
                        row.id(),
                        row.levelVoters().isPresent(),
                        row.levelVoters().map(redaction::ballot).orElse(Ballot.BLANK))));
        List<UUID> ids = suspensions.stream().map(SuspensionData::id).toList();
        transaction.run(sql -> EarlierApprovers.forgetApprovers(sql, ids));
        transaction.run(sql -> ExecutionTrees.forEach(
                sql.select(DECISION.SUSPENSION_ID, DECISION.SEQ, DECISION.ACTOR, DECISION.ON_BEHALF_OF)
                        .from(DECISION)
                        .where(isAnyOf(DECISION.SUSPENSION_ID, ids)),
                row -> decisions.add(new Entry(
                        row.value1(), row.value2(), redaction.alias(row.value3()), redaction.alias(row.value4())))));
        String people = JsonBinding.write(Redaction.PEOPLE);
        String policy = JsonBinding.write(Redaction.POLICY);
        write(
                Columns.<SuspensionData>of(transaction, SUSPENSION)
                        .with(SUSPENSION.ID, SuspensionData::id)
                        .with(SUSPENSION.INITIATOR, it -> null)
                        .with(SUSPENSION.TITLE, it -> Redaction.TEXT)
                        .with(SUSPENSION.PAYLOAD, it -> Json.NULL.toString())
                        .with(SUSPENSION.ORIGINAL_PAYLOAD, it -> null)
                        .with(SUSPENSION.ASK, it -> it.hasPeople ? people : null)
                        .with(SUSPENSION.POLICY, it -> policy)
                        .with(
                                SUSPENSION.BALLOT,
                                it -> it.ballot.equals(Ballot.BLANK) ? null : JsonBinding.write(it.ballot))
                        .with(SUSPENSION.INBOX_MARKS, it -> null)
                        .with(SUSPENSION.SWEEP_ERROR, it -> null)
                        .update(),
                suspensions);
        write(
                Columns.<Entry>of(transaction, DECISION)
                        .with(DECISION.SUSPENSION_ID, Entry::owner)
                        .with(DECISION.SEQ, Entry::seq)
                        .with(DECISION.ACTOR, Entry::actor)
                        .with(DECISION.ON_BEHALF_OF, Entry::detail)
                        .with(DECISION.COMMENT, it -> null)
                        .with(DECISION.ANSWERS, it -> null)
                        .with(DECISION.EDITS, it -> null)
                        .with(DECISION.PAYLOAD, it -> null)
                        .with(DECISION.TITLE, it -> null)
                        .updateBy(2),
                decisions);
    }

    private void history(List<UUID> executions) {
        List<Entry> changed = new ArrayList<>();
        transaction.run(sql -> ExecutionTrees.forEach(
                sql.selectFrom(HISTORY).where(isAnyOf(HISTORY.EXECUTION_ID, executions)), row -> {
                    String data = redaction.eventData(row.get(HISTORY.TYPE), row.get(HISTORY.DATA));
                    String actor = redaction.alias(row.get(HISTORY.ACTOR));
                    if (actor != null || !data.equals(row.get(HISTORY.DATA))) {
                        changed.add(new Entry(row.get(HISTORY.EXECUTION_ID), row.get(HISTORY.SEQ), actor, data));
                    }
                }));
        write(
                Columns.<Entry>of(transaction, HISTORY)
                        .with(HISTORY.EXECUTION_ID, Entry::owner)
                        .with(HISTORY.SEQ, Entry::seq)
                        .with(HISTORY.ACTOR, Entry::actor)
                        .with(HISTORY.DATA, Entry::detail)
                        .updateBy(2),
                changed);
    }

    /**
     * Undelivered events stay, and are read from the history as it now is. Returns an execution id for each outbound
     * message that was deleted.
     */
    private static Multiset<UUID> outbox(DSLContext sql, List<UUID> executions) {
        Condition theirs = ExecutionTrees.IN_ANY_OUTBOX.and(isAnyOf(OUTBOX.EXECUTION_ID, executions));
        sql.update(OUTBOX)
                .setNull(OUTBOX.ERROR)
                .where(theirs, OUTBOX.ERROR.isNotNull())
                .execute();
        return HashMultiset.create(sql.deleteFrom(OUTBOX)
                .where(theirs, OUTBOX.MESSAGE.isNotNull())
                .returningResult(OUTBOX.EXECUTION_ID)
                .fetch(OUTBOX.EXECUTION_ID));
    }

    private int record(DSLContext sql, List<Member> members, Multiset<UUID> unsent) {
        return sql.execute(
                PgOutboxStore.fanOut(transaction).formatted(EVENTS),
                HISTORY,
                DSL.val(members.stream().map(Member::id).toArray(UUID[]::new)),
                DSL.val(members.stream().map(member -> member.lastSeq() + 1).toArray(Integer[]::new)),
                DSL.val(members.stream()
                        .map(member -> new ExecutionErased(unsent.count(member.id())).json())
                        .toArray(String[]::new)),
                DSL.val(now),
                DSL.val(Event.EXECUTION_ERASED),
                DSL.val(by));
    }

    private <R> void write(BulkStatement<R> statement, List<R> rows) {
        transaction.jdbc(new Pipeline().add(statement, rows)::run);
    }
}
