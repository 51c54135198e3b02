package dev.fermata.postgres.internal.queue;

import static dev.fermata.postgres.internal.schema.Tables.TRACKED_KEY;
import static dev.fermata.postgres.internal.schema.Tables.TRACKED_MESSAGE;
import static dev.fermata.postgres.internal.sql.Selection.uuids;

import com.google.common.collect.Lists;
import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.ExactText;
import dev.fermata.postgres.internal.sql.KeyDigests;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The tracking table. Every statement takes a whole batch. */
public record PgTrackingStore(Database database) implements TrackingStore {
    /** Run through plain JDBC, which sends the bodies as bytes. jOOQ would encode them in hexadecimal. */
    private static final String ADD = """
            insert into %1$s (id, tenant, source, retention, message_id, message_group, body, attributes, received_at,
                status, due_at)
            select id, ?, ?, ? * interval '1 millisecond', message_id, message_group, body, attributes, %2$s,
                'pending', case when message_group is null then %2$s end
            from unnest(?::uuid[], ?::text[], ?::text[], ?::bytea[], ?::text[]) with ordinality
                as given (id, message_id, message_group, body, attributes, place)
            order by place
            on conflict do nothing""";

    /** The update changes nothing, but returns an owner that committed after this statement began. */
    private static final String TAKE_KEYS = """
            with wanted as (select key, {5} as digest, owner_id from unnest({3}, {4}) as given (key, owner_id)),
            owned as (
                insert into {0} as taken (tenant, source, digest, owner_id)
                select {1}, {2}, digest, owner_id from wanted order by digest
                on conflict (tenant, source, digest) do update set owner_id = taken.owner_id
                returning digest, owner_id)
            select key, owned.owner_id from owned join wanted using (digest)""";

    private static final String RENEW = """
            with free as materialized (
                select id from {0} as message join unnest({1}, {2}) as mine (id, token) using (id, token)
                where message.id = any({1})
                for update of message skip locked)
            update {0} set due_at = {3} where id = any(array(select id from free))""";

    private static final String SETTLE = PlannerSettings.byKey("""
            update %1$s as message
            set token = null,
                status = outcome.status,
                attempts = attempts - (not counts)::int,
                error = case when counts then outcome.error else message.error end,
                execution_id = outcome.execution_id,
                due_at = case when outcome.status = 'pending' then (select %2$s) + delay * interval '1 millisecond' end,
                ended_at = case when ended then (select %2$s) end,
                purge_at = case when ended then (select %2$s) + retention end
            from unnest(?::uuid[], ?::uuid[], ?::text[], ?::boolean[], ?::text[], ?::uuid[], ?::bigint[], ?::boolean[])
                as outcome (id, token, status, ended, error, execution_id, delay, counts)
            where message.id = outcome.id and message.token = outcome.token
            returning message.id""");

    private static final String PURGE = """
            with old as materialized (
                select id from {0} where purge_at < {2} order by purge_at limit {3} for update skip locked),
            keys as (delete from {1} where owner_id = any(array(select id from old)))
            delete from {0} where id = any(array(select id from old))""";

    /** A loose index scan: reads only the message of each source that has been due for longest. */
    private static final String UNCLAIMED = """
            with recursive oldest as (
                (select source, due_at from {0} where due_at is not null order by source, due_at limit 1)
                union all
                select following.* from oldest, lateral (
                    select source, due_at from {0} where due_at is not null and source > oldest.source
                    order by source, due_at limit 1) as following)
            select source from oldest where due_at < {1} order by source limit {2}""";

    @Override
    public int add(Source source, Duration retention, List<NewMessage> messages) {
        return MessageGroups.of(database, messages, message -> source, message -> Optional.ofNullable(message.group()))
                .change(sql -> sql.connectionResult(connection -> insert(connection, source, retention, messages)));
    }

    @Override
    public ClaimResult claim(List<Quota> quotas, ClaimRequest request) {
        return new MessageClaims(database).claim(quotas, request);
    }

    @Override
    public Optional<Content> content(UUID id) {
        return database.run(sql -> sql.select(TRACKED_MESSAGE.BODY, TRACKED_MESSAGE.ATTRIBUTES)
                .from(TRACKED_MESSAGE)
                .where(TRACKED_MESSAGE.ID.eq(id))
                .fetchOptional(PgTrackingStore::contentOf));
    }

    @Override
    public Map<String, UUID> takeKeys(Source source, Map<String, UUID> wanted) {
        List<String> keys = List.copyOf(wanted.keySet());
        return database.run(sql -> sql.resultQuery(
                        TAKE_KEYS,
                        TRACKED_KEY,
                        DSL.val(source.tenant()),
                        DSL.val(source.name()),
                        DSL.val(keys.toArray(String[]::new)),
                        DSL.val(keys.stream().map(wanted::get).toArray(UUID[]::new)),
                        new KeyDigests(database).digest(DSL.val(source.tenant()), DSL.field("key", String.class)))
                .fetchMap(row -> row.get(0, String.class), row -> row.get(1, UUID.class)));
    }

