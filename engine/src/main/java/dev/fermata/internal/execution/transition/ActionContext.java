package dev.fermata.internal.execution.transition;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Sets;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.VotingRights;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.execution.transition.SuspensionRow.Terms;
import dev.fermata.internal.text.Limits;
import dev.fermata.suspension.SuspensionStatus;
import java.time.Instant;
import java.util.Set;
import java.util.function.Supplier;

/** The user and the suspension that an action applies to, within one transition. */
record ActionContext(ExecutionDraft draft, SuspensionRow suspension, VotingRights rights) {
    /** Caps a suspension's actions by role. Higher roles have higher caps, so that lower ones cannot lock them out. */
    enum ActionLimit {
        READER(Limits.ACTIONS),
        VOTER(2 * Limits.ACTIONS),
        ADMIN(3 * Limits.ACTIONS);

        private final int max;

        ActionLimit(int max) {
            this.max = max;
        }
    }

    ActingUser user() {
        return rights.user();
    }

    Instant now() {
        return draft.now;
    }

    Terms terms() {
        return suspension.terms();
    }

    Ballot ballot() {
        return suspension.ballot();
    }

    /** Runs the rule if the suspension is open. If its deadline has passed, it times out here, without the sweep. */
    Reply whileOpen(Supplier<Reply> rule) {
        if (!suspension.isPending()) {
            return suspension.state().status() == SuspensionStatus.EXPIRED ? Reply.TOO_LATE : Reply.REFUSED;
        } else if (suspension.isOverdueAt(draft.now)) {
            SuspensionRules.timeOut(draft, suspension);
            return Reply.TOO_LATE;
        }
        return rule.get();
    }

    /** Changes the terms of a suspension that stays open. */
    Reply amend(ActionLimit limit, Terms changed, EventData event) {
        draft.put(amended(limit, changed));
        record(event);
        return Reply.APPLIED;
    }

    SuspensionRow amended(ActionLimit limit, Terms changed) {
        if (terms().actions() >= limit.max) {
            throw new Denial(Denial.Kind.INVALID, text("denial.tooManyActions", limit.max));
        }
        return suspension.with(changed.afterAction());
    }

    void record(EventData event) {
        draft.record(event, suspension, user().id());
    }

    /** The person with only those groups that this or another level asks. */
    Person storable(Person person) {
        return person.within(Sets.union(
                Set.copyOf(rights.levelVoters().ask().groups()),
                suspension.readPolicy().groups()));
    }
}
