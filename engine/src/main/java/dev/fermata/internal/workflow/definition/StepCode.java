package dev.fermata.internal.workflow.definition;

import static java.util.Objects.requireNonNull;

import com.google.inject.Injector;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.SimpleVoidStep;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.TransactionContext;
import dev.fermata.workflow.TransactionalStep;
import dev.fermata.workflow.TransactionalVoidStep;
import dev.fermata.workflow.VoidStep;
import org.jspecify.annotations.Nullable;

/**
 * A step's code: plain or transactional, and given as an object or as a class.
 *
 * @param type the class that Guice instantiates; null if the step was given as an object
 */
public record StepCode<S>(boolean transactional, @Nullable Class<?> type, Body<S> body) {
    /** Calls the user's code. */
    @FunctionalInterface
    public interface Body<S> {
        S run(S state, TransactionContext context, Injector guice) throws Exception;
    }

    /** Looks at the object and not at its declared type, so that a returned state is never dropped. */
    public static <S> StepCode<S> plain(VoidStep<S> step) {
        requireNonNull(step, "step");
        return new StepCode<>(false, null, (state, context, guice) -> {
            if (step instanceof Step<S> returning) {
                return returning.run(state, context);
            }
            step.runWithoutResult(state, context);
            return state;
        });
    }

    public static <S> StepCode<S> simple(SimpleVoidStep<S> step) {
        requireNonNull(step, "step");
        return plain(
                step instanceof SimpleStep<S> returning ? returning : (state, context) -> step.runWithoutResult(state));
    }

    public static <S> StepCode<S> plain(Class<? extends Step<S>> type) {
        return new StepCode<>(
                false, type, (state, context, guice) -> guice.getInstance(type).run(state, context));
    }

    public static <S> StepCode<S> inTransaction(TransactionalVoidStep<S> step) {
        requireNonNull(step, "step");
        return new StepCode<>(true, null, (state, context, guice) -> {
            if (step instanceof TransactionalStep<S> returning) {
                return returning.run(state, context);
            }
            step.runWithoutResult(state, context);
            return state;
        });
    }

    public static <S> StepCode<S> inTransaction(Class<? extends TransactionalStep<S>> type) {
        return new StepCode<>(
                true, type, (state, context, guice) -> guice.getInstance(type).run(state, context));
    }
}
