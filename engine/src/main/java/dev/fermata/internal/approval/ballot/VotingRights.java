package dev.fermata.internal.approval.ballot;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.Localizable;
import dev.fermata.internal.addon.shared.AllowedActions;
import dev.fermata.internal.addon.shared.AllowedActions.Action;
import dev.fermata.internal.approval.ballot.ActingUser.Representation;
import dev.fermata.internal.approval.ballot.Denial.Kind;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one user may do at one level. Every rule about who may act belongs here, and {@link Audience} must agree with
 * it. Exclusion is checked first, so it overrides every grant. Each {@code require} method throws a {@link Denial}.
 */
public record VotingRights(LevelVoters levelVoters, ActingUser user, Instant now) {
    /** What only an admin may do, and only if the approval allows overrides. */
    public enum AdminAction {
        OVERRIDE,
        CHANGE_VOTERS,
        MOVE_DEADLINE
    }

    /** What to offer the user, found by running the checks of the actions themselves. */
    public AllowedActions allowedActions() {
        Set<Action> allowed = EnumSet.noneOf(Action.class);
        if (passes(() -> requireUncounted(voter(null).orElseThrow(this::notAsked)))) {
            allowed.add(levelVoters.asks(user.person()) ? Action.VOTE : Action.VOTE_FOR_OTHER);
        }
        if (passes(this::requireMayOverride)) {
            allowed.add(Action.OVERRIDE);
        }
        if (passes(() -> requireAuthority(AdminAction.CHANGE_VOTERS))) {
            allowed.add(Action.ADMINISTER);
        }
        if (claim().isPresent() && passes(this::requireHolderVoterOrAdmin) && passes(this::requireMayEndClaim)) {
            allowed.add(Action.RELEASE);
        }
        return new AllowedActions(allowed, whyNoVote());
    }

    /** Why the user has no vote, if a rule takes it away. */
    public Optional<Localizable> whyNoVote() {
        return whyExcluded()
                .or(() -> levelVoters.barsAsInitiator(user.id())
                        ? Optional.of(text("denial.initiator.vote", quotedId()))
                        : Optional.empty());
    }

    public void requireNotExcluded() {
        whyExcluded().ifPresent(VotingRights::denyAsExcluded);
    }

    public void requireAuthority(AdminAction action) {
        requireNotExcluded();
        if (!user.admin()) {
            throw new Denial(Kind.NOT_ALLOWED, text("denial.adminOnly." + EnumNames.of(action)));
        } else if (eligibility().overridesForbidden()) {
            throw new Denial(Kind.NOT_ALLOWED, text("denial.overridesForbidden." + EnumNames.of(action)));
        }
    }

    public void requireMayOverride() {
        requireAuthority(AdminAction.OVERRIDE);
        if (isInitiator()) {
            denyAsExcluded(text("denial.initiator.override", quotedId()));
        }
    }

    public void requireMayDelegate() {
        requireNotExcluded();
        if (!levelVoters.asks(user.person())) {
            throw new Denial(Kind.NOT_ALLOWED, text("denial.delegatorNotAsked"));
        }
        requireNotExcludedFromVoting();
    }

    /** Whether the user made the request, and the rules do not allow the initiator to influence its outcome. */
    public boolean isInitiator() {
        return eligibility().isInitiator(user.id());
    }

    /**
     * Whose vote the user would cast. A user who is asked casts only their own. Anyone else casts that of the first
     * person whom they represent and who has not voted.
     *
     * @param named the voter, if the user said whom they act for
     */
    public Optional<Person> voter(@Nullable String named) {
        requireNotExcluded();
        if (levelVoters.asks(user.person())) {
            requireNotExcludedFromVoting();
            if (named != null && !named.equals(user.id())) {
                throw new Denial(Kind.NOT_ALLOWED, text("denial.ownVoteOnly"));
            }
            return Optional.of(user.person());
        }
        List<Person> represented = represented()
                .filter(voter -> named == null || named.equals(voter.id()))
                .toList();
        if (represented.isEmpty()) {
            requireNoExcludedRepresentation(named);
        } else {
            requireNotExcludedFromVoting();
        }
        return represented.stream()
                .min(Comparator.comparing(voter -> levelVoters.ballot().hasCounted(voter.id())));
    }

    public Denial notAsked() {
        return new Denial(Kind.NOT_ASKED, text("denial.notAsked", quotedId()));
    }

