package dev.fermata.suspension;

import dev.fermata.identity.Actor;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rules of a suspension that waits for people, and the state of the vote when it was read. */
public interface Voting {
    /** 1, and one more for each return since this stage was first asked. */
    int round();

    Quorum quorum();

    ApprovalRules rules();

    /** The decisions that count, oldest first: with those kept from the level before, and without any that are void. */
    List<Decision> votes();

    /** How many approvals the quorum takes in all. */
    int approvalsNeeded();

    /** How many of those it lacks. */
    int approvalsMissing();

    /** Everyone who may vote, if the quorum fixed that when the approval opened. */
    Optional<Set<String>> voters();

    /** The users who are excluded: by name, as the initiator, as earlier approvers or as members of a group. */
    Set<String> excludedUsers();

    /**
     * Why the rules give this actor no vote, in a sentence for them. It uses the actor's own groups and the stored
     * ones, and does not ask the directory.
     */
    Optional<String> exclusionOf(Actor actor);

    /** The users whom an admin has taken off the vote. */
    Set<String> removedUsers();

    /** The delegate of each voter who has named one. */
    Map<String, String> delegates();

    /** Who has {@linkplain Suspensions#claim claimed} it. */
    Optional<String> claimedBy();

    /** When the claim lapses. */
    Optional<Instant> claimedUntil();

    /** Empty if it is closed, or no reminder comes before its deadline. */
    Optional<Instant> nextReminderAt();

    /** Whether a voter may return it for correction. */
    boolean isReturnable();

    /** Whether this is the wait for the initiator to {@linkplain Suspensions#resubmit resubmit} a returned request. */
    boolean isCorrection();
}
