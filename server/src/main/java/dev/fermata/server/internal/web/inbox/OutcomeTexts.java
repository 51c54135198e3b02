package dev.fermata.server.internal.web.inbox;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Lists;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Verdict;
import dev.fermata.suspension.Voting;
import java.util.List;

/** Describes the result of an action, and how a request ended. */
public final class OutcomeTexts {
    private OutcomeTexts() {}

    /** Why an action was not recorded. */
    static Localizable refusal(ActionResult result) {
        Suspension suspension = result.suspension();
        return switch (result.status()) {
            case TOO_LATE, ALREADY_CLOSED -> text("inbox.refused.closed", ending(suspension));
            case STALE_VIEW -> text("inbox.refused.staleView");
            case CLAIMED ->
                suspension
                        .voting()
                        .flatMap(Voting::claimedBy)
                        .map(holder -> text("inbox.refused.claimedBy", holder))
                        .orElse(text("inbox.refused.claimed"));
            case ALREADY_DECIDED -> text("inbox.refused.alreadyDecided");
            case ACCEPTED, REPEATED -> throw new IllegalArgumentException("The action was recorded.");
        };
    }

    static Localizable accepted(Verdict verdict, Suspension after) {
        Localizable decided = text("inbox.decided." + EnumNames.of(verdict));
        int missing = after.voting().map(Voting::approvalsMissing).orElse(0);
        return after.status() == SuspensionStatus.PENDING ? text("inbox.approvalsMissing", decided, missing) : decided;
    }

    public static Localizable ending(Suspension suspension) {
        if (suspension.status() == SuspensionStatus.EXPIRED) {
            return text("inbox.ended.expired." + EnumNames.of(suspension.timeoutBehavior()));
        }
        List<Decision> decisions = suspension.decisions();
        return Lists.reverse(decisions).stream()
                .filter(decision ->
                        decision.verdict().name().equals(suspension.status().name()))
                .findFirst()
                .flatMap(last -> last.actor()
                        .map(actor -> text(
                                (decisions.size() > 1 ? "inbox.ended.lastBy." : "inbox.ended.by.")
                                        + EnumNames.of(last.verdict()),
                                actor)))
                .orElse(text("inbox.ended.status." + EnumNames.of(suspension.status())));
    }
}
