package dev.fermata.postgres.internal.approval;

import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static java.util.stream.Collectors.groupingBy;

import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.Effect;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.Columns;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Pipeline;
import dev.fermata.suspension.Decision;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The statements for a batch's suspensions and decisions. Each update writes no more columns than it has to. */
public final class SuspensionWrites {
    /**
     * A suspension that is new or has changed.
     *
     * @param stored null if it is new
     */
    record Revision(String tenant, @Nullable SuspensionRow stored, SuspensionRow row) {}

    private record DecisionRow(UUID executionId, Effect.Decided decided) {
        Decision decision() {
            return decided.decision();
        }
    }

    private enum ChangedColumns {
        STATUS,
        TERMS,
        TEXTS,
        ALL
    }

    private final Map<ChangedColumns, BulkStatement<Revision>> statements = new EnumMap<>(ChangedColumns.class);
    private final BulkStatement<DecisionRow> insertDecisions;
    private final BulkStatement<EarlierApprovers.ChildApprover> indexApprovers;
    private final AudienceIndex audienceIndex;

    public SuspensionWrites(Database database) {
        Columns<Revision> status = status(database);
        Columns<Revision> terms = withTerms(status);
        Columns<Revision> texts = withTexts(terms);
        statements.put(ChangedColumns.STATUS, status.update());
        statements.put(ChangedColumns.TERMS, terms.update());
        statements.put(ChangedColumns.TEXTS, texts.update());
        statements.put(ChangedColumns.ALL, withOrigin(texts).insert());
        insertDecisions = decisions(database).insert();
        indexApprovers = EarlierApprovers.indexApprovers(database);
        audienceIndex = new AudienceIndex(database);
    }

    public Pipeline addTo(Pipeline pipeline, List<Change> changes) {
        List<Revision> revisions = new ArrayList<>();
        List<DecisionRow> decisions = new ArrayList<>();
        List<EarlierApprovers.ChildApprover> approvers = new ArrayList<>();
        for (Change change : changes) {
            String tenant = change.after().execution().origin().tenant();
            change.changedSuspensions().forEach(row -> revisions.add(new Revision(tenant, change.stored(row), row)));
            change.effects(Effect.Decided.class)
                    .forEach(decided -> decisions.add(new DecisionRow(change.executionId(), decided)));
            change.effects(Effect.Decided.class)
                    .flatMap(decided -> EarlierApprovers.ChildApprover.of(
                            change.after().execution().origin(), decided))
                    .forEach(approvers::add);
        }
        Map<ChangedColumns, List<Revision>> byColumns =
                revisions.stream().collect(groupingBy(SuspensionWrites::changedColumns));
        statements.forEach((columns, statement) -> pipeline.add(statement, byColumns.getOrDefault(columns, List.of())));
        return audienceIndex.addTo(pipeline.add(insertDecisions, decisions).add(indexApprovers, approvers), revisions);
    }

    private static ChangedColumns changedColumns(Revision revision) {
        SuspensionRow stored = revision.stored;
        SuspensionRow row = revision.row;
        if (stored == null) {
            return ChangedColumns.ALL;
        } else if (!stored.payload().equals(row.payload())
                || !Objects.equals(stored.terms().originalPayload(), row.terms().originalPayload())
                || !stored.policy().equals(row.policy())
                || !stored.node().equals(row.node())
                || !stored.title().equals(row.title())
                || !stored.timeoutBehavior().equals(row.timeoutBehavior())) {
            return ChangedColumns.TEXTS;
        }
        return stored.terms().equals(row.terms()) ? ChangedColumns.STATUS : ChangedColumns.TERMS;
    }

    private static Columns<Revision> status(Database database) {
        return Columns.<Revision>of(database, SUSPENSION)
                .with(SUSPENSION.ID, it -> it.row.id())
                .with(SUSPENSION.STATUS, it -> EnumNames.of(it.row.state().status()))
                .with(SUSPENSION.CLOSED_AT, it -> it.row.state().closedAt())
                .with(SUSPENSION.SUCCESSOR_ID, it -> it.row.state().successorId())
                .with(SUSPENSION.SWEEP_ERROR, it -> it.row.state().sweepError());
    }

    private static Columns<Revision> withTerms(Columns<Revision> status) {
        return status.with(SUSPENSION.ASK, it -> jsonUnless(null, it.row.terms().ask()))
                .with(SUSPENSION.BALLOT, it -> jsonUnless(Ballot.BLANK, it.row.ballot()))
                .with(
                        SUSPENSION.INBOX_MARKS,
                        it -> jsonUnless(
                                List.of(),
                                it.row.levelVoters().map(Audience::marks).orElse(List.of())))
                .with(SUSPENSION.ACTIONS, it -> it.row.terms().actions())
                .with(SUSPENSION.EXPIRES_AT, it -> it.row.expiresAt())
                .with(SUSPENSION.WAKE_AT, it -> it.row.wakeAt().orElse(null));
    }

    private static Columns<Revision> withTexts(Columns<Revision> terms) {
        return terms.with(SUSPENSION.NODE, it -> it.row.node())
                .with(SUSPENSION.TITLE, it -> it.row.title())
                .with(SUSPENSION.TIMEOUT_BEHAVIOR, it -> it.row.timeoutBehavior())
                .with(SUSPENSION.PAYLOAD, it -> it.row.payload())
                .with(SUSPENSION.ORIGINAL_PAYLOAD, it -> it.row.terms().originalPayload())
                .with(SUSPENSION.POLICY, it -> it.row.policy());
    }

    private static Columns<Revision> withOrigin(Columns<Revision> texts) {
        return texts.with(SUSPENSION.EXECUTION_ID, it -> it.row.executionId())
                .with(SUSPENSION.TENANT, Revision::tenant)
                .with(SUSPENSION.WORKFLOW, it -> it.row.workflow())
                .with(SUSPENSION.INITIATOR, it -> it.row.initiator())
                .with(SUSPENSION.LEVEL, it -> it.row.level())
                .with(SUSPENSION.SIGNAL, it -> it.row.signal())
                .with(SUSPENSION.CREATED_AT, it -> it.row.createdAt());
    }

    private static Columns<DecisionRow> decisions(Database database) {
        return Columns.<DecisionRow>of(database, DECISION)
                .with(DECISION.SUSPENSION_ID, it -> it.decided.suspensionId())
                .with(DECISION.SEQ, it -> it.decided.seq())
                .with(DECISION.EXECUTION_ID, DecisionRow::executionId)
                .with(DECISION.ACTOR, it -> it.decision().actor().orElse(null))
                .with(DECISION.ON_BEHALF_OF, it -> it.decision().onBehalfOf().orElse(null))
                .with(DECISION.VERDICT, it -> EnumNames.of(it.decision().verdict()))
                .with(DECISION.CAUSE, it -> EnumNames.of(it.decision().cause()))
                .with(DECISION.COMMENT, it -> it.decision().comment().orElse(null))
                .with(
                        DECISION.ANSWERS,
                        it -> it.decision().answers().map(Json::toString).orElse(null))
                .with(
                        DECISION.EDITS,
                        it -> it.decision().edits().map(Json::toString).orElse(null))
                .with(DECISION.PAYLOAD, it -> it.decided.seen())
                .with(DECISION.AT, it -> it.decision().at());
    }

    /** The value as JSON, or null if it is the default. */
    private static @Nullable String jsonUnless(@Nullable Object defaultValue, @Nullable Object value) {
        return Objects.equals(defaultValue, value) ? null : JsonBinding.write(value);
    }
}
