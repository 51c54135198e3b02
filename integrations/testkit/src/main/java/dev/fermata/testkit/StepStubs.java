package dev.fermata.testkit;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.instance.assembly.EngineBuilder;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.StepCode;
import dev.fermata.internal.workflow.definition.StepNode;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.Workflow;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The code that a test has put in the place of steps and undos. Each attempt looks here first. */
final class StepStubs {
    enum Stub {
        STEP,
        UNDO
    }

    private record Place(DefinitionId workflow, String step, Stub part) {}

    private final Map<Place, Step<?>> replacements = new ConcurrentHashMap<>();

    /** Null until the engine has first been set up. */
    private @Nullable Set<DefinitionId> held;

    <S> void replace(Workflow<S> workflow, String step, Stub stub, Step<S> code) {
        Definition<S> definition = Definition.of(workflow);
        List<String> names = definition.graph().nodes().values().stream()
                .filter(node -> node instanceof StepNode<?> found && (stub == Stub.STEP || found.undo() != null))
                .map(Node::name)
                .toList();
        if (!names.contains(step)) {
            throw new InvalidInputException(definition + " has no step " + Text.quote(step)
                    + (stub == Stub.UNDO ? " with an undo." : ".") + Text.didYouMean(step, names));
        }
        Place place = new Place(definition.id(), step, stub);
        requireHeld(place);
        replacements.put(place, requireNonNull(code, "code"));
    }

    void joinIn(EngineBuilder builder) {
        Set<DefinitionId> seen = new HashSet<>();
        builder.rewrite(definition -> {
            seen.add(definition.id());
            return replaceable(definition);
        });
        held = seen;
        replacements.keySet().forEach(this::requireHeld);
    }

    private void requireHeld(Place place) {
        if (held != null && !held.contains(place.workflow())) {
            throw new InvalidInputException("The step " + Text.quote(place.step()) + " cannot be replaced, because "
                    + place.workflow() + " is not registered with the kit.");
        }
    }

    private <S> Definition<S> replaceable(Definition<S> definition) {
        Map<String, Node<S>> nodes = new LinkedHashMap<>(definition.graph().nodes());
        nodes.replaceAll((name, node) -> node instanceof StepNode<S> step ? replaceable(definition.id(), step) : node);
        return definition.withCode(new Graph<>(nodes));
    }

    private <S> StepNode<S> replaceable(DefinitionId workflow, StepNode<S> step) {
        StepCode<S> undo = step.undo();
        return new StepNode<>(
                step.name(),
                replaceable(new Place(workflow, step.name(), Stub.STEP), step.code()),
                step.retry(),
                step.timeout(),
                step.next(),
                step.failurePath(),
                undo == null ? null : replaceable(new Place(workflow, step.name(), Stub.UNDO), undo));
    }

    private <S> StepCode<S> replaceable(Place place, StepCode<S> original) {
        // Guice need not be able to make a class that is replaced from the start.
        Class<?> type = replacements.containsKey(place) ? null : original.type();
        return new StepCode<>(original.transactional(), type, (state, context, steps) -> {
            @SuppressWarnings("unchecked") // replace() took it together with a workflow of this state.
            Step<S> replacement = (Step<S>) replacements.get(place);
            return replacement == null ? original.body().run(state, context, steps) : replacement.run(state, context);
        });
    }
}
