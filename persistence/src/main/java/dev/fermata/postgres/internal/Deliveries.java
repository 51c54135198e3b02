package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.OUTBOX;
import static dev.fermata.postgres.internal.schema.Tables.SUBSCRIPTION;
import static java.util.stream.Collectors.groupingBy;

import dev.fermata.internal.erasure.Redaction;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.transition.Letter;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Plans;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The outbox. There is no cursor over it, since a cursor would pass the events of a transaction that is still open. */
record Deliveries(Database database) implements OutboxStore {
    private static final int EVENTS_IN_A_PARCEL = 32;

    /**
     * Only an execution's earliest event can be leased, so whoever holds it may deliver those behind it as well.
     * The update goes by row address, since a join that was planned for an empty table would read all of it.
     */
    private static final String LEASE = """
            with head as materialized (
                select ctid from {0} as outbox
                where subscription = {1} and due_at <= {2}
                  and seq = (
                      select min(seq) from {0} as sibling
                      where subscription = {1} and execution_id = outbox.execution_id)
                order by due_at limit {3}
                for update skip locked)
            update {0} set token = {4}, due_at = {5} where ctid = any(array(select ctid from head))
            returning execution_id, failures""";

    private static final String RENEW = """
            update {0} as outbox set due_at = {4}
            from unnest({2}, {3}) as mine (execution_id, token)
            where subscription = {1} and outbox.execution_id = mine.execution_id and outbox.token = mine.token""";

    /**
     * What stays behind a failed event waits as long as it does, so that no lease has to look at it meanwhile. An error
     * may quote the event, so it is kept only if the execution is neither erased nor locked by an erasure.
     */
    private static final String SETTLE = """
            with receipt as (
                select * from unnest({2}, {3}, {4}, {5}, {6}) as receipt (execution_id, token, delivered, error, delay)),
            intact as materialized (
                select id from {8} where id = any(array(select execution_id from receipt where error is not null))
                    and not erased for key share skip locked),
            deleted as (
                delete from {0} as outbox using receipt
                where subscription = {1} and outbox.execution_id = receipt.execution_id and seq <= delivered)
            update {0} as outbox
            set token = null,
                due_at = {7} + delay * interval '1 millisecond',
                failures = failures + (receipt.error is not null and seq = (
                    select min(seq) from {0}
                    where subscription = {1} and execution_id = receipt.execution_id and seq > delivered))::int,
                error = case when receipt.error is null or receipt.execution_id in (select id from intact)
                    then receipt.error else {9} end
            from receipt
            where subscription = {1} and outbox.execution_id = receipt.execution_id and seq > delivered
              and (outbox.token = receipt.token or (outbox.token is null and receipt.error is not null))""";

    private static final String FAILING = """
            select name, count(*)::int, coalesce((array_agg(error order by error is null, due_at desc))[1], '')
            from {0} cross join lateral (
                select error, due_at from {1} as outbox
                where subscription = name and failures > 0
                  and (select tenant from {2} where id = outbox.execution_id) = {3}
                limit {4}) as held
            group by name order by name""";

    /** Wraps an insert into the history, so that each new event enters the outbox of every subscription that wants it. */
    static String fanOut(Database database) {
        return """
                with event as (%%s returning execution_id, seq, at, type),
                posted as (
                    insert into %s (subscription, execution_id, seq, due_at)
                    select name, execution_id, seq, at
                    from event join %s on cardinality(types) = 0 or type = any(types)
                    returning subscription)
                select distinct subscription from posted""".formatted(database.nameOf(OUTBOX), database.nameOf(SUBSCRIPTION));
    }

    @Override
    public void subscribe(String name, Set<String> types) {
        String[] sorted = types.stream().sorted().toArray(String[]::new);
        database.run(sql -> sql.insertInto(SUBSCRIPTION, SUBSCRIPTION.NAME, SUBSCRIPTION.TYPES)
                .values(name, sorted)
                .onConflict(SUBSCRIPTION.NAME)
                .doUpdate()
                .set(SUBSCRIPTION.TYPES, sorted)
                .execute());
    }

    @Override
    public boolean unsubscribe(String name) {
        return database.atomically(sql -> {
            int removed = sql.deleteFrom(SUBSCRIPTION)
                    .where(SUBSCRIPTION.NAME.eq(name))
                    .execute();
            sql.deleteFrom(OUTBOX).where(OUTBOX.SUBSCRIPTION.eq(name)).execute();
            return removed > 0;
        });
    }

