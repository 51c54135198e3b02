package dev.fermata.internal.addon;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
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

/** Code that a test runs instead of steps and undos. Each attempt looks here first. */
public final class StepReplacements {
    public enum Kind {
        STEP,
        UNDO
    }

    private record Key(DefinitionId workflow, String step, Kind kind) {}

    private final Map<Key, Step<?>> replacements = new ConcurrentHashMap<>();

    /** Null until the engine has first been set up. */
    private @Nullable Set<DefinitionId> registered;

    /** Takes effect from the next attempt on, also in an instance that is running. */
    public <S> void replace(Workflow<S> workflow, String step, Kind kind, Step<S> code) {
        Definition<S> definition = Definition.of(workflow);
        List<String> names = definition.graph().nodes().values().stream()
                .filter(node -> node instanceof StepNode<?> found && (kind == Kind.STEP || found.undo() != null))
                .map(Node::name)
                .toList();
        if (!names.contains(step)) {
            Localizable suggestion = Text.suggestion(step, names);
            throw new InvalidInputException(
                    kind == Kind.UNDO
                            ? text("instance.noUndoToReplace", definition, Text.quote(step), suggestion)
                            : text("instance.noStepToReplace", definition, Text.quote(step), suggestion));
        }
        Key key = new Key(definition.id(), step, kind);
        requireRegistered(key);
        replacements.put(key, requireNonNull(code, "code"));
    }

    void applyTo(EngineBuilder builder) {
        Set<DefinitionId> seen = new HashSet<>();
        builder.rewrite(definition -> {
            seen.add(definition.id());
            return replaceable(definition);
        });
        registered = seen;
        replacements.keySet().forEach(this::requireRegistered);
    }

    private void requireRegistered(Key key) {
        if (registered != null && !registered.contains(key.workflow())) {
            throw new InvalidInputException(
                    text("instance.replacedNotRegistered", Text.quote(key.step()), key.workflow()));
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
                replaceable(new Key(workflow, step.name(), Kind.STEP), step.code()),
                step.retry(),
                step.timeout(),
                step.next(),
                step.failurePath(),
                undo == null ? null : replaceable(new Key(workflow, step.name(), Kind.UNDO), undo));
    }

    private <S> StepCode<S> replaceable(Key key, StepCode<S> original) {
        // Guice need not be able to make a class that is replaced from the start.
        Class<?> type = replacements.containsKey(key) ? null : original.type();
        return new StepCode<>(original.transactional(), type, (state, context, steps) -> {
            @SuppressWarnings("unchecked") // replace() took it together with a workflow of this state.
            Step<S> replacement = (Step<S>) replacements.get(key);
            return replacement == null ? original.body().run(state, context, steps) : replacement.run(state, context);
        });
    }
}
