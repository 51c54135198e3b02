package dev.fermata.internal.addon;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.api.ActionSubmitter;
import dev.fermata.internal.api.Scope;
import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.approval.directory.DirectoryLookup;
import dev.fermata.internal.approval.substitution.SubstitutionChains;
import dev.fermata.internal.approval.substitution.SubstitutionRow;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Voting;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Finds whom a suspension waits for, and their addresses. It uses the directory, so nobody need be signed in. */
public final class Recipients {
    private final Scope.Parts parts;
    private final DirectoryLookup directory;

    @Inject
    Recipients(Scope.Parts parts) {
        this.parts = parts;
        this.directory = parts.directory();
    }

    public boolean hasDirectory() {
        return directory.directory().isPresent();
    }

    /** These users, these groups' members, and whoever may act for them. Some may not be {@link #isAwaited}. */
    public Set<String> candidates(String tenant, Suspension suspension, Assignees assignees) {
        Set<String> people = new TreeSet<>(assignees.users());
        ActionSubmitter.lookUp(() -> directory.members(tenant, assignees.groups()))
                .values()
                .forEach(people::addAll);
        Optional<Voting> voting = suspension.voting();
        if (suspension.ask().filter(assignees::equals).isPresent()) {
            // Someone in a fixed set of voters stays a voter after leaving their group.
            voting.flatMap(Voting::voters).ifPresent(people::addAll);
        }
        Set<String> voters = Set.copyOf(people);
        SubstitutionChains.follow(
                people,
                absent -> parts.storage().substitutions().givenBy(tenant, absent, suspension.createdAt()),
                SubstitutionRow::substitute);
        voting.map(Voting::delegates).orElse(Map.of()).forEach((voter, delegate) -> {
            if (voters.contains(voter)) {
                people.add(delegate);
            }
        });
        return people;
    }

    /** Whether the suspension is in the user's inbox. */
    public boolean isAwaited(String tenant, UUID suspensionId, String user) {
        Scope scope = new Scope(parts, tenant, null);
        return scope.findSuspension(suspensionId)
                .filter(SuspensionRow::isPending)
                .flatMap(SuspensionRow::levelVoters)
                .filter(asked ->
                        Audience.waitsFor(asked, new ActionSubmitter(scope, Actor.of(user)).userWithRepresentations()))
                .isPresent();
    }

    /** The user as an actor with the directory's groups and no role. */
    public Actor actorOf(String tenant, String user) {
        return Actor.of(user)
                .withGroups(ActionSubmitter.lookUp(() -> directory.person(tenant, user))
                        .groups());
    }

    public Optional<String> addressOf(String tenant, String user) {
        return ActionSubmitter.lookUp(() -> directory.address(tenant, user));
    }
}
