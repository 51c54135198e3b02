package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.OUTBOX;
import static dev.fermata.postgres.internal.schema.Tables.WORK;
import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.OutboundMessage;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.execution.transition.Snapshot;
import dev.fermata.internal.execution.transition.WorkRow;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.postgres.internal.approval.SuspensionWrites;
import dev.fermata.postgres.internal.event.PgOutboxStore;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.Columns;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Pipeline;
import dev.fermata.postgres.internal.workflow.PgVersionStore;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Turns the changes of a batch into one set-based statement for each table that they touch. */
final class ChangeWrites {
    /** A row, with the execution that owns it. */
    private record Owned<R>(Origin origin, R row) {}

    private record Work(UUID execution, DefinitionId definition, WorkRow row) {}

    private final BulkStatement<ExecutionRow> insertExecutions;
    private final BulkStatement<ExecutionRow> insertExecutionsIfFree;
    private final BulkStatement<ExecutionRow> updateExecutions;
    private final BulkStatement<ExecutionRow> updateExecutionsAndStates;
    private final BulkStatement<Work> insertWork;
    private final BulkStatement<Work> updateWork;
    private final BulkStatement<UUID> deleteWork;
    private final BulkStatement<Owned<EventRow>> insertEvents;
    private final BulkStatement<Owned<EventRow>> insertOutboundMessages;

    private final EffectWrites effects;
    private final SuspensionWrites suspensions;

    ChangeWrites(Database database) {
        effects = new EffectWrites(database);
        suspensions = new SuspensionWrites(database);
        Columns<ExecutionRow> progress = progress(database);
        updateExecutions = progress.update();
        updateExecutionsAndStates =
                progress.with(EXECUTION.STATE, ExecutionRow::state).update();
        insertExecutions = withOrigin(progress).insert();
        insertExecutionsIfFree = insertExecutions.wrappedIn("%s on conflict do nothing returning id");
        insertWork = work(database).insert();
        // An upsert always uses the primary key. An update would be a join, which may be planned badly (see below).
        updateWork = work(database).upsert();
        // Not a join: the table is often empty when it is analysed, and a join planned for that scans all of it.
        deleteWork = new BulkStatement<>(
                "delete from " + database.nameOf(WORK) + " where execution_id = any(?::text::uuid[])",
                List.of(id -> id));
        insertOutboundMessages = outboundMessages(database)
                .insert()
                .wrappedIn("with posted as (%s returning subscription) select distinct subscription from posted");
        insertEvents = events(database).insert().wrappedIn(PgOutboxStore.fanOut(database));
    }

    /** Returns the ids that it inserted. */
    Pipeline ofNew(List<ExecutionRow> executions) {
        return new Pipeline().add(insertExecutionsIfFree, executions);
    }

    /** Returns the subscriptions that got events. */
    Pipeline of(List<ExecutionRow> created, List<Change> changes) {
        Difference rows = new Difference();
        changes.forEach(rows::add);
        Pipeline pipeline = new Pipeline()
                .add(insertExecutions, created)
                .add(updateExecutions, rows.executions)
                .add(updateExecutionsAndStates, rows.executionsWithNewState)
                .add(insertWork, rows.newWork)
                .add(updateWork, rows.work)
                .add(deleteWork, rows.finishedWork)
                .add(
                        insertOutboundMessages,
                        rows.events.stream()
                                .filter(it -> it.row.message() != null)
                                .toList())
                .add(insertEvents, rows.events);
        return effects.addTo(suspensions.addTo(pipeline, changes), changes);
    }

    /** The rows that differ between the snapshots before and after. */
    private static final class Difference {
        final List<ExecutionRow> executions = new ArrayList<>();
        final List<ExecutionRow> executionsWithNewState = new ArrayList<>();
        final List<Work> work = new ArrayList<>();
        final List<Work> newWork = new ArrayList<>();
        final List<UUID> finishedWork = new ArrayList<>();
        final List<Owned<EventRow>> events = new ArrayList<>();

        void add(Change change) {
            Snapshot before = change.before();
            Snapshot after = change.after();
            ExecutionRow execution = after.execution();
            Origin origin = execution.origin();
            if (before != null && !before.execution().equals(execution)) {
                boolean sameState = before.execution().state().equals(execution.state());
                (sameState ? executions : executionsWithNewState).add(execution);
            }
            if (change.changesWork()) {
                if (after.work() == null) {
                    finishedWork.add(origin.id());
                } else {
                    (before == null || before.work() == null ? newWork : work)
                            .add(new Work(origin.id(), execution.workDefinition(), after.work()));
                }
            }
            change.events().forEach(event -> events.add(new Owned<>(origin, event)));
        }
    }

