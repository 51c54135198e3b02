package dev.fermata.server.internal.mail;

import static dev.fermata.error.Localizable.text;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.fermata.approval.Approvals;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import dev.fermata.suspension.Voting;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of each mail. It leaves out the payload, since mail is stored and forwarded beyond anyone's control. */
final class MailTexts {
    private static final int COMMENT_CHARACTERS = 1_000;
    private static final int MAX_REMARKS = 10;

    private record Opening(Localizable topic, Localizable sentence) {}

    private MailTexts() {}

    static String excerpt(String comment) {
        return Text.truncate(comment, COMMENT_CHARACTERS);
    }

    /** @param personal whether the link acts as the recipient, without a sign-in */
    static MailContent request(
            Suspension suspension, MailReason reason, String recipient, String link, boolean personal) {
        boolean correction = suspension.voting().filter(Voting::isCorrection).isPresent();
        Opening opening = correction
                ? new Opening(text("mail.topic.correct"), text("mail.request.returned"))
                : requestOpening(suspension, reason);
        List<Localizable> sentences = Lists.newArrayList(opening.sentence());
        if (!correction) {
            suspension.initiator().ifPresent(initiator -> sentences.add(text("mail.request.from", initiator)));
        }
        TimeoutBehavior behavior = suspension.timeoutBehavior();
        sentences.add(text("mail.deadline." + EnumNames.of(behavior), Format.utc(suspension.expiresAt())));
        return new MailContent(
                opening.topic().toString(),
                suspension.title(),
                sentences.stream().map(Localizable::toString).toList(),
                remark(reason.actor(), reason.comment()).toList(),
                text(personal ? "mail.link.personal" : "mail.link.request").toString(),
                link,
                text(personal ? "mail.footer.personal" : "mail.footer.request", recipient)
                        .toString());
    }

    static MailContent outcome(Suspension suspension, String recipient, String link) {
        List<Decision> votes = suspension.voting().map(Voting::votes).orElse(List.of());
        Opening opening = switch (suspension.status()) {
            case APPROVED -> decided(Verdict.APPROVED, votes);
            case REJECTED -> decided(Verdict.REJECTED, votes);
            case RETURNED -> decided(Verdict.RETURNED, votes);
            case EXPIRED -> expired(suspension.timeoutBehavior());
            // The other three have no outcome to announce, so no such mail is stored.
            case CANCELLED, PENDING, RESUBMITTED, SIGNALLED ->
                new Opening(text("mail.topic.cancelled"), text("mail.outcome.cancelled"));
        };
        List<Localizable> sentences = Lists.newArrayList(opening.sentence());
        if (!suspension.workflow().equals(Approvals.WORKFLOW)) {
            // One step's outcome need not be that of its workflow.
            sentences.add(text("mail.outcome.step", suspension.node(), suspension.workflow()));
        }
        return new MailContent(
                opening.topic().toString(),
                suspension.title(),
                sentences.stream().map(Localizable::toString).toList(),
                Lists.reverse(votes).stream()
                        .flatMap(vote ->
                                remark(vote.actor().orElse(null), vote.comment().orElse(null)))
                        .limit(MAX_REMARKS)
                        .toList(),
                text("mail.link.outcome").toString(),
                link,
                text("mail.footer.outcome", recipient).toString());
    }

    private static Opening requestOpening(Suspension suspension, MailReason reason) {
        String actor = reason.actor();
        return switch (reason.kind()) {
            case ASKED ->
                suspension.level() > 0
                        ? new Opening(text("mail.topic.escalated"), text("mail.request.escalated"))
                        : new Opening(text("mail.topic.decide"), text("mail.request.asked"));
            case REMINDED -> new Opening(text("mail.topic.reminder"), text("mail.request.reminded"));
            case DELEGATED -> new Opening(text("mail.topic.decide"), text("mail.request.delegated", actor));
            case REASSIGNED -> new Opening(text("mail.topic.decide"), text("mail.request.reassigned", actor));
            case EDITED ->
                new Opening(
                        text("mail.topic.decideAgain"),
                        actor == null ? text("mail.request.moved") : text("mail.request.edited", actor));
            case ENDED -> throw new IllegalStateException("An outcome asks nobody to act");
        };
    }

    private static Opening decided(Verdict verdict, List<Decision> votes) {
        String voters = votes.stream()
                .filter(vote -> vote.verdict() == verdict)
                .flatMap(vote -> vote.actor().stream())
                .collect(joining(", "));
        return new Opening(
                text("mail.verdict." + EnumNames.of(verdict)),
                voters.isEmpty()
                        ? text("mail.decided." + EnumNames.of(verdict))
                        : text("mail.decidedBy." + EnumNames.of(verdict), excerpt(voters)));
    }

    private static Opening expired(TimeoutBehavior behavior) {
        Localizable topic = switch (behavior) {
            case AUTO_APPROVE -> text("mail.verdict.approved");
            case AUTO_REJECT -> text("mail.verdict.rejected");
            case ESCALATE, FAIL, BRANCH -> text("mail.topic.expired");
        };
        return new Opening(topic, text("mail.expired." + EnumNames.of(behavior)));
    }

    private static Stream<MailContent.Remark> remark(@Nullable String author, @Nullable String comment) {
        return author == null || comment == null || comment.isBlank()
                ? Stream.empty()
                : Stream.of(new MailContent.Remark(author, excerpt(comment)));
    }
}
