package dev.fermata.server.internal.mail;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.fermata.approval.Approvals;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.server.internal.web.shown.Phrases;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import dev.fermata.suspension.Voting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words of each mail. The payload stays out of them, since mail is stored and forwarded beyond anyone's control. */
final class MailTexts {
    private static final int COMMENT_CHARACTERS = 1_000;
    private static final int MOST_REMARKS = 10;

    private record Opening(String topic, String sentence) {}

    private MailTexts() {}

    static String excerpt(String comment) {
        return Text.fit(comment, COMMENT_CHARACTERS);
    }

    /** @param personal whether the link acts as the recipient, without a sign-in */
    static MailContent request(
            Suspension suspension, MailReason mailReason, String recipient, String link, boolean personal) {
        boolean correction = suspension.voting().filter(Voting::isCorrection).isPresent();
        Opening opening = opening(suspension, mailReason, correction);
        List<String> sentences = new ArrayList<>(List.of(opening.sentence()));
        if (!correction) {
            suspension.initiator().ifPresent(initiator -> sentences.add("It comes from " + initiator + "."));
        }
        sentences.add("Without an answer by " + Format.utc(suspension.expiresAt()) + ", "
                + Phrases.onTimeout(suspension.timeoutBehavior()) + ".");
        return new MailContent(
                opening.topic(),
                suspension.title(),
                sentences,
                remark(mailReason.actor(), mailReason.comment()).toList(),
                personal ? "Open the request" : "Sign in and open the request",
                link,
                personal
                        ? "Opening the link decides nothing. Whoever has it can answer as " + recipient
                                + ", so do not forward this mail."
                        : "This mail is for " + recipient + ".");
    }

    static MailContent outcome(Suspension suspension, String recipient, String link) {
        List<Decision> votes = suspension.voting().map(Voting::votes).orElse(List.of());
        Opening opening = switch (suspension.status()) {
            case APPROVED -> new Opening("Approved", "Your request was approved" + by(votes, Verdict.APPROVED));
            case REJECTED -> new Opening("Rejected", "Your request was rejected" + by(votes, Verdict.REJECTED));
            case RETURNED -> new Opening("Returned", "Your request was returned" + by(votes, Verdict.RETURNED));
            case EXPIRED -> expiry(suspension.timeoutBehavior());
            default -> new Opening("Cancelled", "Your request was cancelled.");
        };
        return new MailContent(
                opening.topic(),
                suspension.title(),
                withStep(opening.sentence(), suspension),
                Lists.reverse(votes).stream()
                        .flatMap(vote ->
                                remark(vote.actor().orElse(null), vote.comment().orElse(null)))
                        .limit(MOST_REMARKS)
                        .toList(),
                "Sign in and see the request",
                link,
                "This mail is for " + recipient + ", who made the request.");
    }

    private static Opening opening(Suspension suspension, MailReason mailReason, boolean correction) {
        if (correction) {
            return new Opening("Please correct", "Your request was returned to you for correction.");
        }
        return switch (mailReason.kind()) {
            case REMINDED -> new Opening("Reminder", "This request still waits for your decision.");
            case DELEGATED -> new Opening("Please decide", mailReason.actor() + " has delegated this request to you.");
            case REASSIGNED -> new Opening("Please decide", mailReason.actor() + " has assigned this request to you.");
            case EDITED ->
                new Opening(
                        "Please decide again",
                        requireNonNullElse(mailReason.actor(), "A new version of the workflow")
                                + " has changed this request, so earlier votes no longer count.");
            default ->
                suspension.level() > 0
                        ? new Opening("Escalated", "This request was not decided in time, and now waits for you.")
                        : new Opening("Please decide", "This request waits for your decision.");
        };
    }

    private static Opening expiry(TimeoutBehavior behavior) {
        String topic = switch (behavior) {
            case AUTO_APPROVE -> "Approved";
            case AUTO_REJECT -> "Rejected";
            default -> "Expired";
        };
        return new Opening(topic, "Your request was not decided in time" + Phrases.afterTimeout(behavior) + ".");
    }

    /** One step's outcome need not be that of its workflow. */
    private static List<String> withStep(String outcome, Suspension suspension) {
        return suspension.workflow().equals(Approvals.WORKFLOW)
                ? List.of(outcome)
                : List.of(
                        outcome,
                        "This concerns the step “" + suspension.node() + "” of the workflow “" + suspension.workflow()
                                + "”, which may have further steps.");
    }

    private static String by(List<Decision> votes, Verdict verdict) {
        String people = votes.stream()
                .filter(vote -> vote.verdict() == verdict)
                .flatMap(vote -> vote.actor().stream())
                .collect(joining(", "));
        return people.isEmpty() ? "." : " by " + excerpt(people) + ".";
    }

    private static Stream<MailContent.Remark> remark(@Nullable String author, @Nullable String comment) {
        return author == null || comment == null || comment.isBlank()
                ? Stream.empty()
                : Stream.of(new MailContent.Remark(author, excerpt(comment)));
    }
}
