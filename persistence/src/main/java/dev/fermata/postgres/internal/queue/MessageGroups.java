package dev.fermata.postgres.internal.queue;

import static dev.fermata.postgres.internal.schema.Tables.TRACKED_MESSAGE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.postgres.internal.sql.Database;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * The groups of ordered messages that a transaction changes.
 *
 * <p>Only the head of a group has a {@code due_at}. Whoever adds to a group or moves its head takes the group's lock
 * before touching a row, and calls {@link #advance} afterwards. Without the lock, a message that arrives while the one
 * before it ends would be seen by neither transaction, and never fall due.
 */
record MessageGroups(Database database, List<Group> groups) {
    record Group(TrackingStore.Source source, String name) {}

    private static final String ADVANCE = """
            with touched as (select * from unnest({1}, {2}, {3}) as touched (tenant, source, name)),
            heads as materialized (
                select touched.*,
                    (select id from {0}
                     where tenant = touched.tenant and source = touched.source and message_group = touched.name
                         and status = 'parked' order by arrival limit 1) as parked,
                    (select id from {0}
                     where tenant = touched.tenant and source = touched.source and message_group = touched.name
                         and status = 'pending' order by arrival limit 1) as pending
                from touched),
            held as (
                update {0} as message set status = 'held', held_by = heads.parked
                from heads
                where heads.parked is not null and message.status = 'pending' and message.tenant = heads.tenant
                    and message.source = heads.source and message.message_group = heads.name)
            update {0} set due_at = {4}
            where id = any(array(select pending from heads where parked is null)) and due_at is null""";

    /** The groups of those items that have one. */
    static <T> MessageGroups of(
            Database database,
            Collection<T> items,
            Function<T, TrackingStore.Source> source,
            Function<T, Optional<String>> group) {
        return new MessageGroups(
                database,
                items.stream()
                        .flatMap(item -> group.apply(item).map(name -> new Group(source.apply(item), name)).stream())
                        .distinct()
                        .toList());
    }

    /** Makes a change to messages of these groups. With no groups it needs no transaction of its own. */
    <T> T change(Function<DSLContext, T> statements) {
        if (groups.isEmpty()) {
            return database.run(statements);
        }
        return database.atomically(sql -> {
            lock(sql);
            T result = statements.apply(sql);
            advance(sql);
            return result;
        });
    }

    /** Sorted, to prevent deadlocks. The locks are advisory, because a group has no row of its own. */
    private void lock(DSLContext sql) {
        String table = database.renderer().render(TRACKED_MESSAGE);
        Long[] keys = groups.stream()
                .map(group -> String.join(
                        "\0", table, group.source().tenant(), group.source().name(), group.name()))
                .map(name ->
                        Hashing.farmHashFingerprint64().hashString(name, UTF_8).asLong())
                .sorted()
                .toArray(Long[]::new);
        sql.fetch("select count(pg_advisory_xact_lock(key)) from unnest({0}) as key", DSL.val(keys));
    }

    /** Marks the messages behind a parked one as held. If none is parked, makes the earliest pending one due. */
    private void advance(DSLContext sql) {
        sql.execute(
                ADVANCE,
                TRACKED_MESSAGE,
                DSL.val(groups.stream().map(group -> group.source().tenant()).toArray(String[]::new)),
                DSL.val(groups.stream().map(group -> group.source().name()).toArray(String[]::new)),
                DSL.val(groups.stream().map(Group::name).toArray(String[]::new)),
                database.now());
    }
}
