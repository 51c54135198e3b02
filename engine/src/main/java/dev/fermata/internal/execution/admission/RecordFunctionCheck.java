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
 * Runs an approval's record functions on edits and answers before they are accepted, because a committed decision is
 * final. An instance that does not hold the workflow cannot run them, and accepts the decision.
 */
public record RecordFunctionCheck(String tenant, WorkflowRegistry registry, QueryStore queries) {
    /** Records a result in a copy of the state, and returns what that throws, if anything. */
    private interface Trial extends Function<Resolution, Optional<Throwable>> {}

    /** @param edited the payload with the request's edits; null if they change nothing */
    void checkDecision(SuspensionRow suspension, DecisionRequest request, String actor, @Nullable String edited) {
        if (edited == null && request.answers().isEmpty()) {
            return;
        }
        trialFor(suspension).ifPresent(trial -> {
            Decision bare = approvalBy(actor, request.comment().orElse(null), suspension);
            Decision answered = bare.withAnswers(request.answers().orElse(null));
            Resolution unedited = resolutionWith(suspension, answered);
            if (edited != null) {
                Resolution withEdits = new Resolution(
                        Verdict.APPROVED,
                        List.of(answered.withEdits(request.edits().orElse(null))),
                        Json.parse(edited),
                        List.of(unedited.originalPayload()));
                if (passes(problem -> text("admission.editsRefused", problem), trial, withEdits, unedited)) {
                    return;
                }
            }
            if (request.answers().isPresent()) {
                passes(
                        problem -> text("admission.answersRefused", problem),
                        trial,
                        unedited,
                        resolutionWith(suspension, bare));
            }
        });
    }

    /**
     * Returns whether the result can be recorded. If it cannot, and the caller's edits or answers are the cause, it
     * throws instead.
     *
     * @param without the same result without what the caller gave
     */
    private static boolean passes(
            UnaryOperator<Localizable> message, Trial trial, Resolution given, Resolution without) {
        Throwable failure = trial.apply(given).orElse(null);
        if (failure == null) {
            return true;
        }
        // If it also fails without the caller's input, the input is not to blame. The exception is a field that cannot
        // be read: a function that expects answers may well fail without any, but not in that way.
        if (trial.apply(without)
                .filter(other -> other instanceof InvalidInputException || !(failure instanceof FieldException))
                .isPresent()) {
            return false;
        }
        // Any other exception's message may quote the state, which a voter must not see.
        String field = failure instanceof FieldException invalid ? invalid.field() : "";
        Localizable problem = failure instanceof FieldException invalid
                ? text("error.plain", invalid.problem().replaceFirst("\\.$", ""))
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
                state.replacedBy(text("json.subject.state"), recorded, definition.stateType());
                return Optional.empty();
            } catch (Exception e) {
                return Optional.of(e.getCause() instanceof FieldException invalid ? invalid : e);
            }
        });
    }

    /** A decision's time is not known before its transaction, so the suspension's creation time is used instead. */
    private static Decision approvalBy(String actor, @Nullable String comment, SuspensionRow suspension) {
        return Decision.of(actor, Verdict.APPROVED, Cause.PERSON, comment, suspension.createdAt());
    }

    private static Resolution resolutionWith(SuspensionRow suspension, Decision last) {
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
