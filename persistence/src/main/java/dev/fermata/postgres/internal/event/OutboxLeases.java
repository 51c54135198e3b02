package dev.fermata.postgres.internal.event;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.OUTBOX;

import com.google.common.collect.Lists;
import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.internal.background.lease.LeaseStore;
import dev.fermata.internal.retention.erasure.Redaction;
import dev.fermata.internal.store.OutboxStore.Delivery;
import dev.fermata.internal.store.OutboxStore.DeliveryResult;
import dev.fermata.internal.text.Limits;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.Record;
import org.jooq.Result;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/**
 * Leases one subscription's events. Only an execution's earliest row, its head, can be leased, so whoever holds it may
 * deliver the rows behind it as well.
 *
 * <p>Rows that will wait long behind their head are deferred: their {@code due_at} becomes infinity, so that later
 * leases need not scan them. Only the head's holder defers them, and the statement that deletes a head makes the next
 * row due, so no head is ever deferred.
 *
 * <p>Writes find their rows by {@code ctid}, since a join that was planned for an empty table would scan all of it. In
 * each template {0} is the outbox and {1} the subscription.
 */
record OutboxLeases(Database database, String subscription) implements LeaseStore<Delivery, DeliveryResult> {
    private static final int EVENTS_PER_DELIVERY = 32;

    /** Covers the columns of an event and of its execution that are names, keys or ids, at their limits. */
    private static final int BYTES_BESIDES_DATA = 3 << 10;

    /** Counts an outbound message too, which is read during the delivery. {@code octet_length} fetches no text. */
    private static final String SIZE = """
            %d + coalesce(octet_length(outbox.message), 0) + coalesce((
                select octet_length(data) from {2} where execution_id = outbox.execution_id and seq = outbox.seq), 0)""".formatted(BYTES_BESIDES_DATA);

    private static final String LEASE = """
            with head as materialized (
                select ctid, due_at, %s as size from {0} as outbox
                where subscription = {1} and due_at <= {3}
                  and seq = (
                      select min(seq) from {0} as sibling
                      where subscription = {1} and execution_id = outbox.execution_id)
                order by due_at limit {4}
                for update skip locked),
            counted as (select ctid, size, sum(size) over (order by due_at, ctid) - size as before from head)
            update {0} as outbox set token = {5}, due_at = {6}
            from counted where outbox.ctid = counted.ctid and before < {7}
            returning execution_id, seq, failures, size""".formatted(SIZE);

    /** {@code waiting} counts one more row than a delivery can have, to show whether any are left behind. */
    private static final String EVENTS = """
            select {7}, head.failures, next.bytes, next.waiting
            from unnest({3}, {4}, {5}) as head (execution_id, seq, failures),
                lateral (
                    select seq, size, count(*) over () as waiting, row_number() over (order by seq) as place,
                        sum(size) over (order by seq) as bytes, first_value(size) over (order by seq) as first
                    from (
                        select seq, %1$s as size from {0} as outbox
                        where subscription = {1} and execution_id = head.execution_id and seq >= head.seq
                        order by seq limit %2$d + 1) as sized) as next,
                lateral (select * from {8} where id = head.execution_id offset 0) as execution,
                lateral (select * from {2} where execution_id = head.execution_id and seq = next.seq offset 0) as history
            where place <= %2$d and bytes - first <= {6}
            order by head.execution_id, next.seq""".formatted(SIZE, EVENTS_PER_DELIVERY);

    /** The heads whose leases are still held. Skips a locked one, which is being erased or leased again. */
    private static final String HELD = """
            held as materialized (
                select mine.*, head.ctid as address
                from unnest({2}, {3}, {4}) with ordinality as mine (execution_id, seq, token, place), lateral (
                    select ctid from {0}
                    where subscription = {1} and execution_id = mine.execution_id and seq = mine.seq
                        and token = mine.token
                    for update skip locked) as head)""";

    private static final String RENEW = """
            with %s
            update {0} set due_at = {5} where ctid = any(array(select address from held))""".formatted(HELD);

    private static final String MARK_STUCK = """
            with %s
            update {0} set failures = greatest(failures, 1), error = {5}
            where ctid = any(array(select address from held))""".formatted(HELD);

