package dev.fermata.version;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Execution;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.workflow.Workflow;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** How suspended executions get from one version of a workflow to a newer one. Immutable. */
public final class Move {
    private final int fromVersion;
    private final Workflow<?> to;
    private final Function<Json, ?> state;
    private final Map<String, String> nodes;
    private final Predicate<Execution> filter;

    private Move(
            int fromVersion,
            Workflow<?> to,
            Function<Json, ?> state,
            Map<String, String> nodes,
            Predicate<Execution> filter) {
        this.fromVersion = fromVersion;
        this.to = to;
        this.state = state;
        this.nodes = nodes;
        this.filter = filter;
    }

    /**
     * A move in which every node keeps its name.
     *
     * @param state makes the new version's state from the old one's. It runs outside any transaction, and in a dry run
     *     too, so it should change nothing. If it throws, that one execution stays.
     * @throws InvalidInputException unless the second is a newer version of the first
     */
    public static <A, B> Move of(Workflow<A> from, Workflow<B> to, Function<A, B> state) {
        if (!from.name().equals(to.name())) {
            throw new InvalidInputException(
                    "Executions cannot move from " + from + " to " + to + ", which is another workflow.");
        }
        return of(from.version(), from.stateType(), to, state);
    }

    /** Like {@link #of(Workflow, Workflow, Function)}, for an old version whose definition you no longer have. */
    public static <A, B> Move of(int fromVersion, Class<A> stateType, Workflow<B> to, Function<A, B> state) {
        requireNonNull(stateType, "stateType");
        requireNonNull(state, "state");
        if (fromVersion >= to.version()) {
            throw new InvalidInputException(
                    "Executions move only to a newer version, and " + to + " is not newer than v" + fromVersion + ".");
        }
        return new Move(fromVersion, to, json -> state.apply(json.as(stateType)), Map.of(), execution -> true);
    }

    /**
     * Says what a wait, or a step that has an undo, is called in the new version.
     *
     * @throws InvalidInputException if the old node is mapped already
     */
    public Move withNode(String oldName, String newName) {
        Map<String, String> more = new HashMap<>(nodes);
        if (more.put(Checks.name("The old node", oldName), Checks.name("The new node", newName)) != null) {
            throw new InvalidInputException("The node " + Text.quote(oldName) + " is mapped twice.");
        }
        return new Move(fromVersion, to, state, Map.copyOf(more), filter);
    }

    /** Only the executions that pass this test, and any earlier one. The others are neither moved nor reported. */
    public Move withFilter(Predicate<Execution> test) {
        return new Move(fromVersion, to, state, nodes, filter.and(test));
    }

    public int fromVersion() {
        return fromVersion;
    }

    public Workflow<?> to() {
        return to;
    }

    /** The new names of the nodes that were given one, by their old names. */
    public Map<String, String> nodes() {
        return nodes;
    }

    /** Whether the execution passes the {@linkplain #withFilter filters}. */
    public boolean includes(Execution execution) {
        return filter.test(execution);
    }

    /** Runs the state function. */
    public Json newState(Json oldState) {
        return Json.of(state.apply(oldState));
    }
}
