package dev.fermata.internal.execution.transition;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.GroupMembers;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What someone wants done to a suspension. Whatever needs a schema or the directory has been seen to already. */
public sealed interface SuspensionAction {
    /** Whether applying it twice is recognised. */
    default boolean isRepeatable() {
        return true;
    }

    /**
     * A decision.
     *
     * @param checked null unless its answers and edits have been checked against the suspension
     */
    record Decide(DecisionRequest request, @Nullable Checked checked) implements SuspensionAction {}

    /**
     * The outcome of checking a decision's answers and edits.
     *
     * @param digest of the payload that it was checked against
     * @param edited the payload with the edits; null if they change nothing
     */
    record Checked(String digest, @Nullable String edited) {}

    record Claim(Duration time) implements SuspensionAction {}

    record Release() implements SuspensionAction {}

    record Delegate(Person delegate, @Nullable String comment) implements SuspensionAction {}

    record Comment(String text) implements SuspensionAction {
        @Override
        public boolean isRepeatable() {
            return false;
        }
    }

    /** The members are those of each group that is asked, at any level, or that is named here. */
    record ChangeVoters(Operation how, Assignees people, GroupMembers members, String reason)
            implements SuspensionAction {
        public enum Operation {
            REASSIGN,
            ADD,
            REMOVE
        }
    }

    record Reschedule(Expiry deadline, String reason) implements SuspensionAction {
        @Override
        public boolean isRepeatable() {
            return deadline.isFixed();
        }
    }

    record Resubmit(String payload, @Nullable String comment) implements SuspensionAction {}
}
