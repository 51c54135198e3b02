package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.execution.StartRequest;
import dev.fermata.internal.text.Text;
import dev.fermata.workflow.Workflow;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Refuses a start from a queue or a schedule that names no initiator, if an approval excludes the initiator. The
 * execution would stall there.
 */
public final class InitiatorCheck {
    private InitiatorCheck() {}

    /** For a start that a queue message asks for. One with input from outside always has an initiator. */
    public static void forMessage(StartRequest request) {
        if (request.initiator().isEmpty()) {
            request.definition()
                    .ifPresent(workflow -> check(
                            workflow, new HashSet<>(), (at, node) -> text("definition.noInitiator.message", at, node)));
        }
    }

    /** For a queue binding that starts the workflow with no initiator. */
    public static void forBinding(Workflow<?> workflow, String source) {
        check(workflow, new HashSet<>(), (at, node) -> text("definition.noInitiator.binding", source, at, node));
    }

    /** For a schedule that starts the workflow with no initiator. */
    public static void forSchedule(Workflow<?> workflow, String schedule) {
        check(
                workflow,
                new HashSet<>(),
                (at, node) -> text("definition.noInitiator.schedule", Text.quote(schedule), at, node));
    }

    /** Also checks the child workflows at any depth, since children inherit the initiator. */
    private static void check(
            Workflow<?> workflow, Set<DefinitionId> seen, BiFunction<DefinitionId, String, Localizable> error) {
        Definition<?> definition = Definition.of(workflow);
        if (seen.add(definition.id())) {
            for (ApprovalNode<?> approval : definition.graph().approvals().toList()) {
                if (approval.excludesInitiator()) {
                    throw new InvalidInputException(error.apply(definition.id(), Text.quote(approval.name())));
                }
            }
            definition.graph().children().forEach(child -> check(child, seen, error));
        }
    }
}
