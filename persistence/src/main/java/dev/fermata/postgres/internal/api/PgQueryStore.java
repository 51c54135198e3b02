package dev.fermata.postgres.internal.api;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.jooq.impl.DSL.noCondition;

import com.google.common.collect.Maps;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.addon.store.BacklogStore;
import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.store.EvidenceStore;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.ReadBudget;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.approval.AudienceIndex;
import dev.fermata.postgres.internal.approval.EarlierApprovers;
import dev.fermata.postgres.internal.approval.SuspensionLists;
import dev.fermata.postgres.internal.event.PgEvidenceStore;
import dev.fermata.postgres.internal.execution.Ancestors;
import dev.fermata.postgres.internal.instance.PgBacklogStore;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.row.RowSizes;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.KeyDigests;
import dev.fermata.postgres.internal.sql.Paging;
import dev.fermata.postgres.internal.sql.Selection;
import dev.fermata.suspension.InboxCounts;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.SuspensionQuery;
import java.sql.PreparedStatement;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Record2;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads for the API. Every list is paged by its key, so a late page costs no more than the first. */
public record PgQueryStore(Database database) implements QueryStore {
    private static final Map<String, ExecutionStatus> STATUSES =
            Maps.uniqueIndex(List.of(ExecutionStatus.values()), EnumNames::of);

    private static final Paging<ExecutionRow> EXECUTIONS = new Paging<>(
            "executions", RowMappers::execution, row -> row.get(EXECUTION.ID).toString());

    private static final Paging<ExecutionRow> CHILDREN = new Paging<>(
            "children",
            RowMappers::execution,
            row -> row.get(EXECUTION.POSITION).toString());
    private static final Paging<EventRow> EVENTS = new Paging<>(
            "history", RowMappers::event, row -> row.get(HISTORY.SEQ).toString());

    @Override
    public EvidenceStore evidence() {
        return new PgEvidenceStore(database);
    }

    @Override
    public BacklogStore backlogs() {
        return new PgBacklogStore(database);
    }

    @Override
    public Optional<ExecutionRow> execution(String tenant, UUID id) {
        return execution(EXECUTION.ID.eq(id).and(EXECUTION.TENANT.eq(tenant)));
    }

    @Override
    public Optional<ExecutionRow> execution(String tenant, String workflow, String key) {
        return execution(new KeyDigests(database).takenBy(tenant, key).and(EXECUTION.WORKFLOW.eq(workflow)));
    }

    @Override
    public ResultPage<ExecutionRow> children(UUID parent, int pass, int from, int limit) {
        return CHILDREN.readAll(
                database,
                PageRequest.first(limit),
                rows -> DSL.selectFrom(EXECUTION)
                        .where(
                                EXECUTION.PARENT_ID.eq(parent),
                                EXECUTION.PARENT_PASS.eq(pass),
                                EXECUTION.POSITION.ge(from))
                        .orderBy(EXECUTION.POSITION)
                        .limit(rows));
    }

    @Override
    public Optional<UUID> earlierRunBeyond(UUID executionId, int passes) {
        return database.run(sql -> Ancestors.earlierRunBeyond(sql, executionId, passes));
    }

    @Override
    public ResultPage<ExecutionRow> executions(String tenant, ExecutionQuery query, PageRequest page) {
        Condition matching = DSL.and(
                EXECUTION.TENANT.eq(tenant),
                query.workflow().map(EXECUTION.WORKFLOW::eq).orElse(noCondition()),
                query.key()
                        .map(key ->
                                new KeyDigests(database).takenBy(tenant, key).and(EXECUTION.KEY.eq(key)))
                        .orElse(noCondition()),
                query.parentId().map(EXECUTION.PARENT_ID::eq).orElse(noCondition()),
                query.status().map(PgQueryStore::hasStatus).orElse(noCondition()),
                unlessAdmin(query.reader())
                        .map(Actor::id)
                        .map(EXECUTION.INITIATOR::eq)
                        .orElse(noCondition()),
                EXECUTIONS.after(page, id -> EXECUTION.ID.lt(UUID.fromString(id))));
        return EXECUTIONS.read(
                database,
                page,
                rows -> DSL.selectFrom(EXECUTION)
                        .where(matching)
                        .orderBy(EXECUTION.ID.desc())
                        .limit(rows));
    }

    @Override
    public Map<UUID, ExecutionRow> executions(Collection<UUID> ids) {
        String select = RowMappers.EXECUTIONS.sql(database) + " where id = any(?) and " + RowSizes.OF_EXECUTION
                + " <= ? order by id";
        return database.jdbc(connection -> {
            try (PreparedStatement query = connection.prepareStatement(select)) {
                query.setArray(1, Selection.uuids(connection, ids));
                query.setInt(2, ids.size() > 1 ? Limits.BATCH_BYTES / ids.size() : Integer.MAX_VALUE);
                return Maps.uniqueIndex(
                        RowMappers.EXECUTIONS.<ExecutionRow>read(query.executeQuery(), RowMappers::execution),
                        ExecutionRow::id);
            }
        });
    }