    /** Whether the user is or was asked, or represents someone who is. They may still be excluded. */
    public boolean isConcerned() {
        return levelVoters.asks(user.person())
                || eligibility().removed().contains(user.id())
                || represented().findAny().isPresent();
    }

    /** For a vote, a claim or a delegation: neither the user nor the voter has been counted yet. */
    public void requireUncounted(Person voter) {
        Ballot ballot = levelVoters.ballot();
        if (ballot.hasCounted(user.id()) || ballot.hasCounted(voter.id())) {
            throw new Denial(Kind.ALREADY_DECIDED, text("denial.alreadyVoted"));
        }
    }

    /** The current claim, unless it has lapsed. */
    public Optional<Ballot.Claim> claim() {
        return levelVoters.ballot().claimAt(now);
    }

    /** There is no claim, or it belongs to the user. */
    public void requireUnclaimed() {
        claim().filter(claim -> !claim.belongsTo(user.id())).ifPresent(other -> {
            throw new Denial(Kind.CLAIMED, text("denial.claimed", Text.quote(other.holder())));
        });
    }

    /** Who may ask for a release. {@link #requireMayEndClaim} then decides whether the claim ends. */
    public void requireHolderVoterOrAdmin() {
        boolean holdsClaim =
                claim().filter(claim -> claim.holder().equals(user.id())).isPresent();
        if (!holdsClaim && voter(null).isEmpty() && !user.admin()) {
            throw notAsked();
        }
    }

    public void requireMayEndClaim() {
        if (!user.admin()) {
            requireUnclaimed();
        }
    }

    /** Why the user may take no action at all, if that is so. */
    private Optional<Localizable> whyExcluded() {
        if (eligibility().excludes(user.person())) {
            return Optional.of(text("denial.excluded", quotedId()));
        } else if (user.unknownGroups() && !eligibility().excludedGroups().isEmpty()) {
            return Optional.of(text("denial.groupsUnknown", quotedId()));
        }
        return Optional.empty();
    }

    private void requireNotExcludedFromVoting() {
        whyNoVote().ifPresent(VotingRights::denyAsExcluded);
    }

    /** The voters for whom the user may act, as their delegate or their substitute. */
    private Stream<Person> represented() {
        if (eligibility().removed().contains(user.id())) {
            return Stream.empty();
        }
        Stream<Person> delegators = levelVoters.ballot().delegations().stream()
                .filter(delegation -> delegation.delegate().id().equals(user.id()))
                .map(Ballot.Delegation::voter)
                .filter(voter -> levelVoters.asks(voter) && !levelVoters.barsAsInitiator(voter.id()));
        Stream<Person> absent =
                representations().filter(this::involvesNobodyExcluded).map(Representation::absent);
        return Stream.concat(delegators, absent);
    }

    private Stream<Representation> representations() {
        return user.representations().stream()
                .filter(representation ->
                        now.isBefore(representation.represented().until()))
                .filter(representation -> levelVoters.asks(representation.absent()))
                .filter(representation -> !eligibility().overridesForbidden()
                        || !representation.represented().isNamedByAdmin());
    }

    /**
     * A substitute may not vote for an excluded person, nor if an excluded person chose any substitute in the chain.
     */
    private boolean involvesNobodyExcluded(Representation representation) {
        return !eligibility().excludes(representation.absent())
                && !eligibility().exclusionIncomplete()
                && representation
                        .represented()
                        .usersInChain()
                        .noneMatch(id -> eligibility().excludedUsers().contains(id) || levelVoters.barsAsInitiator(id));
    }

    /** An admin who names no voter is not refused here, since they can override without representing anyone. */
    private void requireNoExcludedRepresentation(@Nullable String named) {
        representations()
                .filter(representation -> !involvesNobodyExcluded(representation))
                .map(representation -> representation.represented().absent())
                .filter(absent -> named == null ? !user.admin() : named.equals(absent))
                .findFirst()
                .map(absent -> eligibility().exclusionIncomplete()
                        ? text("denial.representedMayBeExcluded", quotedId(), Text.quote(absent))
                        : text("denial.representedExcluded", quotedId(), Text.quote(absent)))
                .ifPresent(VotingRights::denyAsExcluded);
    }

    private static boolean passes(Runnable check) {
        try {
            check.run();
            return true;
        } catch (Denial denied) {
            return false;
        }
    }

    private static void denyAsExcluded(Localizable reason) {
        throw new Denial(Kind.EXCLUDED, reason);
    }

    private Eligibility eligibility() {
        return levelVoters.ballot().eligibility();
    }

    private String quotedId() {
        return Text.quote(user.id());
    }
}
