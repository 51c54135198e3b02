package dev.fermata.internal.execution.admission;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.ImmutableList;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.json.FieldException;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.Resolution;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.json.Json;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tries an approval's record functions on an edit or answers before they are accepted, since afterwards
 * nobody can take them back. An instance that does not hold the workflow cannot, and lets them pass.
 */
public record RecordFunctionCheck(String tenant, WorkflowRegistry registry, QueryStore queries) {
    /** Gives what recording a result throws, if anything. */
    private interface Trial extends Function<Resolution, Optional<Throwable>> {}

    /** @param edited the payload with the request's edits; null if they change nothing */
    void checkDecision(SuspensionRow suspension, DecisionRequest request, String actor, @Nullable String edited) {
        if (edited == null && request.answers().isEmpty()) {
            return;
        }
        trialFor(suspension).ifPresent(trial -> {
            Decision bare = approvalBy(actor, request.comment().orElse(null), suspension);
            Decision answered = bare.withAnswers(request.answers().orElse(null));
            Resolution unedited = asItStands(suspension, answered);
            if (edited != null) {
                Resolution whole = new Resolution(
                        Verdict.APPROVED,
                        List.of(answered.withEdits(request.edits().orElse(null))),
                        Json.parse(edited),
                        List.of(unedited.originalPayload()));
                if (passes(problem -> text("admission.editsRefused", problem), trial, whole, unedited)) {
                    return;
                }
            }
            if (request.answers().isPresent()) {
                passes(
                        problem -> text("admission.answersRefused", problem),
                        trial,
                        unedited,
                        asItStands(suspension, bare));
            }
        });
    }

    /** Throws if the result fails through what the caller gave, and is false if it fails without that too. */
    private static boolean passes(
            UnaryOperator<Localizable> message, Trial trial, Resolution given, Resolution without) {
        Throwable failure = trial.apply(given).orElse(null);
        if (failure == null) {
            return true;
        }
        // A function that expects answers may fail without any, but not by being unable to read them.
        if (trial.apply(without)
                .filter(other -> other instanceof InvalidInputException || !(failure instanceof FieldException))
                .isPresent()) {
            return false;
        }
        // Another exception's message may tell of the state, which a voter is not shown.
        String field = failure instanceof FieldException misfit ? misfit.field() : "";
        Localizable problem = failure instanceof FieldException misfit
                ? text("error.plain", misfit.problem().replaceFirst("\\.$", ""))
                : text("admission.refusedWith", failure.getClass().getSimpleName());
        throw new InvalidFieldsException(
                message.apply(field.isEmpty() ? problem : text("admission.fieldProblem", Text.quote(field), problem)),
                Map.of(field, List.of(problem)));
    }

    private Optional<Trial> trialFor(SuspensionRow suspension) {
        if (!suspension.isPending() || !suspension.readPolicy().paths().recorded()) {
            return Optional.empty();
        }
        return queries.execution(tenant, suspension.executionId())
                .flatMap(execution -> registry.find(execution.origin().definition())
                        .flatMap(definition -> trialAt(definition, suspension.node(), execution.state())));
    }

    private static <S> Optional<Trial> trialAt(Definition<S> definition, String node, String json) {
        StoredValue<S> state = new StoredValue<>(json, definition.stateType());
        return definition.graph().approval(node).map(approval -> result -> {
            try (ThreadContext ignored = ThreadContext.save()) {
                S recorded = approval.recordResult(state.read(), JsonBinding.write(result));
                state.replacedBy("The state", recorded, definition.stateType());
                return Optional.empty();
            } catch (Exception e) {
                return Optional.of(e.getCause() instanceof FieldException misfit ? misfit : e);
            }
        });
    }

    /** The time of a decision is not known before its transaction, so the request's own stands in for it. */
    private static Decision approvalBy(String actor, @Nullable String comment, SuspensionRow suspension) {
        return Decision.of(actor, Verdict.APPROVED, Cause.PERSON, comment, suspension.createdAt());
    }

    private static Resolution asItStands(SuspensionRow suspension, Decision last) {
        return new Resolution(
                Verdict.APPROVED,
                ImmutableList.<Decision>builder()
                        .addAll(suspension.counted())
                        .add(last)
                        .build(),
                Json.parse(suspension.payload()),
                Optional.ofNullable(suspension.terms().originalPayload()).map(Json::parse).stream()
                        .toList());
    }
}
