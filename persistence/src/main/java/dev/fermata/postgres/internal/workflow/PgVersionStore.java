package dev.fermata.postgres.internal.workflow;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static dev.fermata.postgres.internal.schema.Tables.VERSION_HOLDER;
import static dev.fermata.postgres.internal.schema.Tables.WORKFLOW_VERSION;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.store.VersionStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Exists;
import dev.fermata.postgres.internal.sql.Paging;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Record4;
import org.jooq.SelectJoinStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The instances and the live executions of each workflow version. Executions are found through
 * {@code execution_live_by_version}.
 */
public record PgVersionStore(Database database) implements VersionStore {
    private static final Paging<Usage> VERSIONS = new Paging<>(
            "workflows",
            PgVersionStore::usage,
            row -> row.get(WORKFLOW_VERSION.VERSION) + " " + row.get(WORKFLOW_VERSION.WORKFLOW));
    private static final Paging<ExecutionRow> LIVE = new Paging<>(
            "live", RowMappers::execution, row -> row.get(EXECUTION.ID).toString());

    private static final Condition LIVE_ON_VERSION = DSL.and(
            EXECUTION.WORKFLOW.eq(WORKFLOW_VERSION.WORKFLOW),
            EXECUTION.VERSION.eq(WORKFLOW_VERSION.VERSION),
            EXECUTION.ENDED_AT.isNull());

    /** Written as the index {@code execution_by_undo_version} has it. */
    private static final Condition MAY_UNDO_ON_VERSION = DSL.condition(
            "{0} is not null and string_to_array({0}, ',') @> array[{1} || '/' || {2}]",
            EXECUTION.UNDO_VERSIONS, WORKFLOW_VERSION.WORKFLOW, WORKFLOW_VERSION.VERSION);

    /** The value of {@code undo_versions}. No workflow's name has either separator. */
    public static @Nullable String toColumn(List<DefinitionId> versions) {
        return versions.isEmpty()
                ? null
                : versions.stream()
                        .map(id -> id.workflow() + "/" + id.version())
                        .collect(joining(","));
    }

    @Override
    public void hold(UUID instance, Collection<DefinitionId> versions, Duration lease) {
        database.run(sql -> sql.execute(
                """
                insert into {0} (holder_id, workflow, version, expires_at)
                select {1}, workflow, version, {2} from unnest({3}, {4}) as held (workflow, version)
                on conflict (holder_id, workflow, version) do update set expires_at = excluded.expires_at""",
                VERSION_HOLDER,
                DSL.val(instance),
                database.after(lease),
                DSL.val(versions.stream().map(DefinitionId::workflow).toArray(String[]::new)),
                DSL.val(versions.stream().map(DefinitionId::version).toArray(Integer[]::new))));
    }

    @Override
    public void release(UUID instance) {
        // Skipping what is locked keeps this from deadlocking with an instance that renews late.
        database.run(sql -> sql.deleteFrom(VERSION_HOLDER)
                .where(DSL.row(VERSION_HOLDER.HOLDER_ID, VERSION_HOLDER.WORKFLOW, VERSION_HOLDER.VERSION)
                        .in(DSL.select(VERSION_HOLDER.HOLDER_ID, VERSION_HOLDER.WORKFLOW, VERSION_HOLDER.VERSION)
                                .from(VERSION_HOLDER)
                                .where(VERSION_HOLDER
                                        .HOLDER_ID
                                        .eq(instance)
                                        .or(VERSION_HOLDER.EXPIRES_AT.lt(database.now())))
                                .forUpdate()
                                .skipLocked()))
                .execute());
    }

    @Override
    public ResultPage<Usage> usage(UUID caller, String tenant, PageRequest page) {
        Condition later = VERSIONS.after(page, position -> {
            int space = position.indexOf(' ');
            return DSL.row(WORKFLOW_VERSION.WORKFLOW, WORKFLOW_VERSION.VERSION)
                    .gt(
                            Checks.key("cursor", position.substring(space + 1)),
                            Integer.valueOf(position.substring(0, space)));
        });
        return VERSIONS.read(
                database,
                page,
                rows -> selectUsage(caller, tenant)
                        .where(later)
                        .orderBy(WORKFLOW_VERSION.WORKFLOW, WORKFLOW_VERSION.VERSION)
                        .limit(rows));
    }

    @Override
    public Optional<Usage> usage(UUID caller, String tenant, DefinitionId version) {
        return database.run(sql -> sql.fetchOptional(selectUsage(caller, tenant).where(is(version))))
                .map(PgVersionStore::usage);
    }

