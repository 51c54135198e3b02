package dev.fermata.internal.workflow.move;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.execution.transition.MovePlan;
import dev.fermata.internal.store.VersionStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.Chart;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.SignalNode;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks a move against its two versions, and turns it into plain data for the transition. */
final class MovePlanner {
    private MovePlanner() {}

    static MovePlan of(MoveRequest move, WorkflowRegistry registry, VersionStore store) {
        Definition<?> target = Definition.of(move.to());
        registry.requireRegistered(target);
        DefinitionId from = new DefinitionId(target.name(), move.fromVersion());
        Graph.Shape old =
                store.shape(from).orElseThrow(() -> new InvalidInputException(text("version.neverRegistered", from)));
        requireNodes(from, old, move.nodes().keySet());
        requireNodes(target.id(), target.graph().shape(), move.nodes().values());

        Map<String, MovePlan.Wait> waits = new HashMap<>();
        Set<String> undoable = new HashSet<>();
        for (Chart.Box box : Chart.of(target.id(), target.graph().shape()).nodes()) {
            if (box.hasUndo()) {
                undoable.add(box.name());
            }
            if (box.parallel() == null) {
                waitAt(target.graph().node(box.name())).ifPresent(wait -> waits.put(box.name(), wait));
            }
        }
        return new MovePlan(from, target.id(), move.nodes(), Map.copyOf(waits), Set.copyOf(undoable));
    }

    /** Empty for the kinds of node at which an execution is never suspended, and so cannot be moved. */
    private static Optional<MovePlan.Wait> waitAt(Node<?> node) {
        return switch (node.kind()) {
            case APPROVAL -> Optional.of(new MovePlan.Wait(null, ((ApprovalNode<?>) node).paths()));
            case SIGNAL -> {
                SignalNode<?, ?> wait = (SignalNode<?, ?>) node;
                yield Optional.of(
                        new MovePlan.Wait(wait.signal().name(), wait.policy().paths()));
            }
            case STEP, TRANSACTIONAL_STEP, CONDITION, SEND, SLEEP, PARALLEL, FOR_EACH, SUB_WORKFLOW, BATCH ->
                Optional.empty();
        };
    }

    private static void requireNodes(DefinitionId version, Graph.Shape shape, Collection<String> named) {
        List<String> known = shape.nodes().stream().map(Graph.NodeShape::name).toList();
        for (String name : named) {
            if (!known.contains(name)) {
                throw new InvalidInputException(
                        text("version.noNode", version, Text.quote(name), Text.suggestion(name, known)));
            }
        }
    }
}
