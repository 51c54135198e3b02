package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Streams;
import dev.fermata.error.Localizable;
import dev.fermata.identity.Actor;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.http.Problem;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.wire.ReaderView;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Voting;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Turns an action's result into a reply. If the action had no effect, the reply says why. */
final class DecisionReplies {

    private DecisionReplies() {}

    static Reply to(ActionResult result, Actor reader) {
        ReaderView view = new ReaderView(reader, result.suspension());
        return problemOf(result, Map.of("suspension", view)).orElseGet(() -> Reply.ok(view));
    }

    /** Empty if the action was accepted. */
    static Optional<Reply> problemOf(ActionResult result, Map<String, ?> extensions) {
        Suspension suspension = result.suspension();
        return Optional.ofNullable(
                switch (result.status()) {
                    case ACCEPTED, REPEATED -> null;
                    case TOO_LATE -> Problem.TOO_LATE.reply(howItExpired(suspension), extensions);
                    case ALREADY_CLOSED -> Problem.ALREADY_CLOSED.reply(howItClosed(suspension), extensions);
                    case STALE_VIEW -> Problem.STALE_VIEW.reply(text("rest.staleView"), extensions);
                    case CLAIMED -> Problem.CLAIMED.reply(whoClaimed(suspension), extensions);
                    case ALREADY_DECIDED -> Problem.ALREADY_DECIDED.reply(text("rest.alreadyDecided"), extensions);
                });
    }

    private static Localizable whoClaimed(Suspension suspension) {
        return suspension
                .voting()
                .flatMap(Voting::claimedBy)
                .map(holder -> text("rest.claimedBy", Text.quote(holder)))
                .orElseGet(() -> text("rest.claimed"));
    }

    private static Localizable howItExpired(Suspension suspension) {
        return text("rest.expired." + EnumNames.of(suspension.timeoutBehavior()), suspension.expiresAt());
    }

    private static Localizable howItClosed(Suspension suspension) {
        String status = EnumNames.of(suspension.status());
        Instant closedAt = suspension.closedAt().orElseThrow();
        return Streams.findLast(suspension.decisions().stream())
                .flatMap(Decision::actor)
                .map(actor -> text("rest.closedBy", status, Text.quote(actor), closedAt))
                .orElseGet(() -> text("rest.closed", status, closedAt));
    }
}
