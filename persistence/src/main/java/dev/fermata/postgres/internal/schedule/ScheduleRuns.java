package dev.fermata.postgres.internal.schedule;

import static dev.fermata.postgres.internal.schema.Tables.SCHEDULE_RUN;

import com.google.common.base.Verify;
import dev.fermata.internal.schedule.timetable.RunRow;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.Columns;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Paging;
import dev.fermata.postgres.internal.sql.Pipeline;
import dev.fermata.schedule.RunCause;
import dev.fermata.schedule.RunStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** The runs of one schedule. */
record ScheduleRuns(Database database, UUID id) implements ScheduleStore.Runs {
    private static final Paging<RunRow> RUNS = new Paging<>(
            "runs", ScheduleRuns::run, row -> row.get(SCHEDULE_RUN.SLOT).toString());

    @Override
    public List<RunRow> queued() {
        return runsWhere(ScheduleRows.QUEUED);
    }

    @Override
    public List<RunRow> at(List<Instant> slots) {
        return slots.isEmpty() ? List.of() : runsWhere(SCHEDULE_RUN.SLOT.in(slots));
    }

    @Override
    public Optional<RunRow> withKey(String key) {
        return runsWhere(SCHEDULE_RUN.KEY.eq(key)).stream().findAny();
    }

    @Override
    public void setKey(Instant slot, String key) {
        database.run(sql -> sql.update(SCHEDULE_RUN)
                .set(SCHEDULE_RUN.KEY, key)
                .where(SCHEDULE_RUN.SCHEDULE_ID.eq(id), SCHEDULE_RUN.SLOT.eq(slot))
                .execute());
    }

    @Override
    public ResultPage<RunRow> list(PageRequest page) {
        Condition earlier =
                RUNS.after(page, slot -> SCHEDULE_RUN.SLOT.lt(Checks.instant("cursor", Instant.parse(slot))));
        return RUNS.read(
                database,
                page,
                rows -> DSL.selectFrom(SCHEDULE_RUN)
                        .where(SCHEDULE_RUN.SCHEDULE_ID.eq(id), earlier)
                        .orderBy(SCHEDULE_RUN.SLOT.desc())
                        .limit(rows));
    }

    @Override
    public void put(List<RunRow> runs) {
        BulkStatement<RunRow> put = Columns.<RunRow>of(database, SCHEDULE_RUN)
                .with(SCHEDULE_RUN.SCHEDULE_ID, run -> id)
                .with(SCHEDULE_RUN.SLOT, RunRow::slot)
                .with(SCHEDULE_RUN.CAUSE, run -> EnumNames.of(run.cause()))
                .with(SCHEDULE_RUN.STATUS, run -> EnumNames.of(run.status()))
                .with(SCHEDULE_RUN.EXECUTION_ID, run -> run.executionId().orElse(null))
                .with(SCHEDULE_RUN.ERROR, run -> run.error().orElse(null))
                .insert()
                .wrappedIn("""
                        %s on conflict (schedule_id, slot) do update
                        set cause = excluded.cause, status = excluded.status,
                            execution_id = excluded.execution_id, error = excluded.error
                        where schedule_run.execution_id is null
                        returning slot""");
        int written = database.jdbc(new Pipeline().add(put, runs)::run).size();
        Verify.verify(written == runs.size(), "A slot that has started was about to be run again");
    }

    @Override
    public Optional<Instant> keptSince() {
        return database.run(sql -> sql.select(SCHEDULE_RUN.SLOT)
                .from(SCHEDULE_RUN)
                .where(SCHEDULE_RUN.SCHEDULE_ID.eq(id))
                .orderBy(SCHEDULE_RUN.SLOT.desc())
                .limit(DSL.inline(1))
                .offset(DSL.inline(Limits.KEPT_RUNS - 1))
                .fetchOptional(SCHEDULE_RUN.SLOT));
    }

    @Override
    public void deleteBefore(Instant slot) {
        database.run(sql -> sql.deleteFrom(SCHEDULE_RUN)
                .where(SCHEDULE_RUN.SCHEDULE_ID.eq(id), SCHEDULE_RUN.SLOT.lt(slot))
                .andNot(ScheduleRows.QUEUED)
                .execute());
    }

    void delete() {
        database.run(sql -> sql.deleteFrom(SCHEDULE_RUN)
                .where(SCHEDULE_RUN.SCHEDULE_ID.eq(id))
                .execute());
    }

    private List<RunRow> runsWhere(Condition matching) {
        return database.run(sql -> sql.selectFrom(SCHEDULE_RUN)
                .where(SCHEDULE_RUN.SCHEDULE_ID.eq(id), matching)
                .orderBy(SCHEDULE_RUN.SLOT)
                .fetch(ScheduleRuns::run));
    }

    private static RunRow run(Record row) {
        return new RunRow(
                row.get(SCHEDULE_RUN.SLOT),
                RowMappers.enumValue(RunCause.class, row.get(SCHEDULE_RUN.CAUSE)),
                RowMappers.enumValue(RunStatus.class, row.get(SCHEDULE_RUN.STATUS)),
                Optional.ofNullable(row.get(SCHEDULE_RUN.EXECUTION_ID)),
                Optional.ofNullable(row.get(SCHEDULE_RUN.ERROR)));
    }
}
