package dev.fermata.internal.addon.shared;

import dev.fermata.error.Localizable;
import java.util.Optional;
import java.util.Set;

/**
 * What one person may do on a suspension, according to the rules that judge each action. An action can still fail for
 * its content, for someone else's claim, or because the suspension has changed since.
 *
 * @param exclusion why a rule takes their vote away, if one does
 */
public record AllowedActions(Set<Action> actions, Optional<Localizable> exclusion) {
    public static final AllowedActions NONE = new AllowedActions(Set.of(), Optional.empty());

    public enum Action {
        /** Cast their own vote, which is not counted yet, or claim or delegate it. */
        VOTE,
        /** Cast or claim someone else's vote, as their delegate or substitute. */
        VOTE_FOR_OTHER,
        /** Decide as an admin, in place of the voters. */
        OVERRIDE,
        /** Change the voters and the deadline. */
        ADMINISTER,
        /** End the current claim. */
        RELEASE,
        RESUBMIT
    }

    public boolean has(Action action) {
        return actions.contains(action);
    }
}
