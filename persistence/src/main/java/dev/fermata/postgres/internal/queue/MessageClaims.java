package dev.fermata.postgres.internal.queue;

import static dev.fermata.postgres.internal.queue.PgTrackingStore.column;
import static dev.fermata.postgres.internal.schema.Tables.TRACKED_MESSAGE;
import static dev.fermata.postgres.internal.sql.Selection.uuids;

import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.internal.store.TrackingStore.ClaimResult;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Content;
import dev.fermata.internal.store.TrackingStore.Quota;
import dev.fermata.internal.store.TrackingStore.Source;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.ExactText;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Claims messages for all of an instance's bindings, and counts their backlogs, in one statement. */
record MessageClaims(Database database) {
    /** Larger messages are read one by one when they are handled, so that a claim of any size takes little memory. */
    private static final int MAX_INLINE_BYTES = 16 << 10;

    /** The rows without an id are the counts. */
    private static final String CLAIM = PlannerSettings.byKey("""
            with bound as (select * from unnest(?::text[], ?::text[], ?::int[], ?::int[])
                as bound (tenant, source, quota, count_up_to)),
            candidate as materialized (
                select due.id from bound cross join lateral (
                    select id from %1$s
                    where bound.tenant in (tenant, '') and source = bound.source and due_at <= (select %2$s)
                        and (token is null or (? and token <> all(?)))
                    order by due_at, arrival limit bound.quota
                    for update skip locked) as due),
            claimed as (
                update %1$s set token = ?, attempts = attempts + 1,
                    due_at = (select %2$s) + ? * interval '1 millisecond'
                where id = any(array(select id from candidate))
                returning *, octet_length(body) + octet_length(attributes) as size)
            select id, tenant, source, size, arrival, message_id, message_group, received_at, attempts,
                case when size <= %3$s then body end as body, case when size <= %3$s then attributes end as attributes
            from claimed
            union all
            select null, tenant, source,
                (select count(*)::int from (
                    select from %1$s
                    where tenant = bound.tenant and source = bound.source and status = 'pending' and ended_at is null
                    limit bound.count_up_to) as pending),
                null, null, null, null, null, null, null
            from bound where count_up_to > 0
            order by arrival""");

    ClaimResult claim(List<Quota> quotas, ClaimRequest request) {
        String sql = CLAIM.formatted(database.nameOf(TRACKED_MESSAGE), database.clockCall(), MAX_INLINE_BYTES);
        return database.jdbc(connection -> {
            try (PreparedStatement claim = connection.prepareStatement(sql)) {
                claim.setObject(1, column(quotas, quota -> quota.source().tenant(), String[]::new));
                claim.setObject(2, column(quotas, quota -> quota.source().name(), String[]::new));
                claim.setObject(3, quotas.stream().mapToInt(Quota::messages).toArray());
                claim.setObject(4, quotas.stream().mapToInt(Quota::countUpTo).toArray());
                claim.setBoolean(5, request.takeOver());
                claim.setArray(6, uuids(connection, request.heldTokens()));
                claim.setObject(7, request.token());
                claim.setLong(8, request.lease().toMillis());
                return readClaim(PlannerSettings.rowsOf(claim), request.token());
            }
        });
    }

    private static ClaimResult readClaim(ResultSet rows, UUID token) throws SQLException {
        List<Claimed> claimed = new ArrayList<>();
        Map<Source, Integer> pending = new HashMap<>();
        while (rows.next()) {
            UUID id = rows.getObject("id", UUID.class);
            Source source = new Source(rows.getString("tenant"), rows.getString("source"));
            if (id == null) {
                pending.put(source, rows.getInt("size"));
            } else {
                claimed.add(claimed(rows, id, token, source));
            }
        }
        return new ClaimResult(claimed, pending);
    }

    private static Claimed claimed(ResultSet row, UUID id, UUID token, Source source) throws SQLException {
        byte[] body = row.getBytes("body");
        return new Claimed(
                id,
                token,
                source,
                row.getString("message_id"),
                row.getString("message_group"),
                row.getObject("received_at", OffsetDateTime.class).toInstant(),
                row.getInt("attempts"),
                row.getInt("size"),
                body == null ? null : new Content(ExactText.decode(body), row.getString("attributes")));
    }
}