    @Override
    public List<Parcel> lease(String subscription, UUID token, int limit, Duration lease) {
        return database.run(sql -> {
            Map<UUID, Integer> failures = Plans.fetchByKey(
                            sql,
                            LEASE,
                            OUTBOX,
                            DSL.val(subscription),
                            database.now(),
                            DSL.val(limit),
                            DSL.val(token),
                            database.after(lease))
                    .intoMap(row -> row.get(0, UUID.class), row -> row.get(1, Integer.class));
            if (failures.isEmpty()) {
                return List.of();
            }
            return events(sql, subscription, failures.keySet()).stream()
                    .collect(groupingBy(
                            Rows::origin, LinkedHashMap::new, Collectors.mapping(Rows::event, Collectors.toList())))
                    .entrySet()
                    .stream()
                    .map(events -> new Parcel(
                            token,
                            events.getKey(),
                            events.getValue(),
                            failures.getOrDefault(events.getKey().id(), 0)))
                    .toList();
        });
    }

    @Override
    public Optional<Letter> letter(String subscription, UUID executionId, int seq) {
        return database.run(sql -> sql.select(OUTBOX.MESSAGE)
                .from(OUTBOX)
                .where(OUTBOX.SUBSCRIPTION.eq(subscription), OUTBOX.EXECUTION_ID.eq(executionId), OUTBOX.SEQ.eq(seq))
                .fetchOptional(row -> JsonBinding.read(row.value1(), Letter.class)));
    }

    @Override
    public void renew(String subscription, Collection<Parcel> parcels, Duration lease) {
        if (!parcels.isEmpty()) {
            database.run(sql -> sql.execute(
                    RENEW,
                    OUTBOX,
                    DSL.val(subscription),
                    DSL.val(parcels.stream().map(parcel -> parcel.origin().id()).toArray(UUID[]::new)),
                    DSL.val(parcels.stream().map(Parcel::token).toArray(UUID[]::new)),
                    database.after(lease)));
        }
    }

    @Override
    public void settle(String subscription, List<Receipt> receipts) {
        if (!receipts.isEmpty()) {
            database.run(sql -> sql.execute(
                    SETTLE,
                    OUTBOX,
                    DSL.val(subscription),
                    DSL.val(receipts.stream()
                            .map(receipt -> receipt.parcel().origin().id())
                            .toArray(UUID[]::new)),
                    DSL.val(receipts.stream()
                            .map(receipt -> receipt.parcel().token())
                            .toArray(UUID[]::new)),
                    DSL.val(receipts.stream().map(Deliveries::lastDelivered).toArray(Integer[]::new)),
                    DSL.val(receipts.stream().map(Receipt::error).toArray(String[]::new)),
                    DSL.val(receipts.stream()
                            .map(receipt -> receipt.retryIn().toMillis())
                            .toArray(Long[]::new)),
                    database.now(),
                    EXECUTION,
                    DSL.val(Redaction.TEXT)));
        }
    }

    @Override
    public List<Failing> failing(String tenant) {
        return database.run(sql -> sql.resultQuery(
                        FAILING, SUBSCRIPTION, OUTBOX, EXECUTION, DSL.val(tenant), DSL.val(Failing.MOST_COUNTED))
                .fetch(row ->
                        new Failing(row.get(0, String.class), row.get(1, Integer.class), row.get(2, String.class))));
    }

    private static List<Record> events(DSLContext sql, String subscription, Set<UUID> executions) {
        Table<?> waiting = DSL.select(OUTBOX.SEQ)
                .from(OUTBOX)
                .where(OUTBOX.SUBSCRIPTION.eq(subscription), OUTBOX.EXECUTION_ID.eq(EXECUTION.ID))
                .orderBy(OUTBOX.SEQ)
                .limit(DSL.inline(EVENTS_IN_A_PARCEL))
                .asTable("waiting");
        return sql.select(Rows.ORIGIN_FIELDS)
                .select(HISTORY.fields())
                .from(EXECUTION)
                .crossJoin(DSL.lateral(waiting))
                .join(HISTORY)
                .on(HISTORY.EXECUTION_ID.eq(EXECUTION.ID), HISTORY.SEQ.eq(waiting.field(OUTBOX.SEQ)))
                .where(Rows.isAnyOf(EXECUTION.ID, executions))
                .orderBy(EXECUTION.ID, HISTORY.SEQ)
                .fetch();
    }

    private static int lastDelivered(Receipt receipt) {
        return receipt.delivered() == 0
                ? 0
                : receipt.parcel().events().get(receipt.delivered() - 1).seq();
    }
}
