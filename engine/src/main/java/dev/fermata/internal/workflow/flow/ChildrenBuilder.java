package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.ForEachNode;
import dev.fermata.internal.workflow.definition.JoinNode;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.NodeKind;
import dev.fermata.workflow.Child;
import dev.fermata.workflow.ChildrenSpec;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.Workflow;
import java.util.Collection;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a for-each or a sub-workflow node. */
final class ChildrenBuilder<S, I> implements ChildrenSpec<S, I> {
    private final FlowCompiler<S> compiler;
    private final String name;
    private @Nullable BiFunction<S, Child<I>, S> merge;
    private boolean failFast = true;
    private @Nullable Supplier<Exit> failed;

    ChildrenBuilder(FlowCompiler<S> compiler, String name) {
        this.compiler = compiler;
        this.name = name;
    }

    Node<S> node(NodeKind kind, Workflow<I> child, Function<S, ? extends Collection<I>> items, Exit next) {
        JoinNode.OnFailure onFailure = new JoinNode.OnFailure(failFast, failed == null ? null : failed.get());
        return new ForEachNode<>(name, kind, Definition.of(child), items, merge, onFailure, next);
    }

    @Override
    public ChildrenSpec<S, I> merge(BiFunction<S, Child<I>, S> function) {
        merge = requireNonNull(function, "merge");
        return this;
    }

    @Override
    public ChildrenSpec<S, I> waitForAll() {
        failFast = false;
        return this;
    }

    @Override
    public ChildrenSpec<S, I> ifFailed(Route<S> path) {
        failed = compiler.route(name, path);
        return this;
    }
}
