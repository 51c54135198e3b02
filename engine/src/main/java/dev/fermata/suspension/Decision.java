package dev.fermata.suspension;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A verdict on a suspension. Immutable, and can be a field of a workflow's state. */
public final class Decision {
    private final @Nullable String actor;
    private final Verdict verdict;
    private final Cause cause;
    private final @Nullable String comment;
    private final Instant at;

    private Decision(@Nullable String actor, Verdict verdict, Cause cause, @Nullable String comment, Instant at) {
        this.actor = actor;
        this.verdict = requireNonNull(verdict, "verdict");
        this.cause = requireNonNull(cause, "cause");
        this.comment = comment;
        this.at = requireNonNull(at, "at");
    }

    /** A decision as a value, for a test of your own code. It decides nothing. */
    @JsonCreator
    public static Decision of(
            @JsonProperty("actor") @Nullable String actor,
            @JsonProperty("verdict") Verdict verdict,
            @JsonProperty("cause") Cause cause,
            @JsonProperty("comment") @Nullable String comment,
            @JsonProperty("at") Instant at) {
        return new Decision(actor, verdict, cause, comment, at);
    }

    /** Who decided. Empty if the timeout did. */
    @JsonProperty
    public Optional<String> actor() {
        return Optional.ofNullable(actor);
    }

    @JsonProperty
    public Verdict verdict() {
        return verdict;
    }

    @JsonProperty
    public Cause cause() {
        return cause;
    }

    @JsonProperty
    public Optional<String> comment() {
        return Optional.ofNullable(comment);
    }

    /** The time by the database's clock. */
    @JsonProperty
    public Instant at() {
        return at;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Decision that
                && Objects.equals(actor, that.actor)
                && verdict == that.verdict
                && cause == that.cause
                && Objects.equals(comment, that.comment)
                && at.equals(that.at);
    }

    @Override
    public int hashCode() {
        return Objects.hash(actor, verdict, cause, comment, at);
    }

    @Override
    public String toString() {
        return verdict + " by " + (actor == null ? "the clock" : actor) + " at " + at;
    }
}
