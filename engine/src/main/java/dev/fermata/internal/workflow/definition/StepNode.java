package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Failure;
import dev.fermata.internal.text.Text;
import dev.fermata.workflow.RetryPolicy;
import java.time.Duration;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs the user's code. */
public record StepNode<S>(
        String name,
        StepCode<S> code,
        RetryPolicy retry,
        @Nullable Duration timeout,
        Exit next,
        @Nullable FailurePath<S> failurePath,
        @Nullable StepCode<S> undo)
        implements Node<S> {

    /** Where a step leads after its last failed attempt, and how the failure is put into the state. */
    public record FailurePath<S>(BiFunction<S, Failure, S> record, Exit exit) {}

    /** The undo as a step of its own, with this step's retries and timeout. */
    public StepNode<S> undoStep() {
        if (undo == null) {
            throw new InvalidInputException(text("definition.noUndo", Text.quote(name)));
        }
        return new StepNode<>(name, undo, retry, timeout, next, null, null);
    }

    @Override
    public String subject() {
        return undo == null ? "" : "undo";
    }

    @Override
    public NodeKind kind() {
        return code.transactional() ? NodeKind.TRANSACTIONAL_STEP : NodeKind.STEP;
    }

    @Override
    public Exits exits() {
        return Exits.next(next).orElse("failed", failurePath == null ? null : failurePath.exit());
    }

    @Override
    public Dependencies dependencies() {
        return Dependencies.NONE;
    }
}