    @Override
    public List<DefinitionId> stranded(UUID caller, int limit) {
        // Selecting the first in index order, instead of using "exists", keeps the planner from choosing a table scan.
        Field<UUID> firstLive = DSL.field(DSL.select(EXECUTION.ID)
                .from(EXECUTION)
                .where(LIVE_ON_VERSION)
                .orderBy(EXECUTION.TENANT, EXECUTION.ID)
                .limit(DSL.inline(1)));
        return database.run(sql -> sql.select(WORKFLOW_VERSION.WORKFLOW, WORKFLOW_VERSION.VERSION)
                .from(WORKFLOW_VERSION)
                .where(
                        isHeld(caller).not(),
                        firstLive.isNotNull().or(undoing(DSL.noCondition()).gt(0)))
                .orderBy(WORKFLOW_VERSION.WORKFLOW, WORKFLOW_VERSION.VERSION)
                .limit(limit)
                .fetch(row -> new DefinitionId(row.value1(), row.value2())));
    }

    @Override
    public Optional<Graph.Shape> shape(DefinitionId version) {
        return database.run(sql -> sql.select(WORKFLOW_VERSION.SHAPE)
                .from(WORKFLOW_VERSION)
                .where(is(version))
                .fetchOptional(row -> JsonBinding.read(row.value1(), Graph.Shape.class)));
    }

    @Override
    public Live live(String tenant, DefinitionId version, PageRequest page) {
        Condition wanted = DSL.and(
                EXECUTION.WORKFLOW.eq(version.workflow()),
                EXECUTION.VERSION.eq(version.version()),
                EXECUTION.TENANT.eq(tenant),
                EXECUTION.ENDED_AT.isNull(),
                LIVE.after(page, id -> EXECUTION.ID.gt(UUID.fromString(id))));
        ResultPage<ExecutionRow> executions = LIVE.readAll(
                database,
                page,
                rows -> DSL.selectFrom(EXECUTION)
                        .where(wanted)
                        .orderBy(EXECUTION.ID)
                        .limit(rows));
        List<UUID> pending = executions.items().stream()
                .filter(row -> row.status() == ExecutionStatus.SUSPENDED)
                .map(row -> requireNonNull(row.suspensionId()))
                .toList();
        return database.run(sql -> new Live(
                executions,
                sql.select(RowMappers.SUSPENSION_WITHOUT_PAYLOAD)
                        .from(SUSPENSION)
                        .where(RowMappers.isAnyOf(SUSPENSION.ID, pending))
                        .fetchMap(SUSPENSION.ID, RowMappers::suspension),
                sql.select(database.clock()).fetchSingle().value1()));
    }

    private SelectJoinStep<Record4<String, Integer, Integer, Boolean>> selectUsage(UUID caller, String tenant) {
        return DSL.select(
                        WORKFLOW_VERSION.WORKFLOW,
                        WORKFLOW_VERSION.VERSION,
                        DSL.field(DSL.selectCount().from(EXECUTION).where(LIVE_ON_VERSION, EXECUTION.TENANT.eq(tenant)))
                                .plus(undoing(EXECUTION.TENANT.eq(tenant))),
                        DSL.field(isHeld(caller)))
                .from(WORKFLOW_VERSION);
    }

    /** Counts the executions that may have to undo a child on the version. A count keeps the planner on the index. */
    private static Field<Integer> undoing(Condition which) {
        return DSL.field(DSL.selectCount().from(EXECUTION).where(MAY_UNDO_ON_VERSION, which));
    }

    private Condition isHeld(UUID caller) {
        return Exists.rowIn(DSL.selectOne()
                .from(VERSION_HOLDER)
                .where(
                        VERSION_HOLDER.WORKFLOW.eq(WORKFLOW_VERSION.WORKFLOW),
                        VERSION_HOLDER.VERSION.eq(WORKFLOW_VERSION.VERSION),
                        VERSION_HOLDER.HOLDER_ID.eq(caller).or(VERSION_HOLDER.EXPIRES_AT.gt(database.now()))));
    }

    private static Condition is(DefinitionId version) {
        return WORKFLOW_VERSION.WORKFLOW.eq(version.workflow()).and(WORKFLOW_VERSION.VERSION.eq(version.version()));
    }

    private static Usage usage(Record row) {
        return new Usage(
                row.get(WORKFLOW_VERSION.WORKFLOW),
                row.get(WORKFLOW_VERSION.VERSION),
                row.get(2, Long.class),
                row.get(3, Boolean.class));
    }
}
