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
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Asks an earlier stage to approve again, because an edit or a move has changed what it saw. */
record ConfirmationRequests<S>(Definition<S> definition, Origin origin, QueryStore queries, ApprovalOpener convener) {
    /** The request, and the node that it is made at. */
    record Request(String node, SuspensionDefinition question) {}

    static Exit notConfirmed(String message) {
        return new Exit.Fail(Failure.of(FailureCodes.NOT_CONFIRMED, message));
    }

    static boolean isNotConfirmed(Exit exit) {
        return exit instanceof Exit.Fail fail && fail.failure().code().equals(FailureCodes.NOT_CONFIRMED);
    }

    /** A stage of another workflow, or one link of a chain, is known only by the terms that it was asked on. */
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
        SuspensionDefinition.Policy terms = visit.filter(
                        made -> own.isEmpty() || definition.graph().loops(node))
                .map(made -> made.last().readPolicy())
                .orElseGet(() -> node.question(state).policy());

        Exit failed = notConfirmed("The stage " + Text.quote(stage.node()) + " did not confirm the change.");
        SuspensionDefinition.Paths paths = own.isPresent() && isInOwnBranch(node.name())
                ? new SuspensionDefinition.Paths(
                        then, node.paths().rejected(), null, node.paths().returned(), true)
                : new SuspensionDefinition.Paths(then, failed, null, null, true);
        // The timed-out path was written for an earlier point of the flow, and may lead onward.
        TimeoutBehavior onTimeout =
                terms.onTimeout() == TimeoutBehavior.BRANCH ? TimeoutBehavior.AUTO_REJECT : terms.onTimeout();
        ApprovalContent approvalContent = node.shown(state);
        SuspensionDefinition suspensionDefinition = new SuspensionDefinition(
                approvalContent.title(),
                approvalContent.payload(),
                new SuspensionDefinition.Policy(terms.levels(), onTimeout, paths, verdictOnly(terms.rules()), null));

        Set<String> excluded = new HashSet<>();
        visit.ifPresent(made -> excluded.addAll(made.last().ballot().roll().excludedUsers()));
        if (node.excludesEarlierApprovers()
                || editing.filter(ApprovalNode::excludesEarlierApprovers).isPresent()) {
            excluded.addAll(Sets.difference(
                    queries.earlierApprovers(origin.id(), Set.of()),
                    visit.map(Visit::approvers).orElse(Set.of())));
        }
        return new Request(
                node.name(), convener.convene(suspensionDefinition, origin, excluded, trail.returnsSince(node.name())));
    }

    /** An execution cannot follow the edges of a parallel branch other than its own. */
    boolean isInOwnBranch(String node) {
        Lineage place = origin.lineage();
        String parallel = place != null && place.branch() ? place.node() : null;
        return Chart.of(definition.id(), definition.graph().shape()).nodes().stream()
                .anyMatch(box -> box.name().equals(node) && Objects.equals(box.parallel(), parallel));
    }

    /** The rules without a form or edits, which would have nowhere to go. */
    private static ApprovalRules verdictOnly(ApprovalRules all) {
        ApprovalRules rules =
                all.excluded().map(ApprovalRules.none()::excluding).orElse(ApprovalRules.none());
        rules = all.excludesInitiator() ? rules.excludingInitiator() : rules;
        rules = all.allowsInitiator() ? rules.allowingInitiator() : rules;
        rules = all.forbidsOverrides() ? rules.forbiddingOverrides() : rules;
        rules = all.requiresSignIn() ? rules.requiringSignIn() : rules;
        return all.requiresCommentToReject() ? rules.requiringCommentToReject() : rules;
    }

    private static Optional<Visit> visitOf(Pending stage, ApprovalTrail trail) {
        return Optional.ofNullable(stage.suspensionId())
                .map(id -> trail.find(id).orElseThrow());
    }
}