    @Override
    public Map<UUID, ExecutionStatus> statuses(Collection<UUID> ids) {
        return database.run(sql -> sql
                .select(EXECUTION.ID, EXECUTION.STATUS)
                .from(EXECUTION)
                .where(RowMappers.isAnyOf(EXECUTION.ID, ids))
                .fetch()
                .stream()
                .filter(row -> STATUSES.containsKey(row.value2()))
                .collect(toMap(Record2::value1, row -> requireNonNull(STATUSES.get(row.value2())))));
    }

    @Override
    public ResultPage<EventRow> history(UUID executionId, PageRequest page) {
        return history(executionId, noCondition(), page);
    }

    @Override
    public ResultPage<EventRow> history(SuspensionRow suspension, PageRequest page) {
        Condition upToIt = HISTORY.SUSPENSION_ID.in(DSL.select(SUSPENSION.ID)
                .from(SUSPENSION)
                .where(
                        SUSPENSION.EXECUTION_ID.eq(suspension.executionId()),
                        SUSPENSION.NODE.eq(suspension.node()),
                        SUSPENSION.CREATED_AT.le(suspension.createdAt())));
        return history(suspension.executionId(), upToIt, page);
    }

    private ResultPage<EventRow> history(UUID executionId, Condition wanted, PageRequest page) {
        Condition later = EVENTS.after(page, seq -> HISTORY.SEQ.gt(Integer.valueOf(seq)));
        return EVENTS.readAll(
                database,
                page,
                rows -> DSL.selectFrom(HISTORY)
                        .where(HISTORY.EXECUTION_ID.eq(executionId), wanted, later)
                        .orderBy(HISTORY.SEQ)
                        .limit(rows));
    }

    @Override
    public Optional<SuspensionRow> suspension(String tenant, UUID id) {
        return one(
                        SUSPENSION,
                        RowMappers.SUSPENSION_FIELDS,
                        SUSPENSION.ID.eq(id).and(SUSPENSION.TENANT.eq(tenant)),
                        RowSizes.SUSPENSION_BYTES)
                .map(RowMappers::suspension);
    }

    @Override
    public ResultPage<SuspensionRow> suspensions(
            String tenant, SuspensionQuery query, @Nullable List<String> principals, PageRequest page) {
        return new SuspensionLists(database).matching(tenant, query, principals, page);
    }

    @Override
    public ResultPage<SuspensionRow> inbox(
            String tenant, InboxQuery query, List<Audience.Section> sections, PageRequest page) {
        return new SuspensionLists(database).inbox(tenant, query, sections, page);
    }

    @Override
    public int countInbox(String tenant, InboxQuery query, List<Audience.Section> sections) {
        return database.run(
                sql -> sql.fetchCount(AudienceIndex.inbox(tenant, query, sections, noCondition(), InboxCounts.LIMIT)));
    }

    @Override
    public Set<String> earlierApprovers(UUID executionId, Set<UUID> except) {
        return database.run(sql -> EarlierApprovers.approvers(sql, executionId, except));
    }

    @Override
    public ApprovalTrail approvalTrail(UUID executionId) {
        return database.run(sql -> EarlierApprovers.trail(sql, executionId));
    }

    private Optional<ExecutionRow> execution(Condition wanted) {
        return one(EXECUTION, List.of(EXECUTION.fields()), wanted, RowSizes.EXECUTION_BYTES)
                .map(RowMappers::execution);
    }

    /** A client's request reads a large row only when there is memory for the answer. */
    private Optional<Record> one(Table<?> table, List<Field<?>> fields, Condition wanted, Field<Long> bytes) {
        Function<Condition, Optional<Record>> read = size -> database.run(
                sql -> sql.select(fields).from(table).where(wanted, size).fetchOptional());
        if (!ReadBudget.isInRequest()) {
            return read.apply(noCondition());
        }
        return read.apply(bytes.le((long) Limits.SMALL_BYTES))
                .or(() -> database.run(sql ->
                                sql.select(bytes).from(table).where(wanted).fetchOptional(bytes))
                        .flatMap(size -> ReadBudget.read(size, () -> read.apply(noCondition()))));
    }

    private static Condition hasStatus(ExecutionStatus status) {
        return status == ExecutionStatus.STALLED
                ? DSL.condition(EXECUTION.STALLED)
                : EXECUTION.STATUS.eq(EnumNames.of(status));
    }

    private static Optional<Actor> unlessAdmin(Optional<Actor> reader) {
        return reader.filter(actor -> !actor.hasRole(Role.ADMIN));
    }
}
