package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.row.RowMappers.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.CHILD_UNDO;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.LEASE_EXTENSION;
import static dev.fermata.postgres.internal.schema.Tables.RUNNING_ATTEMPT;
import static dev.fermata.postgres.internal.schema.Tables.WORK;
import static java.util.Objects.requireNonNull;

import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.row.RowSizes;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import dev.fermata.postgres.internal.sql.ResultRow;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims work and keeps its leases. */
public final class PgWorkStore implements WorkStore {
    private static final Logger LOG = LoggerFactory.getLogger(PgWorkStore.class);

    /**
     * The candidates are materialized, because a locking subquery that the planner runs twice claims more than its
     * limit. {@code offset 0} keeps the check for an extension a lookup by key, made only for an expired lease. The
     * last row has no execution, and says how soon more work falls due. Large states are taken until their sum reaches
     * the budget; PostgreSQL knows a text's length without reading it.
     */
    private static final String CLAIM = """
            with moment as materialized (select %2$s as now),
            held as (select * from unnest(?::text[], ?::int[], ?::int[]) as held (workflow, version, quota)),
            candidate as materialized (
                select due.execution_id, due.bytes
                from held cross join lateral (
                    select execution_id, due_at, %4$s as bytes from %1$s as work
                    where workflow = held.workflow and version = held.version
                      and due_at <= (select now from moment) and (token is null or (? and not exists (
                          select from %3$s as extension
                          where extension.execution_id = work.execution_id and extension.token = work.token
                            and expires_at > (select now from moment) offset 0)))
                      and (? or %4$s <= %5$s)
                    order by due_at limit held.quota
                    for update skip locked) as due
                order by due.due_at limit ?),
            fitting as materialized (
                select execution_id from (
                    select execution_id, bytes,
                        sum(bytes) filter (where bytes > %5$s) over (rows unbounded preceding) - bytes as before
                    from candidate) as sized
                where bytes <= %5$s or before < ?),
            claimed as (
                update %1$s set token = ?, attempts = attempts + 1,
                    due_at = (select now from moment) + ? * interval '1 millisecond'
                where execution_id = any(array(select execution_id from fitting))
                returning execution_id, attempts)
            select execution_id, attempts::bigint from claimed
            union all
            select null, case when (select count(*) from fitting) < (select count(*) from candidate) then 0
                else ceil(extract(epoch from min(next.due_at) - (select now from moment)) * 1000)::bigint end
            from held cross join lateral (
                select due_at from %1$s
                where workflow = held.workflow and version = held.version and due_at > (select now from moment)
                order by due_at limit 1) as next""";

    /**
     * A row that a transition has locked is skipped, and is not reported as gone. A caller's transaction can hold that
     * lock for longer than the lease, so such a lease is extended in a table that nobody else locks.
     */
    private static final String RENEW = """
            with mine as (select * from unnest({1}, {2}) as mine (execution_id, token)),
            free as materialized (
                select execution_id from {0} as work join mine using (execution_id, token)
                for update of work skip locked),
            renewed as (update {0} set due_at = {3} where execution_id = any(array(select execution_id from free))),
            extended as (
                insert into {5} (execution_id, token, expires_at)
                select execution_id, token, {3} from {0} as work join mine using (execution_id, token)
                where execution_id not in (select execution_id from free)
                on conflict do nothing),
            lapsed as (
                delete from {5} where (execution_id, token, expires_at) in (
                    select execution_id, token, expires_at from {5} where expires_at < {6} for update skip locked))
            select mine.execution_id, work.token is null as lost
            from mine
            left join {0} as work on work.execution_id = mine.execution_id and work.token = mine.token
            left join {4} as execution on execution.id = mine.execution_id
            where work.token is null or execution.closing""";

    private static final String MARK_RUNNING = """
            with gone as (
                delete from {0} where (execution_id, holder_id) in (
                    select execution_id, holder_id from {0}
                    where case when holder_id = {1} then execution_id <> all({2}) else expires_at < {4} end
                    for update skip locked))
            insert into {0} (execution_id, holder_id, expires_at) select unnest({2}), {1}, {3}
            on conflict (execution_id, holder_id) do update set expires_at = excluded.expires_at""";

    private final Database database;
    private final String claim;

    public PgWorkStore(Database database) {
        this.database = database;
        String bytes = "coalesce((select %s from %s where id = work.execution_id), 0)"
                .formatted(RowSizes.OF_EXECUTION, database.nameOf(EXECUTION));
        this.claim = PlannerSettings.byKey(CLAIM.formatted(
                database.nameOf(WORK),
                database.clockCall(),
                database.nameOf(LEASE_EXTENSION),
                bytes,
                Limits.SMALL_BYTES));
    }

