package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.Failure;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.StepCode;
import dev.fermata.internal.workflow.definition.StepNode;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Route;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a step node. */
final class StepBuilder<S> {
    private final FlowCompiler<S> compiler;
    private final String name;
    private final StepCode<S> code;
    private RetryPolicy retry = RetryPolicy.standard();
    private @Nullable Duration timeout;
    private @Nullable StepCode<S> undo;
    private @Nullable Supplier<StepNode.FailurePath<S>> failurePath;

    StepBuilder(FlowCompiler<S> compiler, String name, StepCode<S> code) {
        this.compiler = compiler;
        this.name = name;
        this.code = code;
    }

    void retry(RetryPolicy policy) {
        retry = requireNonNull(policy, "policy");
    }

    void timeout(Duration limit) {
        compiler.problems().check(name, () -> timeout = Checks.duration("The timeout", limit));
    }

    void ifFailed(BiFunction<S, Failure, S> record, Route<S> path) {
        if (failurePath != null) {
            compiler.problems().add(name, "It has two failure paths.");
        }
        Supplier<Exit> exit = compiler.route(name, path);
        failurePath = () -> new StepNode.FailurePath<>(record, exit.get());
    }

    void undo(StepCode<S> undoCode) {
        if (undo != null) {
            compiler.problems().add(name, "It has two undos.");
        }
        undo = undoCode;
    }

    Node<S> node(Exit next) {
        return new StepNode<>(name, code, retry, timeout, next, failurePath == null ? null : failurePath.get(), undo);
    }
}
