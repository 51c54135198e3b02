package dev.fermata.internal.approval.ballot;

import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Verdict;

/** A decision that counts, and whose vote it is. */
public record Vote(Person voter, Decision decision) {
    /** Whether the user cast it, or it was cast for them. Either way they cannot be counted again. */
    public boolean involves(String user) {
        return Identities.same(user, voter.id())
                || Identities.same(user, decision.actor().orElse(null));
    }

    public boolean isInPerson() {
        return decision.onBehalfOf().isEmpty();
    }

    public boolean approves() {
        return decision.verdict() == Verdict.APPROVED;
    }
}
