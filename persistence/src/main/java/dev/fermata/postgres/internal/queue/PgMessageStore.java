package dev.fermata.postgres.internal.queue;

import static dev.fermata.postgres.internal.schema.Tables.TRACKED_KEY;
import static dev.fermata.postgres.internal.schema.Tables.TRACKED_MESSAGE;
import static org.jooq.impl.DSL.noCondition;

import dev.fermata.internal.api.view.TrackedMessageView;
import dev.fermata.internal.queue.tracking.MessageAttributes;
import dev.fermata.internal.store.MessageStore;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.ExactText;
import dev.fermata.postgres.internal.sql.Paging;
import dev.fermata.queue.MessageChange;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.TrackedMessage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.UpdateSetMoreStep;
import org.jooq.impl.DSL;

/** Reads tracked messages, and replays and discards the parked ones. */
public record PgMessageStore(Database database) implements MessageStore {
    private static final Paging<TrackedMessage> MESSAGES = new Paging<>(
            "messages",
            PgMessageStore::message,
            row -> row.get(TRACKED_MESSAGE.ID).toString());

    private record Changed(boolean isApplied, TrackedMessage message) implements MessageChange {}

    @Override
    public Optional<TrackedMessage> find(String tenant, UUID id) {
        return database.run(sql -> find(sql, tenant, id));
    }

    @Override
    public ResultPage<TrackedMessage> list(String tenant, MessageQuery query, PageRequest page) {
        Condition matching = DSL.and(
                TRACKED_MESSAGE.TENANT.eq(tenant),
                query.source().map(TRACKED_MESSAGE.SOURCE::eq).orElse(noCondition()),
                query.messageId().map(TRACKED_MESSAGE.MESSAGE_ID::eq).orElse(noCondition()),
                query.status().map(PgMessageStore::hasStatus).orElse(noCondition()),
                MESSAGES.after(page, id -> TRACKED_MESSAGE.ID.lt(UUID.fromString(id))));
        return MESSAGES.read(
                database,
                page,
                rows -> DSL.selectFrom(TRACKED_MESSAGE)
                        .where(matching)
                        .orderBy(TRACKED_MESSAGE.ID.desc())
                        .limit(rows));
    }

    @Override
    public Optional<MessageChange> replay(String tenant, UUID id) {
        return unpark(
                tenant,
                id,
                sql -> sql.update(TRACKED_MESSAGE)
                        .set(TRACKED_MESSAGE.STATUS, EnumNames.of(MessageStatus.PENDING))
                        .set(TRACKED_MESSAGE.DUE_AT, database.now())
                        .set(TRACKED_MESSAGE.ATTEMPTS, 0));
    }

    @Override
    public Optional<MessageChange> discard(String tenant, UUID id) {
        return unpark(
                tenant,
                id,
                sql -> sql.update(TRACKED_MESSAGE)
                        .set(TRACKED_MESSAGE.STATUS, EnumNames.of(MessageStatus.DISCARDED))
                        .set(TRACKED_MESSAGE.ENDED_AT, database.now())
                        .set(TRACKED_MESSAGE.PURGE_AT, DSL.field("{0} + retention", Instant.class, database.now())));
    }

    private Optional<MessageChange> unpark(String tenant, UUID id, Function<DSLContext, UpdateSetMoreStep<?>> update) {
        return find(tenant, id)
                .map(before -> database.inTransaction(transaction -> MessageGroups.of(
                                transaction,
                                List.of(before),
                                message -> new TrackingStore.Source(tenant, message.source()),
                                TrackedMessage::group)
                        .change(sql -> {
                            boolean applied = update.apply(sql)
                                            .where(TRACKED_MESSAGE.ID.eq(id), hasStatus(MessageStatus.PARKED))
                                            .execute()
                                    > 0;
                            TrackedMessage after = find(sql, tenant, id).orElse(before);
                            if (applied) {
                                release(sql, tenant, after);
                            }
                            return new Changed(applied, after);
                        })));
    }

    /** Releases the group of a message that was parked, and its keys if it has been discarded. */
    private static void release(DSLContext sql, String tenant, TrackedMessage message) {
        message.group()
                .ifPresent(group -> sql.update(TRACKED_MESSAGE)
                        .set(TRACKED_MESSAGE.STATUS, EnumNames.of(MessageStatus.PENDING))
                        .setNull(TRACKED_MESSAGE.HELD_BY)
                        .where(
                                TRACKED_MESSAGE.TENANT.eq(tenant),
                                TRACKED_MESSAGE.SOURCE.eq(message.source()),
                                TRACKED_MESSAGE.MESSAGE_GROUP.eq(group),
                                hasStatus(MessageStatus.HELD))
                        .execute());
        if (message.status() == MessageStatus.DISCARDED) {
            sql.deleteFrom(TRACKED_KEY)
                    .where(TRACKED_KEY.OWNER_ID.eq(message.id()))
                    .execute();
        }
    }

    private static Optional<TrackedMessage> find(DSLContext sql, String tenant, UUID id) {
        return sql.selectFrom(TRACKED_MESSAGE)
                .where(TRACKED_MESSAGE.ID.eq(id), TRACKED_MESSAGE.TENANT.eq(tenant))
                .fetchOptional(PgMessageStore::message);
    }

    /** Repeats the partial indexes' conditions, with a literal status, so that the planner can use them. */
    private static Condition hasStatus(MessageStatus status) {
        Condition matches = TRACKED_MESSAGE.STATUS.eq(DSL.inline(EnumNames.of(status)));
        return status.hasEnded() ? matches : matches.and(TRACKED_MESSAGE.ENDED_AT.isNull());
    }

    private static TrackedMessage message(Record row) {
        return new TrackedMessageView(
                row.get(TRACKED_MESSAGE.ID),
                row.get(TRACKED_MESSAGE.SOURCE),
                row.get(TRACKED_MESSAGE.MESSAGE_ID),
                Optional.ofNullable(row.get(TRACKED_MESSAGE.MESSAGE_GROUP)),
                ExactText.decode(row.get(TRACKED_MESSAGE.BODY)),
                MessageAttributes.read(row.get(TRACKED_MESSAGE.ATTRIBUTES)),
                RowMappers.enumValue(MessageStatus.class, row.get(TRACKED_MESSAGE.STATUS)),
                row.get(TRACKED_MESSAGE.ATTEMPTS),
                Optional.ofNullable(row.get(TRACKED_MESSAGE.ERROR)),
                Optional.ofNullable(row.get(TRACKED_MESSAGE.HELD_BY)),
                Optional.ofNullable(row.get(TRACKED_MESSAGE.EXECUTION_ID)),
                row.get(TRACKED_MESSAGE.RECEIVED_AT),
                Optional.ofNullable(row.get(TRACKED_MESSAGE.ENDED_AT)));
    }
}
