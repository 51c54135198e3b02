package dev.fermata.internal.addon;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.internal.approval.form.Schemas;
import dev.fermata.internal.execution.admission.SignalCommands;
import dev.fermata.internal.execution.transition.FailureCodes;
import dev.fermata.internal.instance.assembly.EngineBuilder;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.retention.erasure.Redaction;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.InputAccess;
import dev.fermata.json.Json;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.workflow.Workflow;
import java.util.Collection;
import java.util.Set;

/** The engine's answers to questions that need no running instance, so that no add-on repeats a rule. */
public final class EngineRules {
    private EngineRules() {}

    /** Throws {@link InvalidInputException} if one of the types does not exist. */
    public static Set<String> checkedEventTypes(Collection<String> types) {
        return EngineBuilder.checkedEventTypes(types);
    }

    /** Throws {@link InvalidFieldsException} if the answers do not fit the form's schema. */
    public static void validateAnswers(Json form, Json answers) {
        Schemas.validate(text("value.subject.answers"), form, answers);
    }

    /** Reads the JSON as checked input if the workflow is startable from outside, and else as its state. */
    public static <S> S initialState(Workflow<S> workflow, Json json, Actor caller) {
        InputAccess<?, S> input = Definition.of(workflow).inputAccess();
        return input == null
                ? JsonBinding.readInput(json.toString(), workflow.stateType())
                : input.stateFor(json, caller);
    }

    /** Whether it waits for an attempt that should have stopped, and so cannot be retried. */
    public static boolean hasStuckAttempt(Execution execution) {
        return execution
                .error()
                .filter(error -> error.code().equals(FailureCodes.STEP_STUCK))
                .isPresent();
    }

    public static boolean isErased(Suspension suspension) {
        return suspension.status() != SuspensionStatus.PENDING
                && suspension.initiator().isEmpty()
                && suspension.title().equals(Redaction.TEXT);
    }

    /** What a signal to an unknown key throws. Throw it too for an execution that the caller may not see. */
    public static NotFoundException unknownKey(String workflow, String key) {
        return SignalCommands.noSuchKey(workflow, key);
    }
}
