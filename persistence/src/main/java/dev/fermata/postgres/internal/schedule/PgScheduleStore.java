package dev.fermata.postgres.internal.schedule;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.SCHEDULE;

import dev.fermata.internal.schedule.timetable.ScheduleCursor;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.schedule.timetable.ScheduleRules;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Paging;
import dev.fermata.schedule.Overlap;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.SQLDialect;
import org.jooq.SelectForUpdateOfStep;
import org.jooq.impl.DSL;

/** Schedules. A schedule's row is the lock for its {@linkplain ScheduleRuns runs} too. */
public record PgScheduleStore(Database database) implements ScheduleStore {
    private static final Paging<ScheduleRow> SCHEDULES =
            new Paging<>("schedules", ScheduleRows::schedule, row -> row.get(SCHEDULE.NAME));

    /** Follows parents up from the few stalled executions, since a run may have any number of descendants. */
    public static final Condition BLOCKED = DSL.condition("""
            not paused and overlap <> 'allow' and exists (
                select from {0} as run
                where run.id = last_execution_id and ended_at is null and (stalled or run.id in (
                    with recursive above (id) as (
                        select parent_id from {0} where stalled
                        union
                        select (select parent_id from {0} where id = above.id) from above)
                    select id from above))
                offset 0)""", EXECUTION);

    @Override
    public ScheduleStore within(Transaction transaction) {
        return new PgScheduleStore(database.within(transaction));
    }

    @Override
    public Instant now() {
        return database.run(sql -> sql.fetchValue(database.clock()));
    }

    @Override
    public List<Due> due(Filter filter, Duration horizon, int limit) {
        // One reading of the clock, so that a run that is due "now" is never found to be due later.
        Field<Instant> now = DSL.field(DSL.name("moment", "now"), SCHEDULE.DUE_AT.getDataType());
        Condition mayStart = DSL.condition(SCHEDULE.WAITING)
                .and(SCHEDULE.OVERLAP.eq(EnumNames.of(Overlap.ALLOW)).orNot(ScheduleRows.BUSY));
        Field<Instant> at = DSL.when(mayStart, DSL.least(now, SCHEDULE.DUE_AT))
                .otherwise(SCHEDULE.DUE_AT)
                .as("at");
        return database.run(sql -> sql.select(SCHEDULE.ID, at, now)
                .from(SCHEDULE, DSL.select(database.clock().as("now")).asTable("moment"))
                .where(SCHEDULE.DUE_AT.le(database.after(horizon)).or(mayStart), matches(filter))
                .orderBy(at)
                .limit(DSL.inline(limit))
                .fetch(row -> new Due(row.value1(), row.value2(), row.value3())));
    }

    @Override
    public List<ScheduleRow.Key> overdueOrFailing(int limit) {
        Condition overdue = SCHEDULE.NEXT_SLOT.lt(database.after(ScheduleRow.GRACE.negated()));
        return keysWhere(overdue.or(SCHEDULE.ERROR.isNotNull()).andNot(SCHEDULE.PAUSED), limit);
    }

    @Override
    public List<ScheduleRow.Key> blocked(int limit) {
        return keysWhere(BLOCKED, limit);
    }

    @Override
    public Optional<ScheduleRow> find(UUID id) {
        return find(SCHEDULE.ID.eq(id));
    }

    @Override
    public Optional<ScheduleRow> find(ScheduleRow.Key key) {
        return find(has(key));
    }

    @Override
    public Optional<ScheduleRow> lock(ScheduleRow.Key key) {
        return database.run(sql -> sql.select(SCHEDULE.ID)
                        .from(SCHEDULE)
                        .where(has(key))
                        .forUpdate()
                        .fetchOptional(SCHEDULE.ID))
                .flatMap(this::find);
    }

    @Override
    public ResultPage<ScheduleRow> list(String tenant, PageRequest page) {
        Condition later = SCHEDULES.after(page, name -> SCHEDULE.NAME.gt(Checks.key("cursor", name)));
        return SCHEDULES.read(
                database,
                page,
                rows -> ScheduleRows.select(DSL.using(SQLDialect.POSTGRES), database)
                        .where(SCHEDULE.TENANT.eq(tenant), later)
                        .orderBy(SCHEDULE.NAME)
                        .limit(rows));
    }

    @Override
    public int count(String tenant) {
        return database.run(sql -> sql.fetchCount(SCHEDULE, SCHEDULE.TENANT.eq(tenant)));
    }

