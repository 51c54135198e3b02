package dev.fermata.internal.workflow.move;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Execution;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.version.Move;
import dev.fermata.workflow.Workflow;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The one implementation of {@link Move}.
 *
 * @param nodes new node names by old ones
 */
public record MoveRequest(
        int fromVersion,
        Workflow<?> to,
        UnaryOperator<String> state,
        Map<String, String> nodes,
        Predicate<Execution> filter)
        implements Move {
    public static <A, B> MoveRequest of(int fromVersion, Class<A> stateType, Workflow<B> to, Function<A, B> state) {
        requireNonNull(stateType, "stateType");
        requireNonNull(state, "state");
        if (fromVersion >= to.version()) {
            throw new InvalidInputException(text("version.notNewer", to, fromVersion));
        }
        UnaryOperator<String> convert = json -> {
            StoredValue<A> old = new StoredValue<>(json, stateType);
            return old.replacedBy(text("definition.subject.newState"), state.apply(old.read()), to.stateType())
                    .json();
        };
        return new MoveRequest(fromVersion, to, convert, Map.of(), execution -> true);
    }

    static MoveRequest of(Move move) {
        if (move instanceof MoveRequest request) {
            return request;
        }
        throw new InvalidInputException(text("version.foreignMove"));
    }

    @Override
    public Move withNode(String oldName, String newName) {
        Checks.name(text("definition.subject.oldNode"), oldName);
        Map<String, String> more = new HashMap<>(nodes);
        if (more.put(oldName, Checks.name(text("definition.subject.newNode"), newName)) != null) {
            throw new InvalidInputException(text("version.mappedTwice", Text.quote(oldName)));
        }
        return new MoveRequest(fromVersion, to, state, Map.copyOf(more), filter);
    }

    @Override
    public Move withFilter(Predicate<Execution> test) {
        return new MoveRequest(fromVersion, to, state, nodes, filter.and(test));
    }
}
