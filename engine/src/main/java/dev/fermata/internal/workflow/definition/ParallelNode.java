package dev.fermata.internal.workflow.definition;

import static java.util.stream.Collectors.joining;

import dev.fermata.internal.json.StoredValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Runs branches of its own graph as child executions.
 *
 * @param detours for each outcome with which a branch leaves the node, the exit that the parent takes
 */
public record ParallelNode<S>(
        String name,
        Class<S> stateType,
        List<BranchDefinition<S>> branches,
        Map<String, Exit> detours,
        OnFailure onFailure,
        Exit next)
        implements JoinNode<S> {

    /** The outcome of a branch that ran to its end. The parentheses keep it apart from any user's outcome. */
    public static final String JOINED = "(joined)";

    private static final String GO_TO = "(go to ";

    /** Starts the label of an edge into a branch. */
    public static final String BRANCH_LABEL = "branch ";

    /** Starts the label of the edge that the parent follows for a branch that has left the node. */
    static final String DETOUR_LABEL = "after ";

    /** The outcome of a branch that left by a goTo. */
    public static String goingTo(String node) {
        return GO_TO + node + ")";
    }

    /**
     * Whether a branch left by a goTo, not by an end. The exits do not show this, because inside an outer branch both
     * are an end of that branch.
     */
    public static boolean isGoTo(String outcome) {
        return outcome.startsWith(GO_TO);
    }

    /** One branch, and its first node. */
    public record BranchDefinition<S>(String name, String entry, BiFunction<S, S, S> merge) {}

    @Override
    public List<ChildStart> childStarts(DefinitionId parent, StoredValue<S> state) {
        return branches.stream()
                .map(branch -> new ChildStart(parent, branch.entry(), state.json()))
                .toList();
    }

    @Override
    public Class<?> childType() {
        return stateType;
    }

    @Override
    public S merge(S state, Ended child) {
        BiFunction<S, S, S> merge = branches.get(child.position()).merge();
        return child.outcome() == null ? state : merge.apply(state, new StoredValue<>(child.state(), stateType).read());
    }

    @Override
    public Optional<Exit> detour(Ended child) {
        return Optional.ofNullable(child.outcome()).map(detours::get);
    }

    /** Results are merged by position, so the order of the branches is part of the shape. */
    @Override
    public String subject() {
        return branches.stream().map(BranchDefinition::name).collect(joining(", "));
    }

    @Override
    public NodeKind kind() {
        return NodeKind.PARALLEL;
    }

    @Override
    public Exits exits() {
        Map<String, Exit> normal = new HashMap<>(Exits.next(next).normal());
        branches.forEach(branch -> normal.put(BRANCH_LABEL + branch.name(), new Exit.To(branch.entry())));
        detours.forEach((outcome, exit) -> normal.put(DETOUR_LABEL + outcome, exit));
        return Exits.of(normal).orElse("failed", onFailure.path());
    }

    @Override
    public Dependencies dependencies() {
        return Dependencies.NONE;
    }
}
