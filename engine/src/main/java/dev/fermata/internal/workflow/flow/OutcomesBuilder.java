package dev.fermata.internal.workflow.flow;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.PayloadTypes;
import dev.fermata.internal.json.UserJson;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.ApprovalResult;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Decision;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.ApprovalSpec.Complete;
import dev.fermata.workflow.ApprovalSpec.Timed;
import dev.fermata.workflow.Route;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds what an approval records, and where each result leads. */
final class OutcomesBuilder<S> implements ApprovalSpec.Timed<S>, ApprovalSpec.Complete {
    private final FlowCompiler<S> compiler;
    private final String name;

    /** Keyed by the builder method that added each. */
    private final Map<String, BiFunction<S, ApprovalResult, S>> records = new LinkedHashMap<>();

    /** The fields of the current form. An answer with any other field was given to an earlier form. */
    private final Set<String> formFields = new HashSet<>();

    private @Nullable Supplier<Exit> returned;
    private @Nullable Supplier<Exit> timedOut;
    private @Nullable Supplier<Exit> rejected;

    OutcomesBuilder(FlowCompiler<S> compiler, String name) {
        this.compiler = compiler;
        this.name = name;
    }

    void ifTimedOut(Route<S> path) {
        timedOut = compiler.route(name, path);
    }

    boolean isFinishedBy(@Nullable Complete description) {
        return rejected != null && equals(description);
    }

    void checkAgainst(ApprovalRules rules) {
        rules.form().ifPresent(form -> collectFormFields(form.as(JsonNode.class)));
        if (!rules.editable().isEmpty() && !records.containsKey("recordResult")) {
            compiler.problems()
                    .add(name, "Its payload can be edited, but the edits would be lost. Keep them with recordResult.");
        }
        if (rules.form().isEmpty() && records.containsKey("recordAnswers")) {
            compiler.problems().add(name, "It records answers, but its rules have no form.");
        }
    }

    SuspensionDefinition.Paths paths(Exit approved) {
        return new SuspensionDefinition.Paths(
                approved,
                rejected == null ? new Exit.End("unfinished") : rejected.get(),
                timedOut == null ? null : timedOut.get(),
                returned == null ? null : returned.get(),
                !records.isEmpty());
    }

    S recordAll(S state, ApprovalResult result) {
        S recorded = state;
        for (BiFunction<S, ApprovalResult, S> record : records.values()) {
            try {
                recorded = record.apply(recorded, result);
            } catch (InvalidInputException e) {
                InvalidInputException explained = new InvalidInputException(
                        text("definition.resultNotRecorded", Text.quote(name), e.localizable()));
                explained.initCause(e);
                throw explained;
            }
        }
        return recorded;
    }

    @Override
    public Timed<S> record(BiFunction<S, Decision, S> function) {
        requireNonNull(function, "record");
        return addRecord("record", (state, result) -> function.apply(state, result.decision()));
    }

    @Override
    public Timed<S> recordResult(BiFunction<S, ApprovalResult, S> function) {
        requireNonNull(function, "record");
        return addRecord(
                "recordResult",
                (state, result) -> PayloadTypes.keptThrough(
                        state,
                        () -> function.apply(state, result),
                        result.originalPayload().toString(),
                        result.payload().toString()));
    }

    @Override
    public <A> Timed<S> recordAnswers(Class<A> type, BiFunction<S, A, S> function) {
        requireNonNull(type, "type");
        requireNonNull(function, "record");
        return addRecord("recordAnswers", (state, result) -> {
            S recorded = state;
            for (Decision decision : result.decisions()) {
                if (decision.answers().isPresent()) {
                    recorded = function.apply(
                            recorded, UserJson.read(decision.answers().get().toString(), type, formFields));
                }
            }
            return recorded;
        });
    }

    @Override
    public Timed<S> ifReturned(Route<S> path) {
        returned = compiler.route(name, path);
        return this;
    }

    @Override
    public Complete ifRejected(Route<S> path) {
        rejected = compiler.route(name, path);
        return this;
    }

    private void collectFormFields(JsonNode schema) {
        schema.path("properties").fieldNames().forEachRemaining(formFields::add);
        schema.forEach(this::collectFormFields);
    }

    private Timed<S> addRecord(String method, BiFunction<S, ApprovalResult, S> function) {
        if (records.put(method, function) != null) {
            compiler.problems().add(name, "It calls " + method + " twice. Do both things in one function.");
        }
        return this;
    }
}
