package dev.fermata.internal.execution.transition;

import com.google.common.collect.Sets;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.VotingRights;
import dev.fermata.internal.text.Limits;
import dev.fermata.suspension.SuspensionStatus;
import java.time.Instant;
import java.util.Set;
import java.util.function.Supplier;

/** One party before one suspension, within a transition. */
record ActionContext(ExecutionDraft draft, SuspensionRow suspension, VotingRights rights) {
    /** Up to how many actions each kind is taken. Nobody can use up what is left for those with more to say. */
    enum Permission {
        READER(Limits.ACTIONS),
        VOTER(2 * Limits.ACTIONS),
        ADMIN(3 * Limits.ACTIONS);

        private final int limit;

        Permission(int limit) {
            this.limit = limit;
        }
    }

    ActingUser party() {
        return rights.party();
    }

    Instant now() {
        return draft.now;
    }

    SuspensionRow.Terms terms() {
        return suspension.terms();
    }

    Ballot ballot() {
        return suspension.ballot();
    }

    /** Runs the rule if the suspension is open. One whose deadline has passed times out, however late the sweep is. */
    Reply whileOpen(Supplier<Reply> rule) {
        if (!suspension.isPending()) {
            return suspension.standing().status() == SuspensionStatus.EXPIRED ? Reply.TOO_LATE : Reply.REFUSED;
        } else if (suspension.isOverdueAt(draft.now)) {
            SuspensionRules.timeOut(draft, suspension);
            return Reply.TOO_LATE;
        }
        return rule.get();
    }

    /** Changes the terms of a suspension that stays open. */
    Reply amend(Permission permission, SuspensionRow.Terms changed, String eventType, EventDetails eventDetails) {
        draft.put(amended(permission, changed));
        record(eventType, eventDetails);
        return Reply.APPLIED;
    }

    SuspensionRow amended(Permission permission, SuspensionRow.Terms changed) {
        Denial.require(
                terms().actions() < permission.limit,
                Denial.Kind.INVALID,
                "The suspension has had " + permission.limit
                        + " comments, claims and changes, which is the limit for this action. It can"
                        + " still be decided.");
        return suspension.with(changed.afterAction());
    }

    void record(String eventType, EventDetails eventDetails) {
        draft.record(eventType, suspension, party().id(), eventDetails);
    }

    /** The person with only those groups that this or another level asks. */
    Person storable(Person person) {
        return person.within(Sets.union(
                Set.copyOf(rights.electorate().ask().groups()),
                suspension.readPolicy().groups()));
    }
}
