package dev.fermata.version;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Execution;
import dev.fermata.internal.workflow.move.MoveRequest;
import dev.fermata.workflow.Workflow;
import java.util.function.Function;
import java.util.function.Predicate;

/** How suspended executions get from one version of a workflow to a newer one. Immutable. */
public interface Move {
    /**
     * A move in which every node keeps its name.
     *
     * @param state makes the new version's state from the old one's. It runs outside any transaction, and in a dry run
     *     too, so it should change nothing. If it throws, that one execution stays.
     * @throws InvalidInputException unless the second is a newer version of the first
     */
    static <A, B> Move of(Workflow<A> from, Workflow<B> to, Function<A, B> state) {
        if (!from.name().equals(to.name())) {
            throw new InvalidInputException(text("version.otherWorkflow", from, to));
        }
        return of(from.version(), from.stateType(), to, state);
    }

    /** Like {@link #of(Workflow, Workflow, Function)}, for an old version whose definition you no longer have. */
    static <A, B> Move of(int fromVersion, Class<A> stateType, Workflow<B> to, Function<A, B> state) {
        return MoveRequest.of(fromVersion, stateType, to, state);
    }

    /**
     * Gives the name that a wait, or a step with an undo, has in the new version.
     *
     * @throws InvalidInputException if the old node is mapped already
     */
    Move withNode(String oldName, String newName);

    /** Moves only the executions that pass this filter and all earlier ones. The others are not reported either. */
    Move withFilter(Predicate<Execution> test);
}
