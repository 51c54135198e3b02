package dev.fermata.internal.workflow.definition;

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
            throw new InvalidInputException("The input is not valid: "
                    + Text.fit(
                            String.valueOf(refused.getMessage()).replaceFirst("^The value is not valid: ", ""), 500));
        }
    }
}
