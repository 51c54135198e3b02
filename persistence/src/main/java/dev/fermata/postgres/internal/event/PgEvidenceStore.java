package dev.fermata.postgres.internal.event;

import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;

import com.google.common.base.Splitter;
import dev.fermata.event.Event;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.EvidenceStore;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Paging;
import dev.fermata.workflow.Child;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Reads for exports. Their cursors never leave the engine. */
public record PgEvidenceStore(Database database) implements EvidenceStore {
    /** The field that {@code SuspensionCreated} and {@code SuspensionReassigned} share. */
    private record Asked(Assignees ask) {}

    private static final Field<String> SEEN = DSL.coalesce(
                    DECISION.PAYLOAD, SUSPENSION.ORIGINAL_PAYLOAD, SUSPENSION.PAYLOAD)
            .as("payload_seen");

    /** The data of the last event that set the voters before the decision's own event. A timeout has no such event, and
     * comes last. Only a suspension that has had actions can have had other voters.
     */
    private static final Field<String> ASKED = DSL.field(
                    """
                    case when {0} > 0 then (
                        select data from {1} as said
                        where said.execution_id = {2} and said.suspension_id = {3} and said.type in ({5}, {6})
                            and said.seq < coalesce((
                                select own.seq from {1} as own
                                where own.execution_id = {2} and own.suspension_id = {3} and own.type = {7}
                                order by own.seq offset {4} - 1 limit 1), 2147483647)
                        order by said.seq desc limit 1) end""",
                    String.class,
                    SUSPENSION.ACTIONS,
                    HISTORY,
                    SUSPENSION.EXECUTION_ID,
                    SUSPENSION.ID,
                    DECISION.SEQ,
                    DSL.inline(Event.SUSPENSION_CREATED),
                    DSL.inline(Event.SUSPENSION_REASSIGNED),
                    DSL.inline(Event.SUSPENSION_DECIDED))
            .as("asked");

    private static final Field<String> TITLE_SEEN =
            DSL.coalesce(DECISION.TITLE, SUSPENSION.TITLE).as("title_seen");

    /** An approval can be voided only by a later suspension of its own execution, a parent or a child. */
    private static final Field<Boolean> MAY_BE_VOID = DSL.field(
                    """
                (select parent_id is not null or suspension_id <> {2}
                        or (select id from {0} as child where child.parent_id = {1} limit 1) is not null
                 from {0} as owner where owner.id = {1})""", Boolean.class, EXECUTION, SUSPENSION.EXECUTION_ID, SUSPENSION.ID)
            .as("may_be_void");

    private static final Field<String> KEY = DSL.field(
                    DSL.select(EXECUTION.KEY).from(EXECUTION).where(EXECUTION.ID.eq(SUSPENSION.EXECUTION_ID)))
            .as("execution_key");

    private static final Paging<Entry> ENTRIES = new Paging<>(
            "decisions",
            PgEvidenceStore::entry,
            row -> row.get(DECISION.AT) + " " + row.get(SUSPENSION.ID) + " " + row.get(DECISION.SEQ));
    private static final Paging<SuspensionRow> SUSPENSIONS = new Paging<>(
            "suspensions",
            RowMappers::suspension,
            row -> row.get(SUSPENSION.CREATED_AT) + " " + row.get(SUSPENSION.ID));

    private static final Paging<Child> CHILDREN = new Paging<>(
            "children",
            row -> new Child(row.get(EXECUTION.PARENT_PASS), row.get(EXECUTION.POSITION), row.get(EXECUTION.ID)),
            row -> row.get(EXECUTION.PARENT_PASS) + " " + row.get(EXECUTION.POSITION) + " " + row.get(EXECUTION.ID));

    @Override
    public ResultPage<Entry> decisions(String tenant, Instant from, Instant until, PageRequest page) {
        return decisions(DSL.and(SUSPENSION.TENANT.eq(tenant), DECISION.AT.ge(from), DECISION.AT.lt(until)), page);
    }

    @Override
    public ResultPage<Entry> decisions(UUID executionId, PageRequest page) {
        return decisions(SUSPENSION.EXECUTION_ID.eq(executionId), page);
    }

    @Override
    public ResultPage<SuspensionRow> suspensions(UUID executionId, PageRequest page) {
        Condition later = after(
                SUSPENSIONS,
                page,
                last -> DSL.row(SUSPENSION.CREATED_AT, SUSPENSION.ID)
                        .gt(Instant.parse(last.get(0)), UUID.fromString(last.get(1))));
        return SUSPENSIONS.readAll(
                database,
                page,
                rows -> DSL.select(RowMappers.SUSPENSION_FIELDS)
                        .from(SUSPENSION)
                        .where(SUSPENSION.EXECUTION_ID.eq(executionId), later)
                        .orderBy(SUSPENSION.CREATED_AT, SUSPENSION.ID)
                        .limit(rows));
    }

    @Override
    public ResultPage<Child> children(UUID executionId, PageRequest page) {
        Condition later = after(
                CHILDREN,
                page,
                last -> DSL.row(EXECUTION.PARENT_PASS, EXECUTION.POSITION, EXECUTION.ID)
                        .gt(Integer.valueOf(last.get(0)), Integer.valueOf(last.get(1)), UUID.fromString(last.get(2))));
        return CHILDREN.readAll(
                database,
                page,
                rows -> DSL.select(EXECUTION.PARENT_PASS, EXECUTION.POSITION, EXECUTION.ID)
                        .from(EXECUTION)
                        .where(EXECUTION.PARENT_ID.eq(executionId), later)
                        .orderBy(EXECUTION.PARENT_PASS, EXECUTION.POSITION, EXECUTION.ID)
                        .limit(rows));
    }

    private ResultPage<Entry> decisions(Condition wanted, PageRequest page) {
        Condition later = after(
                ENTRIES,
                page,
                last -> DSL.row(DECISION.AT, DECISION.SUSPENSION_ID, DECISION.SEQ)
                        .gt(Instant.parse(last.get(0)), UUID.fromString(last.get(1)), Integer.valueOf(last.get(2))));
        return ENTRIES.readAll(
                database,
                page,
                rows -> DSL.select(RowMappers.SUSPENSION_FIELDS)
                        .select(DECISION.AT, DECISION.SEQ, KEY, ASKED, SEEN, TITLE_SEEN, MAY_BE_VOID)
                        .from(DECISION.join(SUSPENSION).on(SUSPENSION.ID.eq(DECISION.SUSPENSION_ID)))
                        .where(wanted, later)
                        .orderBy(DECISION.AT, DECISION.SUSPENSION_ID, DECISION.SEQ)
                        .limit(rows));
    }

    private static Condition after(Paging<?> list, PageRequest page, Function<List<String>, Condition> afterKey) {
        return list.after(page, position -> afterKey.apply(Splitter.on(' ').splitToList(position)));
    }

    private static Entry entry(Record row) {
        SuspensionRow suspension = RowMappers.suspension(row);
        String asked = row.get(ASKED);
        return new Entry(
                suspension,
                row.get(DECISION.SEQ),
                row.get(KEY),
                asked == null
                        ? suspension.terms().ask()
                        : JsonBinding.readEventData(asked, Asked.class).ask(),
                new ApprovalContent(row.get(TITLE_SEEN), row.get(SEEN)),
                row.get(MAY_BE_VOID));
    }
}
