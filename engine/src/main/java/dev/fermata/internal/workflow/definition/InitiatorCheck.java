package dev.fermata.internal.workflow.definition;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.StartRequest;
import dev.fermata.internal.text.Text;
import dev.fermata.workflow.Workflow;
import java.util.HashSet;
import java.util.Set;

/** Refuses an unattended start that names no initiator, where that would stall the execution at an approval. */
public final class InitiatorCheck {
    private InitiatorCheck() {}

    /** As {@link #requireNotNeeded}, unless the request has an initiator. One with input from outside always has. */
    public static void requireIfNeeded(StartRequest request, String starter, String cure) {
        if (request.initiator().isEmpty()) {
            request.definition().ifPresent(workflow -> requireNotNeeded(workflow, starter, cure));
        }
    }

    /**
     * Looks at the workflow and all below it, since children inherit the initiator.
     *
     * @param starter what starts it, to begin a sentence with
     */
    public static void requireNotNeeded(Workflow<?> workflow, String starter, String cure) {
        visit(Definition.of(workflow), new HashSet<>(), starter, cure);
    }

    private static void visit(Definition<?> definition, Set<DefinitionId> seen, String starter, String cure) {
        if (!seen.add(definition.id())) {
            return;
        }
        definition
                .graph()
                .approvals()
                .filter(ApprovalNode::excludesInitiator)
                .findFirst()
                .ifPresent(approval -> {
                    throw new InvalidInputException("%s names no initiator, but %s, node %s, excludes the initiator. %s"
                            .formatted(starter, definition, Text.quote(approval.name()), cure));
                });
        definition.graph().children().forEach(child -> visit(child, seen, starter, cure));
    }
}
