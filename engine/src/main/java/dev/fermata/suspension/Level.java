package dev.fermata.suspension;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.UnmetRuleException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One level of an approval: who is asked, until when, and how many of them must agree. Immutable. */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public final class Level {
    @JsonProperty
    private final Assignees ask;

    @JsonProperty
    private final Expiry expiry;

    @JsonProperty
    private final @Nullable Quorum quorum;

    @JsonProperty
    private final @Nullable Expiry remindAfter;

    @JsonProperty
    private final @Nullable Expiry remindEvery;

    @JsonProperty
    private final boolean keepsPeople;

    @JsonProperty
    private final boolean keepsVotes;

    @JsonCreator
    private Level(
            @JsonProperty("ask") @Nullable Assignees ask,
            @JsonProperty("expiry") @Nullable Expiry expiry,
            @JsonProperty("quorum") @Nullable Quorum quorum,
            @JsonProperty("remindAfter") @Nullable Expiry remindAfter,
            @JsonProperty("remindEvery") @Nullable Expiry remindEvery,
            @JsonProperty("keepsPeople") boolean keepsPeople,
            @JsonProperty("keepsVotes") boolean keepsVotes) {
        if (ask == null || ask.isEmpty()) {
            throw UnmetRuleException.quorumUnreachable(text("approval.nobodyToAsk"));
        }
        if (expiry == null) {
            throw new InvalidInputException(text("value.expiryMissing"));
        }
        this.ask = ask;
        this.expiry = expiry;
        this.quorum = Quorum.anyOne().equals(quorum) ? null : quorum;
        this.remindAfter = remindAfter;
        this.remindEvery = remindEvery;
        this.keepsPeople = keepsPeople;
        this.keepsVotes = keepsVotes;
    }

    /**
     * Asks these people until the expiry. Any one of them decides.
     *
     * @throws InvalidInputException if there is nobody to ask, or no expiry
     */
    public static Level of(Assignees ask, Expiry expiry) {
        return new Level(ask, expiry, null, null, null, false, false);
    }

    /** Each level has a quorum of its own; it is not inherited from the level before. */
    public Level withQuorum(Quorum needed) {
        return new Level(
                ask, expiry, requireNonNull(needed, "quorum"), remindAfter, remindEvery, keepsPeople, keepsVotes);
    }

    /** Publishes one {@code suspension.reminded} event at this time, if the level is still open. */
    public Level withRemindAfter(Expiry when) {
        return new Level(ask, expiry, quorum, requireNonNull(when, "when"), remindEvery, keepsPeople, keepsVotes);
    }

    /**
     * Reminds at this interval while the level is open. It is counted from the {@linkplain #withRemindAfter first
     * reminder} if there is one.
     *
     * @throws InvalidInputException if it is a fixed instant
     */
    public Level withRemindEvery(Expiry interval) {
        if (interval.isFixed()) {
            throw new InvalidInputException(text("value.reminderFixed"));
        }
        return new Level(ask, expiry, quorum, remindAfter, interval, keepsPeople, keepsVotes);
    }

    /** As an escalation, asks its people as well as those of the level before, instead of replacing them. */
    public Level keepingPeople() {
        return new Level(ask, expiry, quorum, remindAfter, remindEvery, true, keepsVotes);
    }

    /**
     * As an escalation, still counts the approvals of the level before. It always needs at least one more, so a timeout
     * never completes a quorum: where the earlier ones would be enough, the latest are dropped.
     */
    public Level keepingVotes() {
        return new Level(ask, expiry, quorum, remindAfter, remindEvery, keepsPeople, true);
    }

    public Assignees ask() {
        return ask;
    }

    public Expiry expiry() {
        return expiry;
    }

    public Quorum quorum() {
        return quorum == null ? Quorum.anyOne() : quorum;
    }

    public Optional<Expiry> remindAfter() {
        return Optional.ofNullable(remindAfter);
    }

    public Optional<Expiry> remindEvery() {
        return Optional.ofNullable(remindEvery);
    }

    public boolean keepsPeople() {
        return keepsPeople;
    }

    public boolean keepsVotes() {
        return keepsVotes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Level that
                && ask.equals(that.ask)
                && expiry.equals(that.expiry)
                && Objects.equals(quorum, that.quorum)
                && Objects.equals(remindAfter, that.remindAfter)
                && Objects.equals(remindEvery, that.remindEvery)
                && keepsPeople == that.keepsPeople
                && keepsVotes == that.keepsVotes;
    }

    @Override
    public int hashCode() {
        return Objects.hash(ask, expiry, quorum, remindAfter, remindEvery, keepsPeople, keepsVotes);
    }

    @Override
    public String toString() {
        return quorum() + " of " + ask + ", expiring " + expiry;
    }
}
