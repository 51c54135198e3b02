package dev.fermata.internal.api;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.Audience;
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

/** Whom a suspension waits for and where to reach them, for those who have not signed in: by the directory alone. */
public final class Recipients {
    private final Scope.Parts parts;

    @Inject
    Recipients(Scope.Parts parts) {
        this.parts = parts;
    }

    public boolean hasDirectory() {
        return parts.directory().directory().isPresent();
    }

    /**
     * These users, the members of these groups, and whoever may act for any of them. Not all need be {@linkplain
     * #isAwaited awaited}.
     */
    public Set<String> candidates(String tenant, Suspension suspension, Assignees among) {
        Set<String> people = new TreeSet<>(among.users());
        ActionSubmitter.lookUp(() -> parts.directory().members(tenant, among.groups()))
                .values()
                .forEach(people::addAll);
        Optional<Voting> voting = suspension.voting();
        if (suspension.ask().filter(among::equals).isPresent()) {
            // A fixed voter stays one after leaving their group.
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
                .flatMap(SuspensionRow::electorate)
                .filter(asked ->
                        Audience.waitsFor(asked, new ActionSubmitter(scope, Actor.of(user)).userWithRepresentations()))
                .isPresent();
    }

    /** The user in the directory's groups, and with no role. */
    public Actor actorOf(String tenant, String user) {
        return Actor.of(user)
                .withGroups(ActionSubmitter.lookUp(() -> parts.directory().person(tenant, user))
                        .groups());
    }

    public Optional<String> addressOf(String tenant, String user) {
        return ActionSubmitter.lookUp(() -> parts.directory().address(tenant, user));
    }
}
