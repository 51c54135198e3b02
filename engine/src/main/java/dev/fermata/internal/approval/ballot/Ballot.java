package dev.fermata.internal.approval.ballot;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fermata.suspension.Quorum;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of the vote on one suspension, stored as JSON. An approval that has no rules and is closed by its first
 * vote keeps {@link #BLANK}, which is not stored.
 *
 * @param votes the votes that count. One that closes the suspension alone is stored only as a decision.
 * @param returns how often the request has been returned before this round
 * @param correction whether it waits for the initiator to resubmit, instead of for votes
 * @param downtimeFrom earlier downtime is already added to the deadline; null means since the suspension opened
 * @param refreshed what a move changed in the request; if set, a decision must carry the payload's digest
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Ballot(
        Quorum quorum,
        Eligibility roll,
        List<Vote> votes,
        List<Delegation> delegations,
        @Nullable Claim claim,
        @Nullable Reminder reminder,
        int returns,
        boolean correction,
        @Nullable Instant downtimeFrom,
        @Nullable Refreshed refreshed) {
    public static final Ballot BLANK = opening(Eligibility.OPEN, 0);

    public enum Refreshed {
        PAYLOAD,
        TITLE_ONLY
    }

    public record Delegation(Person voter, Person delegate) {}

    /** The voter is the one whose vote the holder would cast. */
    public record Claim(String holder, String voter, Instant until) {
        public boolean belongsTo(String user) {
            return holder.equals(user) || voter.equals(user);
        }
    }

    /** The next reminder, which is the level's {@code number}th. */
    public record Reminder(Instant at, int number) {}

    public static Ballot opening(Eligibility eligibility, int returns) {
        return new Ballot(Quorum.anyOne(), eligibility, List.of(), List.of(), null, null, returns, false, null, null);
    }

    /** The component {@code roll}, whose name is fixed by the stored JSON. */
    public Eligibility eligibility() {
        return roll;
    }

    public Ballot forCorrection() {
        return new Ballot(Quorum.anyOne(), roll, List.of(), List.of(), null, null, returns, true, null, null);
    }

    public Ballot with(Quorum needed) {
        return new Ballot(
                needed, roll, votes, delegations, claim, reminder, returns, correction, downtimeFrom, refreshed);
    }

    public Ballot with(Eligibility changed) {
        return new Ballot(
                quorum, changed, votes, delegations, claim, reminder, returns, correction, downtimeFrom, refreshed);
    }

    public Ballot withVotes(List<Vote> counting) {
        return new Ballot(
                quorum,
                roll,
                List.copyOf(counting),
                delegations,
                claim,
                reminder,
                returns,
                correction,
                downtimeFrom,
                refreshed);
    }

    public Ballot withDelegations(List<Delegation> all) {
        return new Ballot(
                quorum, roll, votes, List.copyOf(all), claim, reminder, returns, correction, downtimeFrom, refreshed);
    }

    public Ballot withClaim(@Nullable Claim held) {
        return new Ballot(
                quorum, roll, votes, delegations, held, reminder, returns, correction, downtimeFrom, refreshed);
    }

    /** Ends a claim that the user holds, or that someone holds for the user's vote. */
    public Ballot withoutClaimOf(String user) {
        return claim != null && claim.belongsTo(user) ? withClaim(null) : this;
    }

    public Ballot withReminder(@Nullable Reminder next) {
        return new Ballot(quorum, roll, votes, delegations, claim, next, returns, correction, downtimeFrom, refreshed);
    }

    public Ballot countingDowntimeFrom(Instant time) {
        return new Ballot(quorum, roll, votes, delegations, claim, reminder, returns, correction, time, refreshed);
    }

    /** Drops the votes, because the request's content has changed. */
    public Ballot refreshing(Refreshed what) {
        return new Ballot(
                quorum, roll, List.of(), delegations, claim, reminder, returns, correction, downtimeFrom, what);
    }

    public Ballot plus(Vote vote) {
        return withVotes(Stream.concat(votes.stream(), Stream.of(vote)).toList());
    }

    public boolean hasCounted(String user) {
        return votes.stream().anyMatch(vote -> vote.involves(user));
    }

    /** The claim, unless it has lapsed. */
    public Optional<Claim> claimAt(Instant now) {
        return Optional.ofNullable(claim).filter(held -> now.isBefore(held.until()));
    }

    /** When something is to happen before the deadline: a reminder, or the end of a claim. */
    public Optional<Instant> wakeAt() {
        return Stream.concat(
                        Stream.ofNullable(claim).map(Claim::until),
                        Stream.ofNullable(reminder).map(Reminder::at))
                .min(Comparator.naturalOrder());
    }
}
