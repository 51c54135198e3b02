package dev.fermata.internal.execution.worker;

import com.google.common.collect.Sets;
import dev.fermata.execution.Failure;
import dev.fermata.internal.approval.directory.ApprovalOpener;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.ApprovalTrail.Visit;
import dev.fermata.internal.execution.transition.Confirmations.Pending;
import dev.fermata.internal.execution.transition.FailureCodes;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.Chart;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Asks an earlier stage to approve again, because an edit or a move has changed what it saw. */
record ConfirmationRequests<S>(Definition<S> definition, Origin origin, QueryStore queries, ApprovalOpener opener) {
    /** The suspension to open, and the node to open it at. */
    record Request(String node, SuspensionDefinition suspension) {}

    static Exit notConfirmed(String message) {
        return new Exit.Fail(Failure.of(FailureCodes.NOT_CONFIRMED, message));
    }

    static boolean isNotConfirmed(Exit exit) {
        return exit instanceof Exit.Fail fail && fail.failure().code().equals(FailureCodes.NOT_CONFIRMED);
    }

    /**
     * A stage of another workflow, or one pass of a loop, cannot be evaluated again, so it is asked with the policy
     * that was stored for it.
     */
    Request request(Pending stage, S state, Exit then) {
        ApprovalTrail trail = queries.approvalTrail(origin.id());
        Optional<Visit> visit = visitOf(stage, trail);
        Optional<ApprovalNode<S>> own = definition
                .graph()
                .approval(stage.node())
                .filter(any -> visit.map(trail::isOwn).orElse(true));
        Optional<ApprovalNode<S>> editing =
                Optional.ofNullable(stage.changedAt()).flatMap(definition.graph()::approval);
        ApprovalNode<S> node = own.or(() -> editing).orElseThrow();
        SuspensionDefinition.Policy policy = visit.filter(
                        earlier -> own.isEmpty() || definition.graph().loops(node))
                .map(earlier -> earlier.last().readPolicy())
                .orElseGet(() -> node.suspensionFor(state).policy());

        Exit failed = notConfirmed("The stage " + Text.quote(stage.node()) + " did not confirm the change.");
        SuspensionDefinition.Paths paths = own.isPresent() && isInOwnBranch(node.name())
                ? new SuspensionDefinition.Paths(
                        then, node.paths().rejected(), null, node.paths().returned(), true)
                : new SuspensionDefinition.Paths(then, failed, null, null, true);
        // The timed-out path was written for an earlier point of the flow and may continue it, so a timeout rejects
        // instead.
        TimeoutBehavior onTimeout =
                policy.onTimeout() == TimeoutBehavior.BRANCH ? TimeoutBehavior.AUTO_REJECT : policy.onTimeout();
        ApprovalContent content = node.contentFor(state);
        // A confirmation records nothing, so it takes no answers or edits.
        SuspensionDefinition suspension = new SuspensionDefinition(
                content.title(),
                content.payload(),
                new SuspensionDefinition.Policy(
                        policy.levels(), onTimeout, paths, policy.rules().withoutFormOrEdits(), null));

        Set<String> excluded = new HashSet<>();
        visit.ifPresent(
                earlier -> excluded.addAll(earlier.last().ballot().eligibility().excludedUsers()));
        if (node.excludesEarlierApprovers()
                || editing.filter(ApprovalNode::excludesEarlierApprovers).isPresent()) {
            excluded.addAll(Sets.difference(
                    queries.earlierApprovers(origin.id(), Set.of()),
                    visit.map(Visit::approvers).orElse(Set.of())));
        }
        return new Request(node.name(), opener.prepare(suspension, origin, excluded, trail.returnsSince(node.name())));
    }

    /** An execution cannot follow the edges of a parallel branch other than its own. */
    boolean isInOwnBranch(String node) {
        Lineage lineage = origin.lineage();
        String parallel = lineage != null && lineage.branch() ? lineage.node() : null;
        return Chart.of(definition.id(), definition.graph().shape()).nodes().stream()
                .anyMatch(box -> box.name().equals(node) && Objects.equals(box.parallel(), parallel));
    }

    private static Optional<Visit> visitOf(Pending stage, ApprovalTrail trail) {
        return Optional.ofNullable(stage.suspensionId())
                .map(id -> trail.find(id).orElseThrow());
    }
}
