package dev.fermata.cli.internal.config;

import dev.fermata.identity.Actor;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.InputAccess;
import dev.fermata.json.Json;
import dev.fermata.workflow.Workflow;
import java.util.function.Function;

/** Makes a workflow's first state from the JSON of a schedule or a message. */
final class InitialStates {
    private InitialStates() {}

    /** The JSON is the input of a workflow that is startable from outside, with all its checks, and else the state. */
    static <S> Function<Json, S> of(Workflow<S> workflow, Actor caller) {
        InputAccess<?, ?> inputAccess = Definition.of(workflow).entrance();
        return inputAccess == null
                ? json -> JsonBinding.readInput(json.toString(), workflow.stateType())
                : json -> workflow.stateType().cast(inputAccess.stateFor(json, caller));
    }
}