    private static Columns<ExecutionRow> progress(Database database) {
        return Columns.<ExecutionRow>of(database, EXECUTION)
                .with(EXECUTION.ID, ExecutionRow::id)
                .with(EXECUTION.STATUS, row -> EnumNames.of(row.status()))
                .with(EXECUTION.STALLED, row -> row.status() == ExecutionStatus.STALLED)
                .with(EXECUTION.NODE, ExecutionRow::node)
                .with(EXECUTION.CUE, ExecutionRow::waitResult)
                .with(
                        EXECUTION.AGENDA,
                        row -> row.cleanup().equals(PendingCleanup.EMPTY) ? null : JsonBinding.write(row.cleanup()))
                .with(EXECUTION.CLOSING, row -> row.cleanup().closing() != null)
                .with(
                        EXECUTION.UNDO_VERSIONS,
                        row -> PgVersionStore.toColumn(row.cleanup().childVersions()))
                .with(EXECUTION.PASSES, ExecutionRow::passes)
                .with(EXECUTION.LAST_SEQ, ExecutionRow::lastSeq)
                .with(EXECUTION.SUSPENSION_ID, ExecutionRow::suspensionId)
                .with(EXECUTION.OUTCOME, ExecutionRow::outcome)
                .with(
                        EXECUTION.ERROR_CODE,
                        row -> row.error() == null ? null : row.error().code())
                .with(
                        EXECUTION.ERROR_MESSAGE,
                        row -> row.error() == null ? null : row.error().message())
                .with(EXECUTION.ENDED_AT, ExecutionRow::endedAt);
    }

    private static Columns<ExecutionRow> withOrigin(Columns<ExecutionRow> progress) {
        return progress.with(EXECUTION.STATE, ExecutionRow::state)
                .with(EXECUTION.TENANT, row -> row.origin().tenant())
                .with(EXECUTION.WORKFLOW, row -> row.origin().definition().workflow())
                .with(EXECUTION.VERSION, row -> row.origin().definition().version())
                .with(EXECUTION.KEY, row -> row.origin().key())
                .with(EXECUTION.INPUT_DIGEST, row -> row.origin().inputDigest())
                .with(EXECUTION.INITIATOR, row -> row.origin().initiator())
                .with(EXECUTION.SLOT, row -> row.origin().slot())
                .with(EXECUTION.TRACE_PARENT, row -> row.origin().traceparent())
                .with(EXECUTION.PARENT_ID, ofLineage(Lineage::parentId))
                .with(EXECUTION.PARENT_NODE, ofLineage(Lineage::node))
                .with(EXECUTION.PARENT_PASS, ofLineage(Lineage::pass))
                .with(EXECUTION.POSITION, ofLineage(Lineage::position))
                .with(EXECUTION.BRANCH, ofLineage(Lineage::branch))
                .with(EXECUTION.CREATED_AT, ExecutionRow::createdAt);
    }

    private static <V> Columns.Getter<ExecutionRow, V> ofLineage(Function<Lineage, V> part) {
        return row ->
                row.origin().lineage() == null ? null : part.apply(row.origin().lineage());
    }

    private static Columns<Work> work(Database database) {
        return Columns.<Work>of(database, WORK)
                .with(WORK.EXECUTION_ID, Work::execution)
                .with(WORK.WORKFLOW, it -> it.definition.workflow())
                .with(WORK.VERSION, it -> it.definition.version())
                .with(WORK.DUE_AT, it -> it.row.dueAt())
                .with(WORK.TOKEN, it -> it.row.token())
                .with(WORK.ATTEMPTS, it -> it.row.attempts());
    }

    private static Columns<Owned<EventRow>> events(Database database) {
        return Columns.<Owned<EventRow>>of(database, HISTORY)
                .with(HISTORY.EXECUTION_ID, it -> it.origin.id())
                .with(HISTORY.SEQ, it -> it.row.seq())
                .with(HISTORY.AT, it -> it.row.at())
                .with(HISTORY.TYPE, it -> it.row.type())
                .with(HISTORY.NODE, it -> it.row.node())
                .with(HISTORY.ACTOR, it -> it.row.actor())
                .with(HISTORY.SUSPENSION_ID, it -> it.row.suspensionId())
                .with(HISTORY.DATA, it -> it.row.data());
    }

    private static Columns<Owned<EventRow>> outboundMessages(Database database) {
        return Columns.<Owned<EventRow>>of(database, OUTBOX)
                .with(
                        OUTBOX.SUBSCRIPTION,
                        it -> OutboundMessage.subscriptionOf(
                                requireNonNull(it.row.message()).destination()))
                .with(OUTBOX.EXECUTION_ID, it -> it.origin.id())
                .with(OUTBOX.SEQ, it -> it.row.seq())
                .with(OUTBOX.DUE_AT, it -> it.row.at())
                .with(OUTBOX.MESSAGE, it -> JsonBinding.write(it.row.message()));
    }
}