    /** Searches backwards for the last deferred row, and so reads only the rows that were added since. */
    private static final String DEFER = """
            with %s
            update {0} set due_at = 'infinity' where ctid = any(array(
                select behind.ctid from held, lateral (
                    select ctid from {0}
                    where subscription = {1} and execution_id = held.execution_id and seq > coalesce((
                        select seq from {0}
                        where subscription = {1} and execution_id = held.execution_id and seq > held.seq
                            and not isfinite(due_at)
                        order by seq desc limit 1), held.seq)
                    offset 0) as behind))""".formatted(HELD);

    /** An error may quote the event, so it is kept only if the execution is neither erased nor locked by an erasure. */
    private static final String SETTLE = """
            with %s,
            result as materialized (
                select * from held
                join unnest({5}, {6}, {7}, {8}) with ordinality as given (delivered, error, failed, delay, place)
                    using (place)),
            intact as materialized (
                select id from {10} where id = any(array(select execution_id from result where error is not null))
                    and not erased for key share skip locked),
            deleted as (
                delete from {0} where ctid = any(array(
                    select taken.ctid from result, lateral (
                        select ctid from {0}
                        where subscription = {1} and execution_id = result.execution_id
                            and seq between result.seq and delivered
                        offset 0) as taken))),
            remaining as materialized (
                select result.*, next.ctid as next_address from result, lateral (
                    select ctid from {0}
                    where subscription = {1} and execution_id = result.execution_id
                        and seq >= greatest(result.seq, delivered + 1)
                    order by seq limit 1) as next),
            updated as (
                update {0} as outbox
                set token = null,
                    due_at = {9} + delay * interval '1 millisecond',
                    failures = failures + failed::int,
                    error = case when remaining.error is null then outbox.error
                        when remaining.execution_id in (select id from intact) then remaining.error else {11} end
                from remaining
                where outbox.ctid = next_address and (outbox.token is not null or delay > 0 or due_at > {9}))
            select execution_id from unnest({2}, {3}, {4}) as mine (execution_id, seq, token)
            where execution_id not in (select execution_id from held) and token = (
                select token from {0} where subscription = {1} and execution_id = mine.execution_id and seq = mine.seq)""".formatted(HELD);

    private static final List<Field<?>> EVENT_FIELDS = Stream.concat(
                    RowMappers.ORIGIN_FIELDS.stream(), HISTORY.fieldStream())
            .toList();
    private static final Field<Integer> FAILURES = DSL.field(DSL.name("failures"), SQLDataType.INTEGER);
    private static final Field<Long> BYTES = DSL.field(DSL.name("bytes"), SQLDataType.BIGINT);
    private static final Field<Long> WAITING = DSL.field(DSL.name("waiting"), SQLDataType.BIGINT);

    @Override
    public List<Delivery> claim(ClaimRequest request) {
        long bytes = request.bytes();
        if (request.limit() == 0 || bytes <= 0) {
            return List.of();
        }
        Result<Record> heads = database.run(sql -> PlannerSettings.fetchByKey(
                sql,
                LEASE,
                OUTBOX,
                DSL.val(subscription),
                HISTORY,
                database.now(),
                DSL.val(request.limit()),
                DSL.val(request.token()),
                database.after(request.lease()),
                DSL.val(bytes)));
        if (heads.isEmpty()) {
            return List.of();
        }
        long left = bytes
                - heads.stream().mapToLong(head -> head.get("size", long.class)).sum();
        // A delivery that hangs keeps its memory, so each gets only a small share, however few there are.
        long share = Math.max(0, Math.min(left / heads.size(), Limits.BATCH_BYTES / EVENTS_PER_DELIVERY));
        List<Delivery> deliveries = new ArrayList<>();
        List<Delivery> withMoreBehind = new ArrayList<>();
        for (Result<Record> rows : events(heads, share).intoGroups(EXECUTION.ID).values()) {
            Record last = rows.get(rows.size() - 1);
            Delivery delivery = new Delivery(
                    request.token(),
                    RowMappers.origin(last),
                    rows.map(RowMappers::event),
                    last.get(FAILURES),
                    last.get(BYTES));
            deliveries.add(delivery);
            if (last.get(WAITING) > rows.size()) {
                withMoreBehind.add(delivery);
            }
        }
        write(DEFER, withMoreBehind);
        return deliveries;
    }

