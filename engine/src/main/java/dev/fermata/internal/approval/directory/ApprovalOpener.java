package dev.fermata.internal.approval.directory;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.AutoApproval;
import dev.fermata.internal.approval.ballot.Eligibility;
import dev.fermata.internal.approval.ballot.GroupMembers;
import dev.fermata.internal.approval.ballot.Identities;
import dev.fermata.internal.approval.ballot.LevelValidator;
import dev.fermata.internal.approval.ballot.UnmetRuleException;
import dev.fermata.internal.approval.form.Edits;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.TimeoutBehavior;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns an approval's rules into the roll that is stored with it, and refuses one that nobody could decide. */
public final class ApprovalOpener {
    private final DirectoryLookup directoryLookup;
    private final QueryStore queries;
    private final TransitionStore transitions;

    @Inject
    ApprovalOpener(DirectoryLookup directoryLookup, Storage storage) {
        this.directoryLookup = directoryLookup;
        this.queries = storage.queries();
        this.transitions = storage.transitions();
    }

    /** Whether convening it for a node would ask the directory or the database. */
    public boolean needsLookups(SuspensionDefinition suspensionDefinition, ApprovalNode<?> node, Graph<?> graph) {
        SuspensionDefinition.Policy policy = suspensionDefinition.policy();
        boolean namesPeople = respelt(policy).findAny().isPresent()
                || !policy.groups().isEmpty()
                || !excludedGroups(policy.rules()).isEmpty();
        return looksBack(node, graph)
                || (namesPeople && directoryLookup.directory().isPresent());
    }

    /** For a node of a workflow, which may depend on what happened earlier in the execution. */
    public SuspensionDefinition convene(
            SuspensionDefinition suspensionDefinition, Origin origin, ApprovalNode<?> node, Graph<?> graph) {
        if (!looksBack(node, graph)) {
            return convene(suspensionDefinition, origin);
        }
        // The trail has all the children of earlier passes, and each item of a batch would read them for nothing.
        if (origin.lineage() != null && !transitions.mayHaveAsked(origin.id(), node.name())) {
            Set<String> earlier =
                    node.excludesEarlierApprovers() ? queries.earlierApprovers(origin.id(), Set.of()) : Set.of();
            return convene(suspensionDefinition, origin, earlier, 0);
        }
        ApprovalTrail trail = queries.approvalTrail(origin.id());
        Assignees ask = suspensionDefinition.policy().levels().get(0).ask();
        Set<String> earlier = node.excludesEarlierApprovers()
                ? queries.earlierApprovers(origin.id(), trail.superseded(node.name(), ask))
                : Set.of();
        return convene(suspensionDefinition, origin, earlier, trail.returnsSince(node.name()));
    }

    /** For an approval that has no past. */
    public SuspensionDefinition convene(SuspensionDefinition suspensionDefinition, Origin origin) {
        return convene(suspensionDefinition, origin, Set.of(), 0);
    }

    /**
     * Excludes these users besides those whom the rules do.
     *
     * @throws UnmetRuleException if a rule cannot be met
     */
    public SuspensionDefinition convene(
            SuspensionDefinition suspensionDefinition, Origin origin, Set<String> excluded, int returns) {
        SuspensionDefinition.Policy policy = suspensionDefinition.policy();
        try {
            if (policy.onTimeout() == TimeoutBehavior.AUTO_APPROVE) {
                AutoApproval.check(policy.levels(), policy.rules());
                requireKnownSpelling(policy, origin.tenant());
            }
            if (!policy.rules().editable().isEmpty()) {
                Edits.checkFields(
                        Json.parse(suspensionDefinition.payload()),
                        policy.rules().editable());
            }
            Eligibility eligibility = roll(policy.rules(), origin, excluded);
            LevelValidator check = new LevelValidator(
                    policy.levels(), policy.onTimeout(), directoryLookup.groups(origin.tenant(), policy.groups()));
            return new SuspensionDefinition(
                    suspensionDefinition.title(),
                    suspensionDefinition.payload(),
                    policy,
                    check.ofNew(eligibility),
                    returns);
        } catch (InvalidInputException e) {
            throw e instanceof UnmetRuleException
                    ? e
                    : UnmetRuleException.invalidApproval(String.valueOf(e.getMessage()));
        }
    }

    private Eligibility roll(ApprovalRules rules, Origin origin, Set<String> others) {
        Set<String> users = new HashSet<>(others);
        rules.excluded().ifPresent(named -> users.addAll(named.users()));
        if (rules.excludesInitiator()) {
            if (origin.initiator() == null) {
                throw UnmetRuleException.initiatorMissing(
                        "The approval excludes the initiator, but its start named nobody. Cancel it, and start it with an initiator.");
            }
            users.add(origin.initiator());
        }
        List<String> groups = excludedGroups(rules);
        if (!groups.isEmpty() && directoryLookup.directory().isEmpty()) {
            throw LevelValidator.noDirectory(groups.get(0));
        }
        GroupMembers members = directoryLookup.groups(origin.tenant(), groups);
        for (String group : groups) {
            if (members.of(group).isEmpty() && !members.names().contains(group)) {
                throw new InvalidInputException("The approval excludes the group " + Text.quote(group)
                        + ", but the directory has no members for it." + members.suggestionFor(group));
            }
            users.addAll(members.of(group));
        }
        Checks.range("The number of excluded users", users.size(), 0, Limits.EXCLUDED);
        return Eligibility.excluding(users, Set.copyOf(groups), rules.forbidsOverrides())
                .withIncompleteExclusion(!members.partial().isEmpty())
                .restricting(rules.allowsInitiator() || rules.excludesInitiator() ? null : origin.initiator());
    }

    /** A grant is exact, so someone who is asked in another spelling could not even object. */
    private void requireKnownSpelling(SuspensionDefinition.Policy policy, String tenant) {
        respelt(policy)
                .filter(user ->
                        !directoryLookup.knows(tenant, user) && directoryLookup.knows(tenant, Identities.fold(user)))
                .findFirst()
                .ifPresent(user -> {
                    throw UnmetRuleException.quorumUnreachable(
                            "The timeout would approve, but the directory does not know " + Text.quote(user)
                                    + ". Did you mean " + Text.quote(Identities.fold(user)) + "?");
                });
    }

    private static Stream<String> respelt(SuspensionDefinition.Policy policy) {
        return policy.levels().stream()
                .filter(any -> policy.onTimeout() == TimeoutBehavior.AUTO_APPROVE)
                .flatMap(level -> level.ask().users().stream())
                .filter(user -> !user.equals(Identities.fold(user)));
    }

    private static boolean looksBack(ApprovalNode<?> node, Graph<?> graph) {
        return node.excludesEarlierApprovers()
                || graph.approvals().anyMatch(any -> any.paths().returned() != null);
    }

    private static List<String> excludedGroups(ApprovalRules rules) {
        return rules.excluded().map(Assignees::groups).orElse(List.of());
    }
}
