package dev.fermata.internal.execution.transition;

import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.event.data.EventData.SuspensionReleased;
import dev.fermata.internal.event.data.EventData.SuspensionReminded;
import dev.fermata.internal.text.Limits;
import dev.fermata.suspension.Level;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The timers of a suspension before its deadline: reminders, and the end of a claim. */
final class ReminderRules {
    private ReminderRules() {}

    static Ballot.@Nullable Reminder first(Level level, Instant now) {
        return level.remindAfter()
                .or(level::remindEvery)
                .map(when -> new Ballot.Reminder(when.from(now), 1))
                .orElse(null);
    }

    static Reply wake(ExecutionDraft draft, SuspensionRow suspension) {
        Ballot ballot = suspension.ballot();
        Ballot.Claim claim = ballot.claim();
        if (claim != null && !draft.now.isBefore(claim.until())) {
            ballot = ballot.withClaim(null);
            draft.record(new SuspensionReleased(claim.holder()), suspension, null);
        }
        Ballot.Reminder due = ballot.reminder();
        if (due != null && !draft.now.isBefore(due.at())) {
            Level level = suspension.readPolicy().levels().get(suspension.level());
            ballot = ballot.withReminder(after(due, level, draft.now));
            draft.record(new SuspensionReminded(due.number(), suspension.expiresAt()), suspension, null);
        }
        draft.put(suspension.with(ballot));
        return ballot.equals(suspension.ballot()) ? Reply.REFUSED : Reply.APPLIED;
    }

    /** Reminders keep their interval. After downtime only one is sent, however many were missed. */
    private static Ballot.@Nullable Reminder after(Ballot.Reminder sent, Level level, Instant now) {
        return level.remindEvery()
                .filter(any -> sent.number() < Limits.REMINDERS)
                .map(every -> every.from(sent.at()).isAfter(now) ? every.from(sent.at()) : every.from(now))
                .map(next -> new Ballot.Reminder(next, sent.number() + 1))
                .orElse(null);
    }
}