    @Override
    public Claim claim(Quota quota, UUID token, Duration lease, boolean takeOver) {
        List<DefinitionId> held = List.copyOf(quota.each().keySet());
        Map<UUID, Integer> attempts = new HashMap<>();
        Optional<Duration> nextDueIn = database.jdbc(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(claim)) {
                statement.setObject(1, held.stream().map(DefinitionId::workflow).toArray(String[]::new));
                statement.setObject(
                        2, held.stream().mapToInt(DefinitionId::version).toArray());
                statement.setObject(3, held.stream().mapToInt(quota.each()::get).toArray());
                statement.setBoolean(4, takeOver);
                statement.setBoolean(5, quota.bytes() > 0);
                statement.setInt(6, quota.total());
                statement.setLong(7, quota.bytes());
                statement.setObject(8, token);
                statement.setLong(9, lease.toMillis());
                return readClaim(PlannerSettings.rowsOf(statement), attempts);
            }
        });
        List<Claimed> work = read(attempts, token, lease);
        // Unreadable rows used up part of the quota, so more work may be due now.
        return new Claim(work, work.size() < attempts.size() ? Optional.of(Duration.ZERO) : nextDueIn);
    }

    @Override
    public LeaseStatus renew(Map<UUID, UUID> tokens, Duration lease) {
        List<UUID> executions = List.copyOf(tokens.keySet());
        Map<Boolean, List<UUID>> byLoss = database.run(sql -> sql.resultQuery(
                        RENEW,
                        WORK,
                        DSL.val(executions.toArray(UUID[]::new)),
                        DSL.val(executions.stream().map(tokens::get).toArray(UUID[]::new)),
                        database.after(lease),
                        EXECUTION,
                        LEASE_EXTENSION,
                        database.now())
                .fetchGroups(row -> row.get(1, Boolean.class), row -> row.get(0, UUID.class)));
        return new LeaseStatus(
                Set.copyOf(byLoss.getOrDefault(true, List.of())), Set.copyOf(byLoss.getOrDefault(false, List.of())));
    }

    @Override
    public Set<UUID> release(Set<UUID> tokens) {
        return database.run(sql -> {
            Set<UUID> done = release(sql, isAnyOf(WORK.TOKEN, tokens), database.now());
            if (!done.isEmpty()) {
                // A claim's rows share its token, and a locked one was skipped.
                sql.fetchValues(DSL.selectDistinct(WORK.TOKEN).from(WORK).where(isAnyOf(WORK.TOKEN, done)))
                        .forEach(done::remove);
            }
            return done;
        });
    }

    @Override
    public boolean keep(UUID executionId, UUID token, UUID newToken) {
        return database.run(sql -> sql.update(WORK)
                        .set(WORK.TOKEN, newToken)
                        .set(WORK.ATTEMPTS, WORK.ATTEMPTS.minus(1))
                        .where(WORK.EXECUTION_ID.eq(DSL.select(WORK.EXECUTION_ID)
                                .from(WORK)
                                .where(WORK.EXECUTION_ID.eq(executionId), WORK.TOKEN.eq(token))
                                .forUpdate()
                                .skipLocked()))
                        .execute())
                > 0;
    }

    @Override
    public void markRunning(UUID instance, Set<UUID> executions, Duration lease) {
        database.run(sql -> sql.execute(
                MARK_RUNNING,
                RUNNING_ATTEMPT,
                DSL.val(instance),
                DSL.val(executions.toArray(UUID[]::new)),
                database.after(lease),
                database.now()));
    }

    @Override
    public boolean isMarkedRunning(Set<UUID> executions) {
        return database.run(sql -> sql.fetchExists(
                RUNNING_ATTEMPT,
                isAnyOf(RUNNING_ATTEMPT.EXECUTION_ID, executions),
                RUNNING_ATTEMPT.EXPIRES_AT.gt(database.now())));
    }

    @Override
    public List<PendingCleanup.Undo> childUndos(UUID parent, int seq) {
        String steps = database.run(sql -> sql.select(CHILD_UNDO.STEPS)
                .from(CHILD_UNDO)
                .where(CHILD_UNDO.EXECUTION_ID.eq(parent), CHILD_UNDO.SEQ.eq(seq))
                .fetchSingle()
                .value1());
        return List.of(JsonBinding.read(steps, PendingCleanup.Undo[].class));
    }

    /** Returns the tokens that the freed rows had. */
    private static Set<UUID> release(DSLContext sql, Condition leases, Field<Instant> dueAt) {
        Table<?> leased = DSL.select(WORK.EXECUTION_ID, WORK.TOKEN)
                .from(WORK)
                .where(leases)
                .forUpdate()
                .skipLocked()
                .asTable("leased");
        Field<UUID> token = requireNonNull(leased.field(WORK.TOKEN));
        return new HashSet<>(sql.update(WORK)
                .setNull(WORK.TOKEN)
                .set(WORK.DUE_AT, dueAt)
                .set(WORK.ATTEMPTS, WORK.ATTEMPTS.minus(1))
                .from(leased)
                .where(WORK.EXECUTION_ID.eq(leased.field(WORK.EXECUTION_ID)))
                .returningResult(token)
                .fetch(token));
    }

    /** Returns how soon more work falls due. */
    private static Optional<Duration> readClaim(ResultSet rows, Map<UUID, Integer> attempts) throws SQLException {
        Optional<Duration> nextDueIn = Optional.empty();
        while (rows.next()) {
            UUID execution = rows.getObject(1, UUID.class);
            if (execution == null) {
                nextDueIn = Optional.ofNullable(rows.getObject(2, Long.class)).map(Duration::ofMillis);
            } else {
                attempts.put(execution, rows.getInt(2));
            }
        }
        return nextDueIn;
    }

    /** A statement of its own: the claim's snapshot may be older than the work rows that it went on to lock. */
    private List<Claimed> read(Map<UUID, Integer> attempts, UUID token, Duration lease) {
        if (attempts.isEmpty()) {
            return List.of();
        }
        List<Claimed> work = new ArrayList<>();
        for (ResultRow row : RowMappers.EXECUTIONS.byId(database, attempts.keySet(), Function.identity())) {
            UUID id = row.get(EXECUTION.ID);
            try {
                work.add(new Claimed(RowMappers.execution(row), requireNonNull(attempts.get(id))));
            } catch (RuntimeException e) {
                // A newer release may have written it, and an instance of that release needs its attempts.
                LOG.error("Execution {} cannot be read, and is tried again in {}.", id, lease, e);
                database.run(
                        sql -> release(sql, WORK.EXECUTION_ID.eq(id).and(WORK.TOKEN.eq(token)), database.after(lease)));
            }
        }
        return work;
    }
}
