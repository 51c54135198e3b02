package dev.fermata.queue;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.suspension.Verdict;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a message says about a suspension. Immutable. */
public final class Ruling {
    private final UUID suspensionId;
    private final Verdict verdict;
    private final @Nullable String comment;

    private Ruling(UUID suspensionId, Verdict verdict, @Nullable String comment) {
        this.suspensionId = suspensionId;
        this.verdict = verdict;
        this.comment = comment;
    }

    /**
     * A verdict with no comment.
     *
     * @throws InvalidInputException if either is null, as when the message lacks the field
     */
    public static Ruling of(@Nullable UUID suspensionId, @Nullable Verdict verdict) {
        if (suspensionId == null || verdict == null) {
            throw new InvalidInputException("A ruling needs both a suspension's id and a verdict.");
        }
        return new Ruling(suspensionId, verdict, null);
    }

    /**
     * The same verdict with this comment, or with none.
     *
     * @throws InvalidInputException if the comment has more than 10,000 characters
     */
    public Ruling withComment(@Nullable String comment) {
        return new Ruling(suspensionId, verdict, Checks.comment("comment", comment));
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
}
