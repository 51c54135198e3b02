package dev.fermata.postgres.internal.event;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.OUTBOX;
import static dev.fermata.postgres.internal.schema.Tables.SUBSCRIPTION;

import dev.fermata.internal.addon.shared.FailingSubscription;
import dev.fermata.internal.background.lease.LeaseStore;
import dev.fermata.internal.execution.transition.OutboundMessage;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Exists;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jooq.impl.DSL;

/**
 * The outbox. There is no cursor over it, since a cursor would skip the events of a transaction that is still open.
 * {@link OutboxLeases} has the statements that lease and settle deliveries.
 */
public record PgOutboxStore(Database database) implements OutboxStore {
    /** Keeps outbound messages, which a workflow addresses itself, whether or not any instance has subscribed. */
    private static final String DELETE_UNSUBSCRIBED = """
            with recursive named (name) as (
                select min(subscription) from {0}
                union all
                select (select min(subscription) from {0} where subscription > name) from named where name is not null)
            delete from {0}
            where subscription = any(array(select name from named except select name from {1})) and message is null""";

    private static final String BEHIND = """
            select name from {0}
            where (select min(created_at) from {1} where subscription = name and failures > 0) < {2}
               or (select min(due_at) from {1} where subscription = name) < {3}
            order by name limit {4}""";

    private static final String FAILING = """
            select name, count(*)::int, coalesce((array_agg(error order by error is null, due_at desc))[1], '')
            from {0} cross join lateral (
                select error, due_at from {1} as outbox
                where subscription = name and failures > 0
                  and (select tenant from {2} where id = outbox.execution_id) = {3}
                limit {4}) as held
            group by name order by name""";

    /**
     * Wraps an insert into the history, so that each new event enters the outbox of every subscription that wants it.
     */
    public static String fanOut(Database database) {
        return """
                with event as (%%s returning execution_id, seq, at, type),
                queued as (
                    insert into %s (subscription, execution_id, seq, due_at)
                    select name, execution_id, seq, at
                    from event join %s on cardinality(types) = 0 or type = any(types)
                    returning subscription)
                select distinct subscription from queued""".formatted(database.nameOf(OUTBOX), database.nameOf(SUBSCRIPTION));
    }

    @Override
    public void subscribe(String name, Set<String> types) {
        String[] sorted = types.stream().sorted().toArray(String[]::new);
        database.atomically(sql -> {
            // A new subscription must not get the events that an earlier one of the same name left behind.
            sql.deleteFrom(OUTBOX)
                    .where(OUTBOX.SUBSCRIPTION.eq(name), OUTBOX.MESSAGE.isNull())
                    .andNot(Exists.rowIn(DSL.selectOne().from(SUBSCRIPTION).where(SUBSCRIPTION.NAME.eq(name))))
                    .execute();
            return sql.insertInto(SUBSCRIPTION, SUBSCRIPTION.NAME, SUBSCRIPTION.TYPES)
                    .values(name, sorted)
                    .onConflict(SUBSCRIPTION.NAME)
                    .doUpdate()
                    .set(SUBSCRIPTION.TYPES, sorted)
                    .execute();
        });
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
    public void deleteUnsubscribed() {
        database.run(sql -> sql.execute(PlannerSettings.byKey(DELETE_UNSUBSCRIBED), OUTBOX, SUBSCRIPTION));
    }

    @Override
    public LeaseStore<Delivery, DeliveryResult> leases(String subscription) {
        return new OutboxLeases(database, subscription);
    }

    @Override
    public Optional<OutboundMessage> outboundMessage(String subscription, UUID executionId, int seq) {
        return database.run(sql -> sql.select(OUTBOX.MESSAGE)
                .from(OUTBOX)
                .where(OUTBOX.SUBSCRIPTION.eq(subscription), OUTBOX.EXECUTION_ID.eq(executionId), OUTBOX.SEQ.eq(seq))
                .fetchOptional(row -> JsonBinding.read(row.value1(), OutboundMessage.class)));
    }

    @Override
    public List<FailingSubscription> failing(String tenant) {
        return database.run(sql -> sql.resultQuery(
                        FAILING,
                        SUBSCRIPTION,
                        OUTBOX,
                        EXECUTION,
                        DSL.val(tenant),
                        DSL.val(FailingSubscription.MOST_COUNTED))
                .fetch(row -> new FailingSubscription(
                        row.get(0, String.class), row.get(1, Integer.class), row.get(2, String.class))));
    }

    @Override
    public List<String> behind(Duration failingFor, Duration dueFor, int limit) {
        return database.run(sql -> sql.resultQuery(
                        BEHIND,
                        SUBSCRIPTION,
                        OUTBOX,
                        database.after(failingFor.negated()),
                        database.after(dueFor.negated()),
                        DSL.val(limit))
                .fetch(0, String.class));
    }
}
