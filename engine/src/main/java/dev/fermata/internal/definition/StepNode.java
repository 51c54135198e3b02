package dev.fermata.internal.definition;

import dev.fermata.execution.Failure;
import dev.fermata.workflow.RetryPolicy;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs the user's code. */
public record StepNode<S>(
        String name,
        StepCode<S> code,
        RetryPolicy retry,
        @Nullable Duration timeout,
        Exit next,
        @Nullable FailurePath<S> failurePath)
        implements Node<S> {

    /** Where a step that has failed for good leads, and how the state learns of it. */
    public record FailurePath<S>(BiFunction<S, Failure, S> record, Exit exit) {}

    @Override
    public String kind() {
        return code.transactional() ? "transactionalStep" : "step";
    }

    @Override
    public Map<String, Exit> exits() {
        return failurePath == null ? Map.of("next", next) : Map.of("next", next, "failed", failurePath.exit());
    }
}
