package dev.fermata.postgres.internal.row;

import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static org.jooq.impl.DSL.multiset;
import static org.jooq.impl.DSL.select;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.UnreadableRowException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.json.Json;
import dev.fermata.postgres.internal.sql.ResultRow;
import dev.fermata.postgres.internal.sql.Selection;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Verdict;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Result;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Maps query results to the engine's records. */
public final class RowMappers {
    /** In the suspension's own statement, so that its status and its decisions always agree. */
    private static final Field<? extends Result<?>> DECISIONS = multiset(select(
                    DECISION.ACTOR,
                    DECISION.VERDICT,
                    DECISION.CAUSE,
                    DECISION.COMMENT,
                    DECISION.AT,
                    DECISION.ON_BEHALF_OF,
                    DECISION.ANSWERS,
                    DECISION.EDITS)
            .from(DECISION)
            .where(DECISION.SUSPENSION_ID.eq(SUSPENSION.ID))
            .orderBy(DECISION.SEQ));

    public static final List<Field<?>> SUSPENSION_FIELDS = Stream.concat(
                    SUSPENSION.fieldStream(), Stream.<Field<?>>of(DECISIONS))
            .toList();

    public static final List<Field<?>> SUSPENSION_WITHOUT_PAYLOAD = SUSPENSION_FIELDS.stream()
            .<Field<?>>map(field -> field.equals(SUSPENSION.PAYLOAD) || field.equals(SUSPENSION.ORIGINAL_PAYLOAD)
                    ? DSL.inline("null").as(field)
                    : field)
            .toList();

    public static final List<Field<?>> ORIGIN_FIELDS = List.of(
            EXECUTION.ID,
            EXECUTION.TENANT,
            EXECUTION.WORKFLOW,
            EXECUTION.VERSION,
            EXECUTION.KEY,
            EXECUTION.INPUT_DIGEST,
            EXECUTION.INITIATOR,
            EXECUTION.SLOT,
            EXECUTION.PARENT_ID,
            EXECUTION.PARENT_NODE,
            EXECUTION.PARENT_PASS,
            EXECUTION.POSITION,
            EXECUTION.BRANCH,
            EXECUTION.TRACE_PARENT);

    public static final Selection EXECUTIONS = new Selection(EXECUTION);
    public static final Selection SUSPENSIONS = new Selection(SUSPENSION);

    private RowMappers() {}

    /** One array parameter instead of a list of them, so that the statement's text stays the same. */
    public static Condition isAnyOf(Field<UUID> field, Collection<UUID> ids) {
        return field.eq(DSL.any(ids.toArray(UUID[]::new)));
    }

    public static Origin origin(Record row) {
        return origin(ResultRow.of(row));
    }

    private static Origin origin(ResultRow row) {
        return new Origin(
                row.get(EXECUTION.ID),
                row.get(EXECUTION.TENANT),
                new DefinitionId(row.get(EXECUTION.WORKFLOW), row.get(EXECUTION.VERSION)),
                row.get(EXECUTION.KEY),
                row.get(EXECUTION.INPUT_DIGEST),
                row.get(EXECUTION.INITIATOR),
                row.get(EXECUTION.SLOT),
                row.get(EXECUTION.PARENT_ID) == null ? null : lineage(row),
                row.get(EXECUTION.TRACE_PARENT));
    }

    public static ExecutionRow execution(Record row) {
        return execution(ResultRow.of(row));
    }

    public static ExecutionRow execution(ResultRow row) {
        String errorCode = row.get(EXECUTION.ERROR_CODE);
        return new ExecutionRow(
                origin(row),
                enumValue(ExecutionStatus.class, row.get(EXECUTION.STATUS)),
                row.get(EXECUTION.NODE),
                row.get(EXECUTION.STATE),
                row.get(EXECUTION.CUE),
                pendingCleanup(row.get(EXECUTION.AGENDA)),
                row.get(EXECUTION.PASSES),
                row.get(EXECUTION.LAST_SEQ),
                row.get(EXECUTION.SUSPENSION_ID),
                row.get(EXECUTION.OUTCOME),
                errorCode == null ? null : Failure.of(errorCode, row.get(EXECUTION.ERROR_MESSAGE)),
                row.get(EXECUTION.CREATED_AT),
                row.get(EXECUTION.ENDED_AT));
    }

