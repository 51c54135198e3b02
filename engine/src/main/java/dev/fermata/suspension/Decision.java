package dev.fermata.suspension;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.json.Json;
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
    private final @Nullable String onBehalfOf;
    private final @Nullable Json answers;
    private final @Nullable Json edits;

    @JsonCreator
    private Decision(
            @JsonProperty("actor") @Nullable String actor,
            @JsonProperty("verdict") Verdict verdict,
            @JsonProperty("cause") Cause cause,
            @JsonProperty("comment") @Nullable String comment,
            @JsonProperty("at") Instant at,
            @JsonProperty("onBehalfOf") @Nullable String onBehalfOf,
            @JsonProperty("answers") @Nullable Json answers,
            @JsonProperty("edits") @Nullable Json edits) {
        this.actor = actor;
        this.verdict = requireNonNull(verdict, "verdict");
        this.cause = requireNonNull(cause, "cause");
        this.comment = comment;
        this.at = requireNonNull(at, "at");
        this.onBehalfOf = onBehalfOf;
        this.answers = Json.NULL.equals(answers) ? null : answers;
        this.edits = Json.NULL.equals(edits) ? null : edits;
    }

    /** A decision as a value, for a test of your own code. It decides nothing. */
    public static Decision of(
            @Nullable String actor, Verdict verdict, Cause cause, @Nullable String comment, Instant at) {
        return new Decision(actor, verdict, cause, comment, at, null, null, null);
    }

    /** This value, as made for someone else. */
    public Decision withOnBehalfOf(@Nullable String voter) {
        return new Decision(actor, verdict, cause, comment, at, voter, answers, edits);
    }

    /** This value, with a form's answers. */
    public Decision withAnswers(@Nullable Json given) {
        return new Decision(actor, verdict, cause, comment, at, onBehalfOf, given, edits);
    }

    /** This value, with changes to the payload. */
    public Decision withEdits(@Nullable Json made) {
        return new Decision(actor, verdict, cause, comment, at, onBehalfOf, answers, made);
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

    /** Whose vote it is, if the actor cast it as their delegate or substitute. */
    @JsonProperty
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public Optional<String> onBehalfOf() {
        return Optional.ofNullable(onBehalfOf);
    }

    /** What the actor entered in the approval's form. */
    @JsonProperty
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public Optional<Json> answers() {
        return Optional.ofNullable(answers);
    }

    /** The new values that the actor gave for the payload, if they changed it. */
    @JsonProperty
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public Optional<Json> edits() {
        return Optional.ofNullable(edits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Decision that
                && Objects.equals(actor, that.actor)
                && verdict == that.verdict
                && cause == that.cause
                && Objects.equals(comment, that.comment)
                && at.equals(that.at)
                && Objects.equals(onBehalfOf, that.onBehalfOf)
                && Objects.equals(answers, that.answers)
                && Objects.equals(edits, that.edits);
    }

    @Override
    public int hashCode() {
        return Objects.hash(actor, verdict, cause, comment, at, onBehalfOf, answers, edits);
    }

    @Override
    public String toString() {
        return verdict + " by " + (actor == null ? "the clock" : actor)
                + (onBehalfOf == null ? "" : " for " + onBehalfOf) + " at " + at;
    }
}