    /** Also defers the events that were added behind these deliveries while they ran. */
    @Override
    public void renew(List<Delivery> deliveries, Duration lease) {
        write(RENEW, deliveries, database.after(lease));
        write(DEFER, deliveries);
    }

    /** Makes them show as failing. The outbox is where every instance's console, metrics and health find failures. */
    @Override
    public void markStuck(List<Delivery> deliveries, Duration stuckFor) {
        write(
                MARK_STUCK,
                deliveries,
                DSL.val("The listener has not returned for over " + stuckFor.toSeconds() + " seconds."));
    }

    @Override
    public DeliveryResult handBack(Delivery delivery, Duration retryIn) {
        return new DeliveryResult(delivery, 0, null, false, retryIn);
    }

    @Override
    public DeliveryResult underNewLease(DeliveryResult result, Delivery claimedAgain) {
        return new DeliveryResult(
                claimedAgain, result.lastDelivered(), result.error(), result.failed(), result.retryIn());
    }

    /** Deletes the events that were delivered, and makes each execution's next one due. */
    @Override
    public Set<UUID> settle(List<DeliveryResult> results) {
        write(
                DEFER,
                results.stream()
                        .filter(result -> !result.retryIn().isZero())
                        .map(DeliveryResult::item)
                        .toList());
        QueryPart[] parts = parts(
                results.stream().map(DeliveryResult::item).toList(),
                DSL.val(results.stream().map(DeliveryResult::lastDelivered).toArray(Integer[]::new)),
                DSL.val(results.stream().map(DeliveryResult::error).toArray(String[]::new)),
                DSL.val(results.stream().map(DeliveryResult::failed).toArray(Boolean[]::new)),
                DSL.val(results.stream()
                        .map(result -> result.retryIn().toMillis())
                        .toArray(Long[]::new)),
                database.now(),
                EXECUTION,
                DSL.val(Redaction.TEXT));
        return database.run(
                sql -> PlannerSettings.fetchByKey(sql, SETTLE, parts).intoSet(0, UUID.class));
    }

    /** Each head's event, and as many of the following as fit into its share. */
    private Result<Record> events(Result<Record> heads, long share) {
        List<Field<?>> fields = new ArrayList<>(EVENT_FIELDS);
        fields.addAll(List.of(FAILURES, BYTES, WAITING));
        return database.run(sql -> sql.resultQuery(
                        EVENTS,
                        OUTBOX,
                        DSL.val(subscription),
                        HISTORY,
                        DSL.val(heads.intoArray("execution_id", UUID.class)),
                        DSL.val(heads.intoArray("seq", Integer.class)),
                        DSL.val(heads.intoArray("failures", Integer.class)),
                        DSL.val(share),
                        DSL.list(EVENT_FIELDS.stream()
                                .map(field -> DSL.field(DSL.name(
                                        RowMappers.ORIGIN_FIELDS.contains(field) ? "execution" : "history",
                                        field.getName())))
                                .toList()),
                        EXECUTION)
                .coerce(fields)
                .fetch());
    }

    private void write(String template, List<Delivery> deliveries, QueryPart... extra) {
        if (!deliveries.isEmpty()) {
            database.run(sql -> sql.execute(PlannerSettings.byKey(template), parts(deliveries, extra)));
        }
    }

    /** For a template that begins with {@link #HELD}. The extra parts are numbered from 5. */
    private QueryPart[] parts(List<Delivery> deliveries, QueryPart... extra) {
        List<QueryPart> parts = Lists.newArrayList(
                OUTBOX,
                DSL.val(subscription),
                DSL.val(deliveries.stream()
                        .map(delivery -> delivery.origin().id())
                        .toArray(UUID[]::new)),
                DSL.val(deliveries.stream()
                        .map(delivery -> delivery.events().get(0).seq())
                        .toArray(Integer[]::new)),
                DSL.val(deliveries.stream().map(Delivery::token).toArray(UUID[]::new)));
        parts.addAll(List.of(extra));
        return parts.toArray(QueryPart[]::new);
    }
}
