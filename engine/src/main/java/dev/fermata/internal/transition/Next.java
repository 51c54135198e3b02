package dev.fermata.internal.transition;

import dev.fermata.execution.Failure;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.Question;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What is to happen at the node where a worker stopped. */
public sealed interface Next {
    /**
     * The node is to run.
     *
     * @param keepFor how long the same worker keeps the lease; null to let any worker have it
     */
    record Run(@Nullable Duration keepFor) implements Next {}

    record Suspend(Question question) implements Next {}

    /** The execution completes or fails. */
    record Leave(Exit exit) implements Next {}

    record RetryLater(Failure failure, Duration delay) implements Next {}

    record Stall(Failure failure) implements Next {}

    /** The attempt was cut short through no fault of the step's, and does not count. */
    record HandBack(Duration delay) implements Next {}
}
