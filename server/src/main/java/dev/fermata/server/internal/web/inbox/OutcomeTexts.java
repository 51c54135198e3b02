package dev.fermata.server.internal.web.inbox;

import com.google.common.collect.Lists;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.server.internal.web.shown.Phrases;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Verdict;
import dev.fermata.suspension.Voting;
import java.util.List;

/** Says what became of an action, and how a request ended. */
public final class OutcomeTexts {
    private OutcomeTexts() {}

    /** Why an action was not recorded. */
    static String refusal(ActionResult result) {
        Suspension suspension = result.suspension();
        return switch (result.status()) {
            case TOO_LATE, ALREADY_CLOSED -> "This request closed meanwhile. " + ending(suspension);
            case STALE_VIEW -> "Someone changed this request meanwhile. Read it again before you decide.";
            case CLAIMED ->
                suspension.voting().flatMap(Voting::claimedBy).orElse("Someone else") + " has claimed this request.";
            case ALREADY_DECIDED -> "Your vote has been cast already, and cannot be changed.";
            default -> "The request has changed meanwhile.";
        };
    }

    static String accepted(Verdict verdict, Suspension after) {
        String done = "You " + EnumNames.of(verdict) + " this request.";
        int missing = after.voting().map(Voting::approvalsMissing).orElse(0);
        return after.status() == SuspensionStatus.PENDING
                ? done + " It needs " + Format.count(missing, "more approval") + "."
                : done;
    }

    /** For a request that is no longer pending. */
    public static String ending(Suspension suspension) {
        List<Decision> decisions = suspension.decisions();
        return switch (suspension.status()) {
            case EXPIRED ->
                "Its deadline passed with no decision" + Phrases.afterTimeout(suspension.timeoutBehavior()) + ".";
            case RESUBMITTED -> "It was corrected and resubmitted.";
            case APPROVED, REJECTED, RETURNED ->
                "It was " + EnumNames.of(suspension.status())
                        + Lists.reverse(decisions).stream()
                                .filter(decision -> decision.verdict()
                                        .name()
                                        .equals(suspension.status().name()))
                                .findFirst()
                                .flatMap(Decision::actor)
                                .map(actor ->
                                        decisions.size() > 1 ? ", with the last word from " + actor : " by " + actor)
                                .orElse("")
                        + ".";
            default -> "It was " + EnumNames.of(suspension.status()) + ".";
        };
    }
}
