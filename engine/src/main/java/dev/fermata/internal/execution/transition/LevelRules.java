package dev.fermata.internal.execution.transition;

import static java.time.Duration.ofMinutes;

import com.google.common.collect.Comparators;
import dev.fermata.internal.approval.ballot.Escalation;
import dev.fermata.internal.approval.ballot.Escalation.Opening;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.event.data.EventData.LevelSkipped;
import dev.fermata.internal.execution.transition.SuspensionRow.Terms;
import dev.fermata.internal.execution.transition.SuspensionRules.Content;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.workflow.definition.SuspensionDefinition.Policy;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * Opens the levels of an approval, and skips those that nobody can decide. If the timeout approves, a skipped level's
 * time is added to the level that opens, so that skipping never makes the approval come sooner.
 */
final class LevelRules {
    /** A longer delay than this is not explained by the sweep's interval. */
    private static final Duration LATE_SWEEP = ofMinutes(1);

    private LevelRules() {}

    static void openRound(ExecutionDraft draft, UUID id, Content content, Opening first) {
        SuspensionRow opened = row(draft, id, content, first, deadline(draft, content.policy(), 0, first.level()));
        skip(draft, opened, content.policy(), 0, first.level());
        SuspensionRules.suspend(draft, opened);
    }

    static void escalate(ExecutionDraft draft, SuspensionRow expired) {
        Policy policy = expired.readPolicy();
        LevelVoters previous = expired.levelVoters().orElseThrow();
        int from = expired.level() + 1;
        Optional<Opening> reachable = Escalation.after(previous, policy.levels(), expired.level());
        Opening next = reachable.orElseGet(() -> new Opening(
                policy.levels().size() - 1,
                new LevelVoters(previous.ask(), previous.ballot().withClaim(null))));
        Instant planned = deadline(draft, policy, from, next.level());
        Duration lost = lostToLateSweep(draft, expired, policy, next, planned);
        SuspensionRow opened = row(draft, draft.ids.get(), Content.of(expired, policy), next, planned.plus(lost));
        skip(draft, expired, policy, from, next.level() + (reachable.isPresent() ? 0 : 1));
        SuspensionRules.markExpired(draft, expired, opened.id());
        SuspensionRules.suspend(draft, opened);
        if (!lost.isZero()) {
            DowntimeRules.record(draft, opened, planned, lost);
        }
    }

    /** Records the later levels as skipped, when a level times out without escalating. */
    static void skipRemaining(ExecutionDraft draft, SuspensionRow expired) {
        // An unknown behaviour fails, and must do so even if the policy cannot be read.
        if (expired.signal() == null
                && !expired.ballot().correction()
                && EnumNames.matches(expired.timeoutBehavior(), expired.behavior())) {
            Policy policy = expired.readPolicy();
            skip(draft, expired, policy, expired.level() + 1, policy.levels().size());
        }
    }

    /** A change of voters can make a later level that keeps them reachable or unreachable. */
    static SuspensionRow withCurrentBehavior(SuspensionRow open, Policy policy) {
        return open.level() + 1 == policy.levels().size()
                ? open
                : open.with(behavior(
                        policy, new Opening(open.level(), open.levelVoters().orElseThrow())));
    }

    private static SuspensionRow row(
            ExecutionDraft draft, UUID id, Content content, Opening opening, Instant deadline) {
        LevelVoters voters = opening.levelVoters();
        Level level = content.policy().levels().get(opening.level());
        Terms terms = new Terms(
                content.payload(),
                content.originalPayload(),
                voters.ask(),
                deadline,
                voters.ballot().withReminder(ReminderRules.first(level, draft.now)),
                0);
        TimeoutBehavior behavior = behavior(content.policy(), opening);
        boolean neverOpen = behavior == TimeoutBehavior.AUTO_APPROVE && !deadline.isAfter(draft.now);
        return SuspensionRules.newRow(
                draft, id, content, opening.level(), null, neverOpen ? TimeoutBehavior.FAIL : behavior, terms);
    }

    private static TimeoutBehavior behavior(Policy policy, Opening open) {
        boolean escalates = open.level() + 1 < policy.levels().size()
                && (policy.onTimeout() == TimeoutBehavior.AUTO_APPROVE
                        || Escalation.after(open.levelVoters(), policy.levels(), open.level())
                                .isPresent());
        return escalates ? TimeoutBehavior.ESCALATE : policy.onTimeout();
    }

    private static Instant deadline(ExecutionDraft draft, Policy policy, int firstSkipped, int opened) {
        int first = policy.onTimeout() == TimeoutBehavior.AUTO_APPROVE ? firstSkipped : opened;
        Instant deadline = policy.levels().get(first).expiry().from(draft.now);
        for (Level level : policy.levels().subList(first + 1, opened + 1)) {
            deadline = Comparators.max(deadline, level.expiry().from(Comparators.max(deadline, draft.now)));
        }
        return deadline;
    }

    /** A late escalation shortens a level with a fixed deadline. One with a duration counts from the escalation. */
    private static Duration lostToLateSweep(
            ExecutionDraft draft, SuspensionRow expired, Policy policy, Opening next, Instant planned) {
        Duration late = Duration.between(expired.expiresAt(), draft.now);
        boolean lost = behavior(policy, next) == TimeoutBehavior.AUTO_APPROVE
                && policy.levels().get(next.level()).expiry().isFixed()
                && planned.isAfter(expired.expiresAt())
                && (late.compareTo(LATE_SWEEP) > 0 || !planned.isAfter(draft.now));
        return lost ? late : Duration.ZERO;
    }

    private static void skip(ExecutionDraft draft, SuspensionRow about, Policy policy, int from, int until) {
        for (int level = from; level < until; level++) {
            draft.record(new LevelSkipped(level, policy.levels().get(level).ask()), about, null);
        }
    }
}