    @Override
    public void renew(Collection<Claimed> messages, Duration lease) {
        database.run(sql -> sql.execute(
                RENEW,
                TRACKED_MESSAGE,
                DSL.val(messages.stream().map(Claimed::id).toArray(UUID[]::new)),
                DSL.val(messages.stream().map(Claimed::token).toArray(UUID[]::new)),
                database.after(lease)));
    }

    @Override
    public void undoClaims(Set<UUID> tokens) {
        database.run(sql -> sql.update(TRACKED_MESSAGE)
                .setNull(TRACKED_MESSAGE.TOKEN)
                .set(TRACKED_MESSAGE.DUE_AT, database.now())
                .set(TRACKED_MESSAGE.ATTEMPTS, TRACKED_MESSAGE.ATTEMPTS.minus(1))
                .where(TRACKED_MESSAGE.DUE_AT.isNotNull(), RowMappers.isAnyOf(TRACKED_MESSAGE.TOKEN, tokens))
                .execute());
    }

    @Override
    public Set<UUID> settle(List<Outcome> outcomes) {
        List<Claimed> messages = outcomes.stream().map(Outcome::item).toList();
        return MessageGroups.of(database, messages, Claimed::source, message -> Optional.ofNullable(message.group()))
                .change(sql -> sql.connectionResult(connection -> settle(connection, messages, outcomes)));
    }

    @Override
    public List<String> unclaimed(Duration dueFor, int limit) {
        return database.run(sql -> PlannerSettings.fetchByKey(
                        sql, UNCLAIMED, TRACKED_MESSAGE, database.after(dueFor.negated()), DSL.val(limit))
                .getValues(0, String.class));
    }

    @Override
    public int purge(int limit) {
        return database.run(sql -> sql.execute(PURGE, TRACKED_MESSAGE, TRACKED_KEY, database.now(), DSL.val(limit)));
    }

    private int insert(Connection connection, Source source, Duration retention, List<NewMessage> messages)
            throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(
                ADD.formatted(database.nameOf(TRACKED_MESSAGE), "(select " + database.clockCall() + ")"))) {
            insert.setString(1, source.tenant());
            insert.setString(2, source.name());
            insert.setLong(3, retention.toMillis());
            insert.setObject(4, column(messages, each -> each.id().toString(), String[]::new));
            insert.setObject(5, column(messages, NewMessage::messageId, String[]::new));
            insert.setObject(6, column(messages, NewMessage::group, String[]::new));
            insert.setObject(7, column(messages, each -> ExactText.encode(each.body()), byte[][]::new));
            insert.setObject(8, column(messages, NewMessage::attributes, String[]::new));
            return insert.executeUpdate();
        }
    }

    private Set<UUID> settle(Connection connection, List<Claimed> messages, List<Outcome> outcomes)
            throws SQLException {
        try (PreparedStatement settle =
                connection.prepareStatement(SETTLE.formatted(database.nameOf(TRACKED_MESSAGE), database.clockCall()))) {
            settle.setArray(1, uuids(connection, Lists.transform(messages, Claimed::id)));
            settle.setArray(2, uuids(connection, Lists.transform(messages, Claimed::token)));
            settle.setObject(3, column(outcomes, each -> EnumNames.of(each.status()), String[]::new));
            settle.setObject(4, column(outcomes, each -> each.status().hasEnded(), Boolean[]::new));
            settle.setObject(5, column(outcomes, Outcome::error, String[]::new));
            settle.setArray(6, connection.createArrayOf("uuid", column(outcomes, Outcome::executionId, UUID[]::new)));
            settle.setObject(7, column(outcomes, each -> each.retryIn().toMillis(), Long[]::new));
            settle.setObject(8, column(outcomes, Outcome::counts, Boolean[]::new));
            Set<UUID> settled = new HashSet<>();
            for (ResultSet rows = PlannerSettings.rowsOf(settle); rows.next(); ) {
                settled.add(rows.getObject(1, UUID.class));
            }
            return settled;
        }
    }

    /** One value of each row, as an array parameter. */
    static <T, V> V[] column(List<T> rows, Function<T, @Nullable V> value, IntFunction<V[]> array) {
        return rows.stream().map(value).toArray(array);
    }

    private static Content contentOf(Record row) {
        return new Content(ExactText.decode(row.get("body", byte[].class)), row.get("attributes", String.class));
    }
}