    @Override
    public void backOff(UUID id, IntFunction<Duration> delay, String error) {
        database.atomically(sql -> sql.select(SCHEDULE.FAILURES)
                .from(SCHEDULE)
                .where(SCHEDULE.ID.eq(id))
                .forUpdate()
                .skipLocked()
                .fetchOptional(SCHEDULE.FAILURES)
                .map(failures -> sql.update(SCHEDULE)
                        .set(SCHEDULE.REVISION, SCHEDULE.REVISION.plus(1))
                        .set(SCHEDULE.FAILURES, failures + 1)
                        .set(SCHEDULE.ERROR, error)
                        .set(SCHEDULE.DUE_AT, database.after(delay.apply(failures)))
                        .set(SCHEDULE.WAITING, false)
                        .where(SCHEDULE.ID.eq(id))
                        .execute()));
    }

    @Override
    public boolean insert(UUID id, ScheduleRow.Key key, ScheduleRules rules, ScheduleCursor cursor) {
        return database.run(sql -> sql.insertInto(SCHEDULE)
                        .set(SCHEDULE.ID, id)
                        .set(SCHEDULE.TENANT, key.tenant())
                        .set(SCHEDULE.NAME, key.name())
                        .set(SCHEDULE.REVISION, 0L)
                        .set(ScheduleRows.columns(rules))
                        .set(ScheduleRows.columns(cursor))
                        .onConflictDoNothing()
                        .execute()
                == 1);
    }

    @Override
    public boolean save(ScheduleRow read, ScheduleCursor cursor, TransitionStore.LockMode lockMode) {
        SelectForUpdateOfStep<Record1<UUID>> unchanged = DSL.select(SCHEDULE.ID)
                .from(SCHEDULE)
                .where(SCHEDULE.ID.eq(read.id()), SCHEDULE.REVISION.eq(read.revision()))
                .forUpdate();
        return database.run(sql -> sql.update(SCHEDULE)
                        .set(SCHEDULE.REVISION, read.revision() + 1)
                        .set(ScheduleRows.columns(cursor))
                        .where(SCHEDULE.ID.in(
                                lockMode == TransitionStore.LockMode.SKIP ? unchanged.skipLocked() : unchanged))
                        .execute()
                == 1);
    }

    @Override
    public void replaceRules(UUID id, ScheduleRules rules) {
        database.run(sql -> sql.update(SCHEDULE)
                .set(ScheduleRows.columns(rules))
                .where(SCHEDULE.ID.eq(id))
                .execute());
    }

    @Override
    public boolean delete(ScheduleRow.Key key) {
        // The schedule goes first, since its row is the lock.
        Optional<UUID> deleted = database.run(sql -> sql.deleteFrom(SCHEDULE)
                .where(has(key))
                .returningResult(SCHEDULE.ID)
                .fetchOptional(SCHEDULE.ID));
        deleted.ifPresent(id -> new ScheduleRuns(database, id).delete());
        return deleted.isPresent();
    }

    @Override
    public Runs runsOf(UUID id) {
        return new ScheduleRuns(database, id);
    }

    private List<ScheduleRow.Key> keysWhere(Condition condition, int limit) {
        return database.run(sql -> sql.select(SCHEDULE.TENANT, SCHEDULE.NAME)
                .from(SCHEDULE)
                .where(condition)
                .orderBy(SCHEDULE.TENANT, SCHEDULE.NAME)
                .limit(limit)
                .fetch(ScheduleRows::key));
    }

    private Optional<ScheduleRow> find(Condition one) {
        return database.run(sql -> ScheduleRows.select(sql, database).where(one).fetchOptional(ScheduleRows::schedule));
    }

    private static Condition has(ScheduleRow.Key key) {
        return SCHEDULE.TENANT.eq(key.tenant()).and(SCHEDULE.NAME.eq(key.name()));
    }

    private static Condition matches(Filter filter) {
        Condition declaredHere = DSL.row(SCHEDULE.TENANT, SCHEDULE.NAME, SCHEDULE.WORKFLOW)
                .in(filter.declaredWorkflows().entrySet().stream()
                        .map(each ->
                                DSL.row(each.getKey().tenant(), each.getKey().name(), each.getValue()))
                        .toList());
        return SCHEDULE.INPUT
                .isNull()
                .and(declaredHere)
                .or(SCHEDULE.INPUT.isNotNull().and(SCHEDULE.WORKFLOW.in(filter.workflows())));
    }
}
