package dev.fermata.postgres.internal.schedule;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.SCHEDULE;
import static dev.fermata.postgres.internal.schema.Tables.SCHEDULE_RUN;

import dev.fermata.internal.schedule.timetable.Recurrence;
import dev.fermata.internal.schedule.timetable.ScheduleCursor;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.schedule.timetable.ScheduleRules;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Exists;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.RunStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SelectJoinStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Maps schedules to and from their table. */
final class ScheduleRows {
    /** Inlined, so that a prepared plan can use the partial index. */
    static final Condition QUEUED = SCHEDULE_RUN.STATUS.eq(DSL.inline(EnumNames.of(RunStatus.QUEUED)));

    static final Condition BUSY = Exists.rowIn(DSL.selectOne()
            .from(EXECUTION)
            .where(EXECUTION.ID.eq(SCHEDULE.LAST_EXECUTION_ID), EXECUTION.ENDED_AT.isNull()));

    private static final Field<Boolean> IS_BUSY = DSL.field(BUSY).as("busy");
    private static final Field<Integer> QUEUED_RUNS = DSL.field(
                    DSL.selectCount().from(SCHEDULE_RUN).where(SCHEDULE_RUN.SCHEDULE_ID.eq(SCHEDULE.ID), QUEUED))
            .as("queued_runs");

    private ScheduleRows() {}

    /** Selects all that {@link #schedule} reads. */
    static SelectJoinStep<Record> select(DSLContext sql, Database database) {
        return sql.select(SCHEDULE.fields())
                .select(IS_BUSY, QUEUED_RUNS, database.now().as("now"))
                .from(SCHEDULE);
    }

    static ScheduleRow schedule(Record row) {
        Recurrence timetable = new Recurrence(
                Optional.ofNullable(row.get(SCHEDULE.CRON)),
                Optional.ofNullable(row.get(SCHEDULE.INTERVAL_SECONDS)).map(Duration::ofSeconds),
                Optional.ofNullable(row.get(SCHEDULE.ALIGNED_TO)),
                row.get(SCHEDULE.ZONE));
        ScheduleRules rules = new ScheduleRules(
                timetable,
                RowMappers.enumValue(MissedSlots.class, row.get(SCHEDULE.MISSED_SLOTS)),
                row.get(SCHEDULE.CATCH_UP_LIMIT),
                RowMappers.enumValue(Overlap.class, row.get(SCHEDULE.OVERLAP)),
                row.get(SCHEDULE.WORKFLOW),
                row.get(SCHEDULE.INPUT));
        // Read now, so that a list or a firing skips a schedule whose input cannot be read.
        var unused = rules.storedStart();
        ScheduleCursor cursor = new ScheduleCursor(
                row.get(SCHEDULE.PAUSED),
                row.get(SCHEDULE.PAUSED_BY),
                row.get(SCHEDULE.NEXT_SLOT),
                row.get(SCHEDULE.LAST_EXECUTION_ID),
                row.get(SCHEDULE.FAILURES),
                row.get(SCHEDULE.ERROR),
                row.get(SCHEDULE.DUE_AT),
                row.get(SCHEDULE.WAITING));
        return new ScheduleRow(
                row.get(SCHEDULE.ID),
                key(row),
                row.get(SCHEDULE.REVISION),
                rules,
                cursor,
                row.get(QUEUED_RUNS),
                row.get(IS_BUSY),
                row.get("now", Instant.class));
    }

    static ScheduleRow.Key key(Record row) {
        return new ScheduleRow.Key(row.get(SCHEDULE.TENANT), row.get(SCHEDULE.NAME));
    }

    static Map<Field<?>, @Nullable Object> columns(ScheduleRules rules) {
        Map<Field<?>, @Nullable Object> columns = new HashMap<>();
        columns.put(SCHEDULE.CRON, rules.timetable().cron().orElse(null));
        columns.put(
                SCHEDULE.INTERVAL_SECONDS,
                rules.timetable().interval().map(Duration::toSeconds).orElse(null));
        columns.put(SCHEDULE.ALIGNED_TO, rules.timetable().alignedTo().orElse(null));
        columns.put(SCHEDULE.ZONE, rules.timetable().zone());
        columns.put(SCHEDULE.MISSED_SLOTS, EnumNames.of(rules.missedSlots()));
        columns.put(SCHEDULE.CATCH_UP_LIMIT, rules.catchUpLimit());
        columns.put(SCHEDULE.OVERLAP, EnumNames.of(rules.overlap()));
        columns.put(SCHEDULE.WORKFLOW, rules.workflow());
        columns.put(SCHEDULE.INPUT, rules.start());
        return columns;
    }

    static Map<Field<?>, @Nullable Object> columns(ScheduleCursor cursor) {
        Map<Field<?>, @Nullable Object> columns = new HashMap<>();
        columns.put(SCHEDULE.PAUSED, cursor.paused());
        columns.put(SCHEDULE.PAUSED_BY, cursor.pausedBy());
        columns.put(SCHEDULE.NEXT_SLOT, cursor.nextSlot());
        columns.put(SCHEDULE.LAST_EXECUTION_ID, cursor.lastExecutionId());
        columns.put(SCHEDULE.FAILURES, cursor.failures());
        columns.put(SCHEDULE.ERROR, cursor.error());
        columns.put(SCHEDULE.DUE_AT, cursor.dueAt());
        columns.put(SCHEDULE.WAITING, cursor.waiting());
        return columns;
    }
}
