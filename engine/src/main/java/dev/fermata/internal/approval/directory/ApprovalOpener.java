package dev.fermata.internal.approval.directory;

import static dev.fermata.error.Localizable.text;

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
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.internal.workflow.definition.SuspensionDefinition.Policy;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.TimeoutBehavior;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Resolves an approval's rules into the {@link Eligibility} that is stored with it, and checks that it can be decided.
 */
public final class ApprovalOpener {
    private final DirectoryLookup lookup;
    private final QueryStore queries;
    private final TransitionStore transitions;

    @Inject
    ApprovalOpener(DirectoryLookup lookup, Storage storage) {
        this.lookup = lookup;
        this.queries = storage.queries();
        this.transitions = storage.transitions();
    }

    /** Whether preparing this approval needs the directory or the database. */
    public boolean needsLookups(SuspensionDefinition definition, ApprovalNode<?> node, Graph<?> graph) {
        Policy policy = definition.policy();
        boolean namesPeople = unfoldedUsers(policy).findAny().isPresent()
                || !policy.groups().isEmpty()
                || !excludedGroups(policy.rules()).isEmpty();
        return needsHistory(node, graph) || (namesPeople && lookup.directory().isPresent());
    }

    /** For a node of a workflow, which may depend on what happened earlier in the execution. */
    public SuspensionDefinition prepare(
            SuspensionDefinition definition, Origin origin, ApprovalNode<?> node, Graph<?> graph) {
        if (!needsHistory(node, graph)) {
            return prepare(definition, origin);
        }
        // Avoid the trail: it includes all children of earlier passes, which each item of a batch would read.
        if (origin.lineage() != null && !transitions.mayHaveAsked(origin.id(), node.name())) {
            Set<String> earlier =
                    node.excludesEarlierApprovers() ? queries.earlierApprovers(origin.id(), Set.of()) : Set.of();
            return prepare(definition, origin, earlier, 0);
        }
        ApprovalTrail trail = queries.approvalTrail(origin.id());
        Assignees ask = definition.policy().levels().get(0).ask();
        Set<String> earlier = node.excludesEarlierApprovers()
                ? queries.earlierApprovers(origin.id(), trail.superseded(node.name(), ask))
                : Set.of();
        return prepare(definition, origin, earlier, trail.returnsSince(node.name()));
    }

    /** For an approval that no other precedes. */
    public SuspensionDefinition prepare(SuspensionDefinition definition, Origin origin) {
        return prepare(definition, origin, Set.of(), 0);
    }

    /**
     * Excludes these users in addition to those whom the rules exclude.
     *
     * @throws UnmetRuleException if a rule cannot be met
     */
    public SuspensionDefinition prepare(
            SuspensionDefinition definition, Origin origin, Set<String> excluded, int returns) {
        Policy policy = definition.policy();
        try {
            if (policy.onTimeout() == TimeoutBehavior.AUTO_APPROVE) {
                AutoApproval.check(policy.levels(), policy.rules());
                requireKnownSpelling(policy, origin.tenant());
            }
            if (!policy.rules().editable().isEmpty()) {
                Edits.checkFields(
                        Json.parse(definition.payload()), policy.rules().editable());
            }
            Eligibility eligibility = resolveExclusions(policy.rules(), origin, excluded);
            LevelValidator validator = new LevelValidator(
                    policy.levels(), policy.onTimeout(), lookup.groups(origin.tenant(), policy.groups()));
            return new SuspensionDefinition(
                    definition.title(), definition.payload(), policy, validator.validateNew(eligibility), returns);
        } catch (InvalidInputException e) {
            throw e instanceof UnmetRuleException ? e : UnmetRuleException.invalidApproval(e.localizable());
        }
    }

    private Eligibility resolveExclusions(ApprovalRules rules, Origin origin, Set<String> others) {
        Set<String> users = new HashSet<>(others);
        rules.excluded().ifPresent(named -> users.addAll(named.users()));
        if (rules.excludesInitiator()) {
            if (origin.initiator() == null) {
                throw UnmetRuleException.initiatorMissing(text("approval.initiatorMissing"));
            }
            users.add(origin.initiator());
        }
        List<String> groups = excludedGroups(rules);
        if (!groups.isEmpty() && lookup.directory().isEmpty()) {
            throw LevelValidator.noDirectory(groups.get(0));
        }
        GroupMembers members = lookup.groups(origin.tenant(), groups);
        for (String group : groups) {
            if (members.of(group).isEmpty() && !members.names().contains(group)) {
                throw new InvalidInputException(
                        text("approval.excludedGroupEmpty", Text.quote(group), members.suggestionFor(group)));
            }
            users.addAll(members.of(group));
        }
        if (users.size() > Limits.EXCLUDED) {
            throw new InvalidInputException(text("approval.tooManyExcluded", Limits.EXCLUDED, users.size()));
        }
        return Eligibility.excluding(users, Set.copyOf(groups), rules.forbidsOverrides())
                .withIncompleteExclusion(!members.partial().isEmpty())
                .restricting(rules.allowsInitiator() || rules.excludesInitiator() ? null : origin.initiator());
    }

    /** Ids must match exactly to grant a vote, so a user who is asked under another spelling could not object. */
    private void requireKnownSpelling(Policy policy, String tenant) {
        unfoldedUsers(policy)
                .filter(user -> !lookup.knows(tenant, user) && lookup.knows(tenant, Identities.fold(user)))
                .findFirst()
                .ifPresent(user -> {
                    throw UnmetRuleException.quorumUnreachable(text(
                            "approval.autoApprove.unknownUser", Text.quote(user), Text.quote(Identities.fold(user))));
                });
    }

    /** The users of an automatic approval whose ids differ from their folded form. */
    private static Stream<String> unfoldedUsers(Policy policy) {
        return policy.levels().stream()
                .filter(any -> policy.onTimeout() == TimeoutBehavior.AUTO_APPROVE)
                .flatMap(level -> level.ask().users().stream())
                .filter(user -> !user.equals(Identities.fold(user)));
    }

    private static boolean needsHistory(ApprovalNode<?> node, Graph<?> graph) {
        return node.excludesEarlierApprovers()
                || graph.approvals().anyMatch(any -> any.paths().returned() != null);
    }

    private static List<String> excludedGroups(ApprovalRules rules) {
        return rules.excluded().map(Assignees::groups).orElse(List.of());
    }
}
