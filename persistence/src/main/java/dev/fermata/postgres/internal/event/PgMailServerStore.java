package dev.fermata.postgres.internal.event;

import static dev.fermata.postgres.internal.schema.Tables.MAIL;
import static dev.fermata.postgres.internal.schema.Tables.MAIL_SERVER;

import dev.fermata.internal.store.MailServerStore;
import dev.fermata.postgres.internal.sql.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** The one row of the table mail_server. */
public record PgMailServerStore(Database database) implements MailServerStore {
    private static final String OPENS_AT = """
            greatest(paused_until,
                next_turn_at + case when sender <> {3} then {5} else 0 end * interval '1 millisecond')""";

    /** The update checks the time again if it had to wait for the row, so two instances never get the same permit. */
    private static final String ACQUIRE_PERMIT = """
            with taken as (
                update {0} set sender = {3}, next_turn_at = {4}
                where %1$s <= {2} and (select min(due_at) from {1}) <= {2}
                returning id)
            select exists (select from taken) as granted, %1$s as opens_at, {2} as now, failures,
                case when error is null then null when exists (select from {1} where not dropped) then error end as error
            from {0}""".formatted(OPENS_AT);

    private static final String RETURN_PERMIT =
            "update {0} set next_turn_at = next_turn_at - {1} * interval '1 millisecond'";

    private static final String PAUSE = """
            with held as materialized (
                select ctid from {1} where error is null limit 10000 for update skip locked),
            marked as (update {1} set error = {2} where ctid = any(array(select ctid from held)))
            update {0} set sender = null, failures = failures + 1, error = {2}, paused_until = {3}""";

    @Override
    public SendPermit acquirePermit(UUID instance, Duration interval, Duration handover) {
        Record row = database.run(sql -> sql.fetchSingle(
                ACQUIRE_PERMIT,
                MAIL_SERVER,
                MAIL,
                database.now(),
                DSL.val(instance),
                database.after(interval),
                DSL.val(handover.toMillis())));
        return new SendPermit(
                row.get("granted", boolean.class),
                Duration.between(row.get("now", Instant.class), row.get("opens_at", Instant.class)),
                row.get("failures", int.class),
                row.get("error", String.class));
    }

    @Override
    public void returnPermit(Duration interval) {
        database.run(sql -> sql.execute(RETURN_PERMIT, MAIL_SERVER, DSL.val(interval.toMillis())));
    }

    @Override
    public void pause(String error, Duration pause) {
        database.run(sql -> sql.execute(PAUSE, MAIL_SERVER, MAIL, DSL.val(error), database.after(pause)));
    }

    @Override
    public void failing(String error) {
        database.run(
                sql -> sql.update(MAIL_SERVER).set(MAIL_SERVER.ERROR, error).execute());
    }

    @Override
    public void working() {
        database.run(sql -> sql.update(MAIL_SERVER)
                .setNull(MAIL_SERVER.ERROR)
                .set(MAIL_SERVER.FAILURES, 0)
                .where(MAIL_SERVER.ERROR.isNotNull())
                .execute());
    }

    @Override
    public void resume() {
        database.run(sql -> sql.update(MAIL_SERVER)
                .setNull(MAIL_SERVER.SENDER)
                .set(MAIL_SERVER.PAUSED_UNTIL, Instant.EPOCH)
                .execute());
    }

    @Override
    public void release(UUID instance) {
        database.run(sql -> sql.update(MAIL_SERVER)
                .setNull(MAIL_SERVER.SENDER)
                .where(MAIL_SERVER.SENDER.eq(instance))
                .execute());
    }
}
