package dev.fermata.execution;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.text.Checks;
import dev.fermata.json.Json;
import dev.fermata.workflow.Workflow;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What to start. Immutable. */
public final class StartRequest {
    private final String workflow;
    private final @Nullable Workflow<?> definition;
    private final Json input;
    private final @Nullable String key;
    private final @Nullable Actor initiator;

    private StartRequest(
            String workflow,
            @Nullable Workflow<?> definition,
            Json input,
            @Nullable String key,
            @Nullable Actor initiator) {
        this.workflow = workflow;
        this.definition = definition;
        this.input = input;
        this.key = key;
        this.initiator = initiator;
    }

    /**
     * Starts this version of a workflow with a state that your own code made.
     *
     * @throws InvalidInputException if the state would not read back as it is; the message names the field
     */
    public static <S> StartRequest of(Workflow<S> workflow, S state) {
        StoredValue<S> stored =
                StoredValue.of(text("json.subject.state"), requireNonNull(state, "state"), workflow.stateType());
        return new StartRequest(workflow.name(), workflow, Json.parse(stored.json()), null, null);
    }

    /**
     * Starts the newest registered version of a workflow with input from outside. The workflow's {@link
     * Workflow#startableBy} says whether the caller may, and turns the input into its state.
     */
    public static StartRequest fromInput(String workflow, Json input, Actor caller) {
        return new StartRequest(
                requireNonNull(workflow, "workflow"),
                null,
                requireNonNull(input, "input"),
                null,
                requireNonNull(caller, "caller"));
    }

    /**
     * Makes the start idempotent. A key is unique within a tenant and a workflow, across its versions.
     *
     * @throws InvalidInputException if the key is empty or longer than 255 bytes
     */
    public StartRequest withKey(String key) {
        return new StartRequest(workflow, definition, input, Checks.key("key", key), initiator);
    }

    /** Records who starts the execution. They may then read and cancel it. */
    public StartRequest withInitiator(Actor initiator) {
        return new StartRequest(workflow, definition, input, key, requireNonNull(initiator, "initiator"));
    }

    public String workflow() {
        return workflow;
    }

    /** The version to start, or nothing for a request {@linkplain #fromInput from input}. */
    public Optional<Workflow<?>> definition() {
        return Optional.ofNullable(definition);
    }

    /** The state, or the input that becomes it. */
    public Json input() {
        return input;
    }

    public Optional<String> key() {
        return Optional.ofNullable(key);
    }

    public Optional<Actor> initiator() {
        return Optional.ofNullable(initiator);
    }
}
