package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static java.util.Objects.requireNonNull;

import dev.fermata.internal.store.SweepStore;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Selection;
import dev.fermata.suspension.SuspensionStatus;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Timer;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record2;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Finds what the sweep is to expire, and when it should look next. */
public record PgSweepStore(Database database) implements SweepStore {
    /** Inlined, so that a prepared plan can use the partial index. */
    private static final Condition PENDING = SUSPENSION.STATUS.eq(DSL.inline(EnumNames.of(SuspensionStatus.PENDING)));

    /** The join leaves a row for the time even if nothing is overdue. */
    private static final String OVERDUE = """
            select now, id, execution_id, due, bytes, sweep_failures
            from (select %3$s as now) as moment left join lateral (
                select id, execution_id, %4$s as due, sweep_failures,
                    octet_length(payload) + (select octet_length(state) from %2$s where id = execution_id) as bytes
                from %1$s
                where status = 'pending' and %4$s <= now and (retry_at is null or retry_at <= now)
                    and (%4$s, id) > (?, ?) %5$s
                order by %4$s, id limit %6$s) as overdue on true
            order by due, id""";

    private static final UUID FIRST_ID = new UUID(0, 0);

    @Override
    public Found overdue(Timer timer, @Nullable String tenant, @Nullable Overdue after, int limit) {
        String sql = OVERDUE.formatted(
                database.nameOf(SUSPENSION),
                database.nameOf(EXECUTION),
                database.clockCall(),
                timer == Timer.DEADLINE ? "expires_at" : "wake_at",
                (timer == Timer.WAKE ? "and expires_at > now" : "") + (tenant == null ? "" : " and tenant = ?"),
                limit);
        return database.jdbc(connection -> {
            try (PreparedStatement query = connection.prepareStatement(sql)) {
                query.setObject(
                        1, after == null ? OffsetDateTime.MIN : after.dueAt().atOffset(ZoneOffset.UTC));
                query.setObject(2, after == null ? FIRST_ID : after.suspensionId());
                if (tenant != null) {
                    query.setString(3, tenant);
                }
                return read(query.executeQuery());
            }
        });
    }

    private static Found read(ResultSet rows) throws SQLException {
        Instant now = Instant.MIN;
        List<Overdue> overdue = new ArrayList<>();
        while (rows.next()) {
            now = requireNonNull(Selection.instant(rows, 1));
            Instant due = Selection.instant(rows, 4);
            if (due != null) {
                overdue.add(new Overdue(
                        rows.getObject(2, UUID.class),
                        rows.getObject(3, UUID.class),
                        due,
                        rows.getInt(5),
                        rows.getInt(6)));
            }
        }
        return new Found(now, overdue);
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
