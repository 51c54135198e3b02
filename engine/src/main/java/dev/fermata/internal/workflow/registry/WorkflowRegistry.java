package dev.fermata.internal.workflow.registry;

import static dev.fermata.error.Localizable.text;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.inject.ConfigurationException;
import com.google.inject.Injector;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.store.DefinitionStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.VersionStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.SignalWaits;
import dev.fermata.internal.workflow.definition.StepNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The workflows that this instance holds. */
public final class WorkflowRegistry {
    private final Map<DefinitionId, Definition<?>> held;
    private final DefinitionStore store;
    private final VersionStore versions;
    private final Injector steps;
    private final Map<DefinitionId, Map<String, SignalWaits>> signalWaits = new ConcurrentHashMap<>();

    /** Fingerprints of versions that only other instances hold. A stored one never changes. */
    private final Map<DefinitionId, String> remoteFingerprints = new ConcurrentHashMap<>();

    private WorkflowRegistry(Map<DefinitionId, Definition<?>> held, Storage storage, Injector steps) {
        this.held = Map.copyOf(held);
        this.store = storage.definitions();
        this.versions = storage.versions();
        this.steps = steps;
    }

    /** Stores the definitions' shapes, and refuses any whose version is already stored with a different shape. */
    public static WorkflowRegistry of(Map<DefinitionId, Definition<?>> definitions, Storage storage, Injector steps) {
        WorkflowRegistry registry = new WorkflowRegistry(definitions, storage, steps);
        DefinitionStore store = registry.store;
        throwIfAny(definitions.values().stream().flatMap(registry::stepClassProblems));
        store.add(definitions.values());
        Map<DefinitionId, String> stored = store.fingerprints(definitions.keySet());
        throwIfAny(definitions.values().stream()
                .filter(definition -> !definition.fingerprint().equals(stored.get(definition.id())))
                .map(registry::shapeConflict));
        return registry;
    }

    public Collection<Definition<?>> all() {
        return held.values();
    }

    public Definition<?> get(DefinitionId id) {
        return requireNonNull(held.get(id), "This instance does not hold the workflow");
    }

    /** For checking input from outside, which needs the workflow's classes. */
    public Definition<?> requireHeld(DefinitionId id) {
        return find(id).orElseThrow(() -> new UnavailableException(text("version.notHeld", id), null));
    }

    public Optional<Definition<?>> find(DefinitionId id) {
        return Optional.ofNullable(held.get(id));
    }

    /** The signals that a version waits for. Reads its stored shape if this instance does not hold it. */
    public Map<String, SignalWaits> signalWaits(DefinitionId id) {
        return signalWaits.computeIfAbsent(
                id,
                version -> find(version)
                        .map(definition -> definition.graph().shape())
                        .or(() -> versions.shape(version))
                        .map(shape -> SignalWaits.of(version, shape))
                        .orElse(Map.of()));
    }

    /** Instantiates step classes. */
    public Injector steps() {
        return steps;
    }

    public Definition<?> newest(String name) {
        return all().stream()
                .filter(definition -> definition.name().equals(name))
                .max(comparingInt(Definition::version))
                .orElseThrow(() -> new InvalidInputException(
                        text("version.noWorkflow", Text.quote(name), Text.suggestion(name, startableNames()))));
    }

    /** Refuses a workflow that no instance has ever registered: its executions would wait for ever. */
    public void requireRegistered(Definition<?> definition) {
        DefinitionId id = definition.id();
        Definition<?> local = held.get(id);
        if (local == null && !remoteFingerprints.containsKey(id)) {
            remoteFingerprints.putAll(store.fingerprints(List.of(id)));
        }
        String known = local == null ? remoteFingerprints.get(id) : local.fingerprint();
        if (known == null) {
            throw new InvalidInputException(text("version.notRegistered", id));
        }
        if (!known.equals(definition.fingerprint())) {
            throwIfAny(Stream.of(shapeConflict(definition)));
        }
    }

    private List<String> startableNames() {
        return all().stream()
                .filter(definition -> definition.inputAccess() != null)
                .map(Definition::name)
                .toList();
    }

    private Stream<String> stepClassProblems(Definition<?> definition) {
        List<String> problems = new ArrayList<>();
        for (Node<?> node : definition.graph().nodes().values()) {
            if (node instanceof StepNode<?> step && step.code().type() != null) {
                try {
                    steps.getBinding(step.code().type());
                } catch (ConfigurationException e) {
                    problems.add(definition + ", node " + Text.quote(node.name()) + ": Guice cannot make "
                            + step.code().type().getName() + ". "
                            + e.getErrorMessages().iterator().next().getMessage());
                }
            }
        }
        return problems.stream();
    }

    private String shapeConflict(Definition<?> definition) {
        Set<Graph.NodeShape> stored =
                Set.copyOf(versions.shape(definition.id()).orElseThrow().nodes());
        List<String> changed = Sets.symmetricDifference(
                        stored, Set.copyOf(definition.graph().shape().nodes()))
                .stream()
                .map(node -> Text.quote(node.name()))
                .distinct()
                .sorted()
                .toList();
        return definition + ": This version is already stored with a graph that differs "
                + (changed.isEmpty() ? "in the order of its nodes" : "at " + String.join(", ", changed))
                + ". Give the changed workflow a"
                + " new version, and keep the old one registered until its executions have ended.";
    }

    private static void throwIfAny(Stream<String> problems) {
        List<String> all = problems.sorted().toList();
        if (!all.isEmpty()) {
            throw new InvalidWorkflowException(all);
        }
    }
}
