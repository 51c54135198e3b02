package dev.fermata.postgres.internal.event;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.MAIL;

import dev.fermata.event.Event;
import dev.fermata.internal.addon.shared.FailedMail;
import dev.fermata.internal.store.MailServerStore;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Paging;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The mail table. */
public record PgMailStore(Database database) implements MailStore {
    /**
     * The event may have been read before an erasure. The lock waits for one that is running, and then nothing is
     * added.
     */
    private static final String ADD = """
            insert into {0} (execution_id, seq, recipient, tenant, suspension_id, data, created_at, due_at)
            select {1}, {2}, recipient, {4}, {5}, {6}, {7}, {7} from unnest({3}) as recipient
            where exists (select from {8} where id = {1} and not erased for key share)
            on conflict do nothing""";

    /**
     * The update finds its rows by {@code ctid}, since a join that was planned for an empty table would scan all of it.
     */
    private static final String LEASE = """
            with due as materialized (
                select ctid from {0} where due_at <= {1} order by due_at limit {2} for update skip locked)
            update {0} set due_at = {3}, attempts = attempts + 1 where ctid = any(array(select ctid from due))
            returning execution_id, seq, recipient, tenant, suspension_id, data, created_at, attempts, dropped,
                {1} as now""";

    private static final String RESEND = """
            with chosen as materialized (select ctid from {0} where {1} limit {2} for update skip locked)
            update {0} set dropped = false, error = null, attempts = 0, created_at = {3}, due_at = {3}
            where ctid = any(array(select ctid from chosen))""";

    private static final Paging<FailedMail> FAILED = new Paging<>(
            "mail",
            row -> new FailedMail(
                    row.get(MAIL.RECIPIENT),
                    row.get(MAIL.SUSPENSION_ID),
                    row.get(MAIL.CREATED_AT),
                    row.get(MAIL.ERROR),
                    row.get(MAIL.DROPPED)),
            row -> row.get(MAIL.CREATED_AT) + " " + row.get(MAIL.EXECUTION_ID) + " " + row.get(MAIL.SEQ) + " "
                    + row.get(MAIL.RECIPIENT));

    @Override
    public void add(Event event, Collection<String> recipients, Json note) {
        database.run(sql -> sql.execute(
                ADD,
                MAIL,
                DSL.val(event.executionId()),
                DSL.val(event.seq()),
                DSL.val(recipients.toArray(String[]::new)),
                DSL.val(event.tenant()),
                DSL.val(event.suspensionId().orElseThrow()),
                DSL.val(note.toString()),
                database.now(),
                EXECUTION));
    }

    @Override
    public List<PendingMail> lease(int limit, Duration lease) {
        return database.run(sql -> PlannerSettings.fetchByKey(
                        sql, LEASE, MAIL, database.now(), DSL.val(limit), database.after(lease))
                .map(PgMailStore::pendingMail));
    }

    @Override
    public void postpone(PendingMail mail, @Nullable String error, Duration delay) {
        endLease(mail, error, mail.dropped(), delay);
    }

    @Override
    public void drop(PendingMail mail, String error, Duration keptFor) {
        endLease(mail, error, true, keptFor);
    }

    @Override
    public void remove(PendingMail mail) {
        database.run(sql -> sql.deleteFrom(MAIL)
                .where(is(mail), mail.dropped() ? MAIL.DROPPED.isTrue() : DSL.noCondition())
                .execute());
    }

    @Override
    public Page<FailedMail> failed(String tenant, PageRequest page) {
        Condition older = FAILED.after(page, position -> {
            String[] key = position.split(" ", 4);
            return DSL.row(MAIL.CREATED_AT, MAIL.EXECUTION_ID, MAIL.SEQ, MAIL.RECIPIENT)
                    .lt(
                            Checks.instant("cursor", Instant.parse(key[0])),
                            UUID.fromString(key[1]),
                            Integer.valueOf(key[2]),
                            Checks.key("cursor", key[3]));
        });
        return FAILED.read(
                database,
                page,
                limit -> DSL.select(MAIL.CREATED_AT, MAIL.EXECUTION_ID, MAIL.SEQ, MAIL.RECIPIENT)
                        .select(MAIL.SUSPENSION_ID, MAIL.ERROR, MAIL.DROPPED)
                        .from(MAIL)
                        .where(MAIL.TENANT.eq(tenant), MAIL.ERROR.isNotNull(), older)
                        .orderBy(
                                MAIL.CREATED_AT.desc(),
                                MAIL.EXECUTION_ID.desc(),
                                MAIL.SEQ.desc(),
                                MAIL.RECIPIENT.desc())
                        .limit(limit));
    }

    @Override
    public int resend(String tenant, @Nullable String recipient, @Nullable UUID suspensionId) {
        Condition dropped = DSL.and(
                MAIL.TENANT.eq(tenant),
                MAIL.ERROR.isNotNull(),
                MAIL.DROPPED.isTrue(),
                recipient == null ? DSL.noCondition() : MAIL.RECIPIENT.eq(recipient),
                suspensionId == null ? DSL.noCondition() : MAIL.SUSPENSION_ID.eq(suspensionId));
        return database.run(sql -> sql.execute(RESEND, MAIL, dropped, DSL.val(RESEND_LIMIT), database.now()));
    }

    @Override
    public MailServerStore server() {
        return new PgMailServerStore(database);
    }

    private void endLease(PendingMail mail, @Nullable String error, boolean dropped, Duration dueIn) {
        database.run(sql -> sql.update(MAIL)
                .set(MAIL.DUE_AT, database.after(dueIn))
                .set(MAIL.ERROR, DSL.coalesce(DSL.val(error, MAIL.ERROR), MAIL.ERROR))
                .set(MAIL.DROPPED, dropped)
                .where(is(mail), MAIL.ATTEMPTS.eq(mail.attempts()))
                .execute());
    }

    private static PendingMail pendingMail(Record row) {
        return new PendingMail(
                row.get("execution_id", UUID.class),
                row.get("seq", int.class),
                row.get("recipient", String.class),
                row.get("tenant", String.class),
                row.get("suspension_id", UUID.class),
                Json.parse(row.get("data", String.class)),
                row.get("created_at", Instant.class),
                row.get("attempts", int.class),
                row.get("dropped", boolean.class),
                row.get("now", Instant.class));
    }

    private static Condition is(PendingMail mail) {
        return DSL.and(
                MAIL.EXECUTION_ID.eq(mail.executionId()), MAIL.SEQ.eq(mail.seq()), MAIL.RECIPIENT.eq(mail.recipient()));
    }
}
