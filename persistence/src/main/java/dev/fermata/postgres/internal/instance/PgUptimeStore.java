package dev.fermata.postgres.internal.instance;

import static dev.fermata.postgres.internal.schema.Tables.UPTIME;

import com.google.common.collect.Range;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.UptimeStore;
import dev.fermata.postgres.internal.sql.Database;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The periods in which instances have run. */
public record PgUptimeStore(Database database) implements UptimeStore {
    private static final Field<Instant> SERVER_START =
            DSL.field("pg_postmaster_start_time()", UPTIME.UNTIL.getDataType());

    private static final String MERGE = """
            with old as (delete from {0} where until < {1} returning since, until)
            insert into {0} (id, since, until)
            select gen_random_uuid(), min(since), max(until) from old having count(*) > 0""";

    @Override
    public Period begin(UUID id, Duration remembered) {
        return database.run(sql -> {
            sql.execute(MERGE, UPTIME, database.after(remembered.negated()));
            return sql.insertInto(UPTIME)
                    .set(UPTIME.ID, id)
                    .set(UPTIME.SINCE, database.clock())
                    .set(UPTIME.UNTIL, database.clock())
                    .returningResult(UPTIME.ID, UPTIME.UNTIL, SERVER_START)
                    .fetchSingle(Records.mapping(Period::new));
        });
    }

    @Override
    public Optional<Period> extend(Period period) {
        return database.run(sql -> sql.update(UPTIME)
                .set(UPTIME.UNTIL, DSL.greatest(UPTIME.UNTIL, database.clock()))
                .where(isUnbroken(period))
                .returningResult(UPTIME.ID, UPTIME.UNTIL, SERVER_START)
                .fetchOptional(Records.mapping(Period::new)));
    }

    @Override
    public List<Range<Instant>> since(Transaction transaction, Instant time, @Nullable Period running) {
        Condition isRunning = running == null ? DSL.falseCondition() : isUnbroken(running);
        return database.within(transaction)
                .run(sql -> sql.select(UPTIME.SINCE, UPTIME.UNTIL, DSL.field(isRunning))
                        .from(UPTIME)
                        .where(UPTIME.UNTIL.ge(time).or(isRunning))
                        .fetch(row -> row.value3()
                                ? Range.atLeast(row.value1())
                                : Range.encloseAll(List.of(row.value1(), row.value2()))));
    }

    private static Condition isUnbroken(Period period) {
        return DSL.and(
                UPTIME.ID.eq(period.id()), UPTIME.UNTIL.ge(period.until()), SERVER_START.eq(period.serverStart()));
    }
}
