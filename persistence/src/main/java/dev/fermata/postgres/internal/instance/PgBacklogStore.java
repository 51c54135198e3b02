package dev.fermata.postgres.internal.instance;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.MAIL;
import static dev.fermata.postgres.internal.schema.Tables.NOTICE;
import static dev.fermata.postgres.internal.schema.Tables.OUTBOX;
import static dev.fermata.postgres.internal.schema.Tables.SCHEDULE;
import static dev.fermata.postgres.internal.schema.Tables.SUBSCRIPTION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static dev.fermata.postgres.internal.schema.Tables.TRACKED_MESSAGE;
import static dev.fermata.postgres.internal.schema.Tables.WORK;
import static dev.fermata.postgres.internal.schema.Tables.WORKFLOW_VERSION;

import dev.fermata.internal.addon.store.BacklogStore;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.schedule.PgScheduleStore;
import dev.fermata.postgres.internal.sql.Database;
import java.time.Duration;
import java.util.List;
import org.jooq.impl.DSL;

/** Counts what waits, in one statement. Each part scans an index in order, and stops at the limit. */
public record PgBacklogStore(Database database) implements BacklogStore {
    /** The other plans read all that matches before they stop, and compiling takes longer than the statement. */
    private static final String SETTINGS = """
            select set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                   set_config('enable_sort', 'off', true), set_config('jit', 'off', true),
                   set_config('statement_timeout', '10s', true)""";

    /**
     * "backlog" is a loose index scan over tenant, status and source, so that a large one cannot hide another. Its
     * count uses "between", since with "=" the planner could scan the primary key for the order, past every other
     * message.
     */
    private static final String READ = """
            with recursive backlog as (
                (select tenant, status, source, received_at from {11} where ended_at is null
                 order by tenant, status, source, id limit 1)
                union all
                select following.* from backlog, lateral (
                    select tenant, status, source, received_at from {11}
                    where ended_at is null and (tenant, status, source) > (backlog.tenant, backlog.status, backlog.source)
                    order by tenant, status, source, id limit 1) as following),
            waiting (kind, name, size, since) as (
                select 'readyWork', workflow, size, since from {2} as definition, lateral (
                    select count(*) as size, min(due_at) as since from (
                        select due_at from {3}
                        where workflow = definition.workflow and version = definition.version and due_at <= {0}
                        order by due_at limit {1}) as head) as counted
                union all
                select 'overdueSuspensions', '', count(*), min(expires_at) from (
                    select expires_at from {4} where status = 'pending' and expires_at <= {0}
                    order by expires_at limit {1}) as head
                union all
                select 'stalledExecutions', '', count(*), null from (
                    select from {5} where stalled order by tenant, id limit {1}) as head
                union all
                select 'dueNotices', '', count(*), min(due_at) from (
                    select due_at from {6} where due_at <= {0} order by due_at limit {1}) as head
                union all
                select 'dueSchedules', '', count(*), min(due_at) from (
                    select due_at from {7} where due_at <= {0} order by due_at limit {1}) as head
                union all
                select 'blockedSchedules', '', count(*), null from (
                    select from {7} where {12} limit {1}) as head
                union all
                select 'undeliveredEvents', name, size, since from {8} as subscriber, lateral (
                    select count(*) as size, min(created_at) as since from (
                        select created_at from {9} where subscription = subscriber.name
                        order by due_at limit {1}) as head) as counted
                union all
                select 'failingEvents', name, size, since from {8} as subscriber, lateral (
                    select count(*) as size, min(created_at) as since from (
                        select created_at from {9} where subscription = subscriber.name and failures > 0
                        order by created_at limit {1}) as head) as counted
                union all
                select 'unsentMail', '', count(*), min(created_at) from (
                    select created_at from {10} where not dropped order by due_at limit {1}) as head
                union all
                select status || 'Messages', source, size, received_at from backlog, lateral (
                    select count(*) as size from (
                        select from {11}
                        where ended_at is null and tenant = backlog.tenant and status = backlog.status
                          and source between backlog.source and backlog.source
                        order by source, id limit {1}) as head) as counted
                where status in ('pending', 'held', 'parked'))
            select kind, name, least(sum(size), {1}), greatest(extract(epoch from {0} - min(since)) * 1000, 0)::bigint
            from waiting group by kind, name""";

    @Override
    public List<Backlog> read(int limit) {
        return database.reading(sql -> {
            sql.execute(SETTINGS);
            return sql.resultQuery(
                            READ,
                            database.now(),
                            DSL.inline(limit),
                            WORKFLOW_VERSION,
                            WORK,
                            SUSPENSION,
                            EXECUTION,
                            NOTICE,
                            SCHEDULE,
                            SUBSCRIPTION,
                            OUTBOX,
                            MAIL,
                            TRACKED_MESSAGE,
                            PgScheduleStore.BLOCKED)
                    .fetch(row -> new Backlog(
                            RowMappers.enumValue(Kind.class, row.get(0, String.class)),
                            row.get(1, String.class),
                            row.get(2, long.class),
                            Duration.ofMillis(row.get(3, long.class))));
        });
    }
}
