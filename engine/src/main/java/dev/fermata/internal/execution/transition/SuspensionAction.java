package dev.fermata.internal.execution.transition;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.GroupMembers;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.event.data.EventData.VoterOperation;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a person wants done to a suspension. Each kind names the rule that applies it. Schema checks and directory
 * look-ups have been done beforehand, outside the transaction.
 */
public sealed interface SuspensionAction {
    /** Runs the action's rule. Only {@link ActionRules#act} calls this. */
    Reply applyTo(ActionContext context);

    /** Whether it can be sent again after a lost commit reply. */
    default boolean isRepeatable() {
        return this instanceof Idempotent;
    }

    /** An action that is also possible while a returned request waits for its initiator. All others are denied then. */
    sealed interface AllowedDuringCorrection extends SuspensionAction {}

    /** A decision. {@code checked} is null until its answers and edits have been validated against the suspension. */
    record Decide(DecisionRequest request, @Nullable Checked checked) implements SuspensionAction, Idempotent {
        @Override
        public Reply applyTo(ActionContext context) {
            return VoteRules.decide(context, this);
        }
    }

    /**
     * The result of validating a decision's answers and edits.
     *
     * @param digest of the payload that they were validated against
     * @param edited the payload with the edits; null if they change nothing
     */
    record Checked(String digest, @Nullable String edited) {}

    record Claim(Duration time) implements SuspensionAction, Idempotent {
        @Override
        public Reply applyTo(ActionContext context) {
            return ActionRules.claim(context, time);
        }
    }

    record Release() implements SuspensionAction, Idempotent {
        @Override
        public Reply applyTo(ActionContext context) {
            return ActionRules.release(context);
        }
    }

    record Delegate(Person delegate, @Nullable String comment) implements SuspensionAction, Idempotent {
        @Override
        public Reply applyTo(ActionContext context) {
            return ActionRules.delegate(context, delegate, comment);
        }
    }

    record Comment(String text) implements AllowedDuringCorrection {
        @Override
        public Reply applyTo(ActionContext context) {
            return ActionRules.comment(context, text);
        }
    }

    /** A change of voters, with the members of each group that any level asks or that {@code people} names. */
    record ChangeVoters(VoterOperation operation, Assignees people, GroupMembers members, String reason)
            implements SuspensionAction, Idempotent {
        @Override
        public Reply applyTo(ActionContext context) {
            return AdminRules.changeVoters(context, this);
        }
    }

    record Reschedule(Expiry deadline, String reason) implements AllowedDuringCorrection {
        @Override
        public Reply applyTo(ActionContext context) {
            return AdminRules.reschedule(context, this);
        }

        @Override
        public boolean isRepeatable() {
            return deadline.isFixed();
        }
    }

    record Resubmit(String payload, @Nullable String comment) implements AllowedDuringCorrection, Idempotent {
        @Override
        public Reply applyTo(ActionContext context) {
            return ActionRules.resubmit(context, this);
        }
    }
}
