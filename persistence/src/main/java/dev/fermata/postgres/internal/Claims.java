package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.Rows.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.WORK;
import static java.util.Objects.requireNonNull;

import dev.fermata.internal.definition.DefinitionId;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.postgres.internal.sql.Database;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Claims work and keeps its leases. */
record Claims(Database database) implements WorkStore {
    /**
     * The candidates are materialized, because a locking subquery that the planner runs twice claims more than its
     * limit. The last row has no execution, and says how soon more work falls due.
     */
    private static final String CLAIM = """
            with moment as materialized (select {1} as now),
            held as (select * from unnest({2}, {3}, {4}) as held (workflow, version, quota)),
            candidate as materialized (
                select due.execution_id
                from held cross join lateral (
                    select execution_id, due_at from {0}
                    where workflow = held.workflow and version = held.version
                      and due_at <= (select now from moment) and (token is null or {5})
                    order by due_at limit held.quota
                    for update skip locked) as due
                order by due.due_at limit {6}),
            claimed as (
                update {0} set token = {7}, due_at = {8}, attempts = attempts + 1
                where execution_id = any(array(select execution_id from candidate))
                returning execution_id, attempts)
            select execution_id, attempts::bigint from claimed
            union all
            select null, ceil(extract(epoch from min(next.due_at) - (select now from moment)) * 1000)::bigint
            from held cross join lateral (
                select due_at from {0}
                where workflow = held.workflow and version = held.version and due_at > (select now from moment)
                order by due_at limit 1) as next""";

    /** A row that a transition has locked is skipped, and is not reported as gone. */
    private static final String RENEW = """
            with mine as (select * from unnest({1}, {2}) as mine (execution_id, token)),
            free as materialized (
                select execution_id from {0} as work join mine using (execution_id, token)
                for update of work skip locked),
            renewed as (update {0} set due_at = {3} where execution_id = any(array(select execution_id from free)))
            select mine.execution_id, work.token is null as lost
            from mine
            left join {0} as work on work.execution_id = mine.execution_id and work.token = mine.token
            left join {4} as execution on execution.id = mine.execution_id
            where work.token is null or execution.closing""";

    @Override
    public Claim claim(Quota quota, UUID token, Duration lease, boolean takeOver) {
        List<DefinitionId> held = List.copyOf(quota.each().keySet());
        return database.run(sql -> {
            Map<UUID, Integer> attempts = new HashMap<>();
            Optional<Duration> nextDueIn = Optional.empty();
            for (Record row : sql.resultQuery(
                    CLAIM,
                    WORK,
                    database.clock(),
                    DSL.val(held.stream().map(DefinitionId::workflow).toArray(String[]::new)),
                    DSL.val(held.stream().map(DefinitionId::version).toArray(Integer[]::new)),
                    DSL.val(held.stream().map(quota.each()::get).toArray(Integer[]::new)),
                    DSL.val(takeOver),
                    DSL.val(quota.total()),
                    DSL.val(token),
                    database.after(lease))) {
                if (row.get(0) == null) {
                    nextDueIn = Optional.ofNullable(row.get(1, Long.class)).map(Duration::ofMillis);
                } else {
                    attempts.put(row.get(0, UUID.class), row.get(1, Integer.class));
                }
            }
            return new Claim(read(sql, attempts), nextDueIn);
        });
    }

    @Override
    public News renew(Map<UUID, UUID> tokens, Duration lease) {
        List<UUID> executions = List.copyOf(tokens.keySet());
        Map<Boolean, List<UUID>> byLoss = database.run(sql -> sql.resultQuery(
                        RENEW,
                        WORK,
                        DSL.val(executions.toArray(UUID[]::new)),
                        DSL.val(executions.stream().map(tokens::get).toArray(UUID[]::new)),
                        database.after(lease),
                        EXECUTION)
                .fetchGroups(row -> row.get(1, Boolean.class), row -> row.get(0, UUID.class)));
        return new News(
                Set.copyOf(byLoss.getOrDefault(true, List.of())), Set.copyOf(byLoss.getOrDefault(false, List.of())));
    }

    @Override
    public void handBack(Set<UUID> tokens) {
        database.run(sql -> sql.update(WORK)
                .setNull(WORK.TOKEN)
                .set(WORK.DUE_AT, database.now())
                .set(WORK.ATTEMPTS, WORK.ATTEMPTS.minus(1))
                .where(WORK.EXECUTION_ID.in(DSL.select(WORK.EXECUTION_ID)
                        .from(WORK)
                        .where(isAnyOf(WORK.TOKEN, tokens))
                        .forUpdate()
                        .skipLocked()))
                .execute());
    }

    /** A statement of its own: the claim's snapshot may be older than the work rows that it went on to lock. */
    private static List<Claimed> read(DSLContext sql, Map<UUID, Integer> attempts) {
        if (attempts.isEmpty()) {
            return List.of();
        }
        return sql.selectFrom(EXECUTION)
                .where(isAnyOf(EXECUTION.ID, attempts.keySet()))
                .orderBy(EXECUTION.ID)
                .fetch(row -> new Claimed(Rows.execution(row), requireNonNull(attempts.get(row.get(EXECUTION.ID)))));
    }
}
