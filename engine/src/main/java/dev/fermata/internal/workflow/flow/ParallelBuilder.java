package dev.fermata.internal.workflow.flow;

import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.JoinNode;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.ParallelNode;
import dev.fermata.workflow.Branch;
import dev.fermata.workflow.ParallelSpec;
import dev.fermata.workflow.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds a parallel node. */
final class ParallelBuilder<S> implements ParallelSpec<S> {
    private record DeclaredBranch<S>(UnaryOperator<Exit> link, BiFunction<S, S, S> merge) {}

    private final FlowCompiler<S> compiler;
    private final String name;
    private final Map<String, DeclaredBranch<S>> branches = new LinkedHashMap<>();
    private final Map<String, Exit> detours = new HashMap<>();
    private boolean failFast = true;
    private @Nullable Supplier<Exit> failed;

    ParallelBuilder(FlowCompiler<S> compiler, String name) {
        this.compiler = compiler;
        this.name = name;
    }

    Node<S> node(Exit next) {
        compiler.problems()
                .check(name, () -> Checks.range("The number of branches", branches.size(), 1, Limits.BRANCHES));
        List<ParallelNode.BranchDefinition<S>> linked = new ArrayList<>();
        branches.forEach((label, branch) -> {
            if (branch.link().apply(new Exit.End(ParallelNode.JOINED)) instanceof Exit.To entry) {
                linked.add(new ParallelNode.BranchDefinition<>(label, entry.node(), branch.merge()));
            } else {
                compiler.problems().add(name, "The branch " + Text.quote(label) + " has no node.");
            }
        });
        JoinNode.OnFailure onFailure = new JoinNode.OnFailure(failFast, failed == null ? null : failed.get());
        return new ParallelNode<>(
                name, compiler.stateType(), List.copyOf(linked), Map.copyOf(detours), onFailure, next);
    }

    @Override
    public ParallelSpec<S> branch(String label, Branch<S> branch) {
        return branch(label, branch, (state, dropped) -> state);
    }

    @Override
    public ParallelSpec<S> branch(String label, Branch<S> branch, BiFunction<S, S, S> merge) {
        compiler.problems().check(name, () -> Checks.name("The branch's name", label));
        if (branches.put(label, new DeclaredBranch<>(compiler.parallelBranch(branch, detours), merge)) != null) {
            compiler.problems().add(name, "Two branches are named " + Text.quote(label) + ".");
        }
        return this;
    }

    @Override
    public ParallelSpec<S> waitForAll() {
        failFast = false;
        return this;
    }

    @Override
    public ParallelSpec<S> ifFailed(Route<S> path) {
        failed = compiler.route(name, path);
        return this;
    }
}
