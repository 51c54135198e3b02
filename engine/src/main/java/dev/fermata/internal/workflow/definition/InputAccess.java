package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Who may start a workflow with input from outside, and how that input becomes its state. */
public record InputAccess<I, S>(Predicate<Actor> admits, Class<I> inputType, BiFunction<I, Actor, S> toState) {
    public I read(Json input) {
        return JsonBinding.readInput(input.toString(), inputType);
    }

    public S stateFor(Json input, Actor caller) {
        try {
            I typed = read(input);
            return requireNonNull(toState.apply(typed, caller), "The workflow made no state from the input");
        } catch (InvalidInputException | IllegalArgumentException refused) {
            String message = String.valueOf(refused.getMessage());
            String shortened = Text.truncate(message.replaceFirst("^The value is not valid: ", ""), 500);
            throw new InvalidInputException(text(
                    "definition.invalidInput",
                    refused instanceof InvalidInputException own && shortened.equals(message)
                            ? own.localizable()
                            : shortened));
        }
    }
}
