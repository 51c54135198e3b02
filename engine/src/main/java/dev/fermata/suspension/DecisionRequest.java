package dev.fermata.suspension;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.TooLargeException;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.json.Json;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A decision with all that it can carry, for {@link Suspensions#decide}. Immutable.
 *
 * <p>Every method throws {@link InvalidInputException} for a value that breaks a limit, or does not go with the
 * verdict.
 */
public final class DecisionRequest {
    private final UUID suspensionId;
    private final Verdict verdict;
    // Each is set only on a fresh copy, before it is returned.
    private @Nullable String comment;
    private @Nullable Json answers;
    private @Nullable Json edits;
    private @Nullable String payloadDigest;
    private @Nullable String onBehalfOf;
    private boolean override;
    private boolean voteOnly;

    private DecisionRequest(UUID suspensionId, Verdict verdict) {
        this.suspensionId = suspensionId;
        this.verdict = verdict;
    }

    /**
     * A verdict with no comment.
     *
     * @throws InvalidInputException if either is null, as when a queue's message lacks the field
     */
    public static DecisionRequest of(@Nullable UUID suspensionId, @Nullable Verdict verdict) {
        if (suspensionId == null || verdict == null) {
            throw new InvalidInputException(text("value.decisionIncomplete"));
        }
        return new DecisionRequest(suspensionId, verdict);
    }

    public static DecisionRequest approve(UUID suspensionId) {
        return of(suspensionId, Verdict.APPROVED);
    }

    public static DecisionRequest reject(UUID suspensionId) {
        return of(suspensionId, Verdict.REJECTED);
    }

    /** Sends the request back, saying what is to be corrected. */
    public static DecisionRequest returnForCorrection(UUID suspensionId, String comment) {
        return of(suspensionId, Verdict.RETURNED).withComment(comment);
    }

    /** At most 10,000 characters; null for none. */
    public DecisionRequest withComment(@Nullable String text) {
        return changed(copy -> copy.comment = Checks.comment("comment", text));
    }

    /** The form's answers: a {@link Json} value or anything that Jackson can write, of at most 64 KiB. */
    public DecisionRequest withAnswers(Object given) {
        return changed(copy -> copy.answers = attachment("answers", given));
    }

    /** New values for editable fields of the payload, as an object of at most 64 KiB. A change voids earlier votes. */
    public DecisionRequest withEdits(Object newValues) {
        return changed(copy -> copy.edits = attachment("edits", newValues));
    }

    /**
     * Binds the decision to the payload that the person saw. It is required once the payload has been edited.
     *
     * @param digest from {@link Suspension#payloadDigest}
     */
    public DecisionRequest withPayloadDigest(String digest) {
        return changed(copy -> copy.payloadDigest = Checks.key("payloadDigest", digest));
    }

    /** Says whose vote to cast, for an actor who is the delegate or substitute of several voters. */
    public DecisionRequest withOnBehalfOf(String voter) {
        return changed(copy -> copy.onBehalfOf = Checks.key("onBehalfOf", voter));
    }

    /** Decides as an admin, whatever the votes. Where more than one vote is needed, it takes a comment too. */
    public DecisionRequest asOverride() {
        return changed(copy -> copy.override = true);
    }

    /** Refuses an admin who has no vote to cast, whose decision would otherwise be an override. */
    public DecisionRequest asVoteOnly() {
        return changed(copy -> copy.voteOnly = true);
    }

    public UUID suspensionId() {
        return suspensionId;
    }

    public Verdict verdict() {
        return verdict;
    }

    public Optional<String> comment() {
        return Optional.ofNullable(comment);
    }

    public Optional<Json> answers() {
        return Optional.ofNullable(answers);
    }

    public Optional<Json> edits() {
        return Optional.ofNullable(edits);
    }

    public Optional<String> payloadDigest() {
        return Optional.ofNullable(payloadDigest);
    }

    public Optional<String> onBehalfOf() {
        return Optional.ofNullable(onBehalfOf);
    }

    public boolean isOverride() {
        return override;
    }

    public boolean isVoteOnly() {
        return voteOnly;
    }

    private Json attachment(String what, Object value) {
        if (verdict != Verdict.APPROVED) {
            throw new InvalidInputException(text("value.onlyApprovalCarries", what));
        }
        Json json = Json.of(requireNonNull(value, what));
        int bytes = Utf8.encodedLength(JsonText.withinLimits(what, json.toString()));
        if (bytes > Limits.ATTACHMENT_BYTES) {
            throw new TooLargeException(text("value.attachmentTooLarge", what, bytes, Limits.ATTACHMENT_BYTES));
        }
        return json;
    }

    private DecisionRequest changed(Consumer<DecisionRequest> change) {
        DecisionRequest copy = new DecisionRequest(suspensionId, verdict);
        copy.comment = comment;
        copy.answers = answers;
        copy.edits = edits;
        copy.payloadDigest = payloadDigest;
        copy.onBehalfOf = onBehalfOf;
        copy.override = override;
        copy.voteOnly = voteOnly;
        change.accept(copy);
        if (copy.override && copy.voteOnly) {
            throw new InvalidInputException(text("value.overrideAndVote"));
        }
        if (copy.override && copy.onBehalfOf != null) {
            throw new InvalidInputException(text("value.overrideOnBehalf"));
        }
        return copy;
    }
}
