package dev.fermata.server.internal.api;

import com.google.common.collect.Streams;
import dev.fermata.identity.Actor;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.http.Problem;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Voting;
import java.util.Map;
import java.util.Optional;

/** Tells someone how their decision fared, and if it lost, how the suspension ended instead. */
final class DecisionReplies {

    private DecisionReplies() {}

    static Reply to(ActionResult result, Actor reader) {
        SuspensionView view = SuspensionView.of(result.suspension(), reader);
        return loss(result, Map.of("suspension", view)).orElseGet(() -> Reply.ok(view));
    }

    /** Empty if what the actor did stands. */
    static Optional<Reply> loss(ActionResult result, Map<String, ?> extensions) {
        Suspension suspension = result.suspension();
        return Optional.ofNullable(
                switch (result.status()) {
                    case ACCEPTED, REPEATED -> null;
                    case TOO_LATE -> Problem.TOO_LATE.reply(howItExpired(suspension), extensions);
                    case ALREADY_CLOSED -> Problem.ALREADY_CLOSED.reply(howItClosed(suspension), extensions);
                    case STALE_VIEW ->
                        Problem.STALE_VIEW.reply(
                                "Look at the present payload, and send its payloadDigest with the decision.",
                                extensions);
                    case CLAIMED -> Problem.CLAIMED.reply(whoClaimed(suspension), extensions);
                    case ALREADY_DECIDED ->
                        Problem.ALREADY_DECIDED.reply(
                                "A person counts once, and a vote cannot be changed.", extensions);
                });
    }

    private static String whoClaimed(Suspension suspension) {
        return suspension.voting().flatMap(Voting::claimedBy).map(Text::quote).orElse("Someone else")
                + " has claimed it. Wait until the claim is released or lapses.";
    }

    private static String howItExpired(Suspension suspension) {
        String consequence = switch (suspension.timeoutBehavior()) {
            case ESCALATE -> "was escalated to the next level";
            case AUTO_APPROVE -> "was approved automatically";
            case AUTO_REJECT -> "was rejected automatically";
            case FAIL -> "its execution failed";
            case BRANCH -> "its execution took the timed-out path";
        };
        return "The suspension expired at " + suspension.expiresAt() + ", and " + consequence + ".";
    }

    private static String howItClosed(Suspension suspension) {
        String who = Streams.findLast(suspension.decisions().stream())
                .flatMap(Decision::actor)
                .map(actor -> " by " + Text.quote(actor))
                .orElse("");
        String when = suspension.closedAt().map(time -> " at " + time).orElse("");
        return "The suspension was " + EnumNames.of(suspension.status()) + who + when + ".";
    }
}
