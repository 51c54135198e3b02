package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static org.jooq.impl.DSL.octetLength;

import dev.fermata.internal.store.SweepStore;
import dev.fermata.internal.text.Words;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.suspension.SuspensionStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Timer;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Record2;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.jspecify.annotations.Nullable;

/** Finds what the sweep is to expire, and when it should look next. */
record Deadlines(Database database) implements SweepStore {
    /** Inlined, so that a prepared plan can use the partial index. */
    private static final Condition PENDING = SUSPENSION.STATUS.eq(DSL.inline(Words.of(SuspensionStatus.PENDING)));

    @Override
    public Found overdue(Timer timer, @Nullable String tenant, @Nullable Overdue after, int limit) {
        Field<Instant> due = timer == Timer.DEADLINE ? SUSPENSION.EXPIRES_AT : SUSPENSION.WAKE_AT;
        Field<Integer> bytes = octetLength(SUSPENSION.PAYLOAD)
                .plus(DSL.field(DSL.select(octetLength(EXECUTION.STATE))
                        .from(EXECUTION)
                        .where(EXECUTION.ID.eq(SUSPENSION.EXECUTION_ID))));
        Table<?> moment = DSL.select(database.clock().as("now")).asTable("moment");
        Field<Instant> now = DSL.field(DSL.name("moment", "now"), SQLDataType.INSTANT);
        Table<?> overdue = DSL.select(
                        SUSPENSION.ID, SUSPENSION.EXECUTION_ID, due, bytes.as("bytes"), SUSPENSION.SWEEP_FAILURES)
                .from(SUSPENSION)
                .where(PENDING, due.le(now), SUSPENSION.RETRY_AT.isNull().or(SUSPENSION.RETRY_AT.le(now)))
                .and(timer == Timer.WAKE ? SUSPENSION.EXPIRES_AT.gt(now) : DSL.noCondition())
                .and(tenant == null ? DSL.noCondition() : SUSPENSION.TENANT.eq(tenant))
                .and(
                        after == null
                                ? DSL.noCondition()
                                : DSL.row(due, SUSPENSION.ID).gt(after.dueAt(), after.suspensionId()))
                .orderBy(due, SUSPENSION.ID)
                .limit(DSL.inline(limit))
                .asTable("overdue");

        // The join leaves a row for the time even if nothing is overdue.
        List<Record> rows = database.run(sql -> sql.select(overdue.fields())
                .select(now)
                .from(moment)
                .leftJoin(DSL.lateral(overdue))
                .on(DSL.trueCondition())
                .orderBy(overdue.field(due), overdue.field(SUSPENSION.ID))
                .fetch());
        return new Found(
                rows.get(0).get(now),
                rows.stream()
                        .filter(row -> row.get(SUSPENSION.ID) != null)
                        .map(row -> new Overdue(
                                row.get(SUSPENSION.ID),
                                row.get(SUSPENSION.EXECUTION_ID),
                                row.get(due),
                                row.get("bytes", int.class),
                                row.get(SUSPENSION.SWEEP_FAILURES)))
                        .toList());
    }

    @Override
    public Optional<Duration> untilTimerAfter(Instant time) {
        Field<Instant> next = DSL.least(firstAfter(SUSPENSION.EXPIRES_AT, time), firstAfter(SUSPENSION.WAKE_AT, time));
        Record2<Instant, Instant> row =
                database.run(sql -> sql.select(database.clock(), next).fetchSingle());
        return Optional.ofNullable(row.value2()).map(due -> Duration.between(row.value1(), due));
    }

    private static Field<Instant> firstAfter(Field<Instant> timer, Instant time) {
        return DSL.field(DSL.select(timer)
                .from(SUSPENSION)
                .where(PENDING, timer.gt(time))
                .orderBy(timer)
                .limit(DSL.inline(1)));
    }

    @Override
    public void backOff(UUID suspensionId, Duration delay, String error) {
        database.run(sql -> sql.update(SUSPENSION)
                .set(SUSPENSION.RETRY_AT, database.after(delay))
                .set(SUSPENSION.SWEEP_FAILURES, SUSPENSION.SWEEP_FAILURES.plus(1))
                .set(SUSPENSION.SWEEP_ERROR, error)
                .where(SUSPENSION.ID.in(DSL.select(SUSPENSION.ID)
                        .from(SUSPENSION)
                        .where(SUSPENSION.ID.eq(suspensionId), PENDING)
                        .forNoKeyUpdate()
                        .skipLocked()))
                .execute());
    }
}