    public static <E extends Enum<E>> E enumValue(Class<E> type, String stored) {
        try {
            return EnumNames.parse(type, stored);
        } catch (InvalidInputException unknown) {
            throw new UnreadableRowException(unknown);
        }
    }

    public static PendingCleanup pendingCleanup(@Nullable String json) {
        return json == null ? PendingCleanup.EMPTY : JsonBinding.read(json, PendingCleanup.class);
    }

    public static SuspensionRow suspension(Record row) {
        return suspension(ResultRow.of(row), List.copyOf(row.get(DECISIONS).map(RowMappers::decision)));
    }

    public static SuspensionRow suspension(ResultRow row, List<Decision> decisions) {
        String ask = row.get(SUSPENSION.ASK);
        String ballot = row.get(SUSPENSION.BALLOT);
        return new SuspensionRow(
                row.get(SUSPENSION.ID),
                row.get(SUSPENSION.EXECUTION_ID),
                row.get(SUSPENSION.WORKFLOW),
                row.get(SUSPENSION.INITIATOR),
                row.get(SUSPENSION.NODE),
                row.get(SUSPENSION.TITLE),
                row.get(SUSPENSION.LEVEL),
                row.get(SUSPENSION.SIGNAL),
                row.get(SUSPENSION.TIMEOUT_BEHAVIOR),
                row.get(SUSPENSION.POLICY),
                row.get(SUSPENSION.CREATED_AT),
                new SuspensionRow.Terms(
                        row.get(SUSPENSION.PAYLOAD),
                        row.get(SUSPENSION.ORIGINAL_PAYLOAD),
                        ask == null ? null : JsonBinding.read(ask, Assignees.class),
                        row.get(SUSPENSION.EXPIRES_AT),
                        ballot == null ? Ballot.BLANK : JsonBinding.read(ballot, Ballot.class),
                        row.get(SUSPENSION.ACTIONS)),
                new SuspensionRow.State(
                        enumValue(SuspensionStatus.class, row.get(SUSPENSION.STATUS)),
                        decisions,
                        row.get(SUSPENSION.CLOSED_AT),
                        row.get(SUSPENSION.SUCCESSOR_ID),
                        row.get(SUSPENSION.SWEEP_ERROR)));
    }

    public static EventRow event(Record row) {
        return new EventRow(
                row.get(HISTORY.SEQ),
                row.get(HISTORY.TYPE),
                row.get(HISTORY.AT),
                row.get(HISTORY.NODE),
                row.get(HISTORY.ACTOR),
                row.get(HISTORY.SUSPENSION_ID),
                row.get(HISTORY.DATA));
    }

    private static Decision decision(Record row) {
        return Decision.of(
                        row.get(DECISION.ACTOR),
                        enumValue(Verdict.class, row.get(DECISION.VERDICT)),
                        enumValue(Cause.class, row.get(DECISION.CAUSE)),
                        row.get(DECISION.COMMENT),
                        row.get(DECISION.AT))
                .withOnBehalfOf(row.get(DECISION.ON_BEHALF_OF))
                .withAnswers(json(row.get(DECISION.ANSWERS)))
                .withEdits(json(row.get(DECISION.EDITS)));
    }

    private static @Nullable Json json(@Nullable String text) {
        return text == null ? null : Json.parse(text);
    }

    private static Lineage lineage(ResultRow row) {
        return new Lineage(
                row.get(EXECUTION.PARENT_ID),
                row.get(EXECUTION.PARENT_NODE),
                row.get(EXECUTION.PARENT_PASS),
                row.get(EXECUTION.POSITION),
                row.get(EXECUTION.BRANCH));
    }
}
