package dev.fermata.internal.approval.ballot;

import dev.fermata.internal.approval.ballot.Denial.Kind;
import dev.fermata.internal.text.Text;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one party may do at one level. Exclusion is checked first, and so beats every grant. */
public record VotingRights(LevelVoters electorate, ActingUser party, Instant now) {
    /** Why the party takes no part at all, if that is so. */
    public Optional<String> exclusion() {
        if (roll().excludes(party.person())) {
            return Optional.of(who() + " is excluded from this approval by its separation of duties.");
        } else if (party.unknownGroups() && !roll().excludedGroups().isEmpty()) {
            return Optional.of(
                    who() + " is excluded from this approval, because it excludes a group and their sign-in did"
                            + " not say which groups they are in. The identity provider must send their groups.");
        }
        return Optional.empty();
    }

    /** Why the party has no vote, if a rule takes it away. */
    public Optional<String> exclusionFromVoting() {
        return exclusion()
                .or(() -> electorate.barsAsInitiator(party.id())
                        ? Optional.of(asInitiator("votes only where they are asked by name"))
                        : Optional.empty());
    }

    public void requireNotExcluded() {
        exclusion().ifPresent(VotingRights::exclude);
    }

    public void requireNotExcludedFromVoting() {
        exclusionFromVoting().ifPresent(VotingRights::exclude);
    }

    /** For what an admin may do to anyone's request but their own. */
    public void requireNotInitiator(String action) {
        if (roll().isInitiator(party.id())) {
            exclude(asInitiator("may not " + action));
        }
    }

    /** For what overrules the voters: an override, or a change of voters or deadline. */
    public void requireAuthority(String action) {
        requireNotExcluded();
        Denial.require(party.admin(), Kind.NOT_ALLOWED, "Only an admin may " + action + ".");
        Denial.require(
                !roll().overridesForbidden(),
                Kind.NOT_ALLOWED,
                "This approval forbids overrides, so nobody may " + action + ".");
    }

    /**
     * Whose vote the party would cast. Someone who is asked casts only their own; anyone else that of the first person
     * whom they act for and who has not voted.
     *
     * @param named the voter, if the party said whom they act for
     */
    public Optional<Person> voter(@Nullable String named) {
        requireNotExcluded();
        if (electorate.asks(party.person())) {
            requireNotExcludedFromVoting();
            Denial.require(
                    named == null || named.equals(party.id()),
                    Kind.NOT_ALLOWED,
                    "Someone who is asked casts their own vote, and no other.");
            return Optional.of(party.person());
        }
        List<Person> represented = represented()
                .filter(voter -> named == null || named.equals(voter.id()))
                .toList();
        if (represented.isEmpty()) {
            requireNoExcludedMandate(named);
        } else {
            requireNotExcludedFromVoting();
        }
        return represented.stream()
                .min(Comparator.comparing(voter -> electorate.ballot().hasCounted(voter.id())));
    }

    public Denial notAsked() {
        return new Denial(Kind.NOT_ASKED, who() + " is not asked here, and does not act for anyone who is.");
    }

    /** Whether the party is or was asked, or acts for someone who is, though they may be excluded. */
    public boolean isConcerned() {
        return electorate.asks(party.person())
                || roll().removed().contains(party.id())
                || represented().findAny().isPresent();
    }

    /** For a vote and for a claim: neither the party nor the voter is counted yet. */
    public void requireUncounted(Person voter) {
        Ballot ballot = electorate.ballot();
        if (ballot.hasCounted(party.id()) || ballot.hasCounted(voter.id())) {
            throw new Denial(Kind.ALREADY_DECIDED, "The vote has been cast already, and a person counts once.");
        }
    }

    public void requireUnclaimed() {
        Optional<Ballot.Claim> rival = electorate.ballot().claimAt(now).filter(claim -> !claim.belongsTo(party.id()));
        if (rival.isPresent()) {
            throw new Denial(Kind.CLAIMED, Text.quote(rival.get().holder()) + " has claimed it.");
        }
    }

    private Stream<Person> represented() {
        if (roll().removed().contains(party.id())) {
            return Stream.empty();
        }
        Stream<Person> delegators = electorate.ballot().delegations().stream()
                .filter(delegation -> delegation.delegate().id().equals(party.id()))
                .map(Ballot.Delegation::voter)
                .filter(voter -> electorate.asks(voter) && !electorate.barsAsInitiator(voter.id()));
        Stream<Person> absent = mandates().filter(this::isClean).map(ActingUser.Representation::absent);
        return Stream.concat(delegators, absent);
    }

    private Stream<ActingUser.Representation> mandates() {
        return party.mandates().stream()
                .filter(representation -> now.isBefore(representation.standIn().until()))
                .filter(representation -> electorate.asks(representation.absent()))
                .filter(representation -> !roll().overridesForbidden() || !isImposed(representation.standIn()));
    }

    /** No excluded person's vote is cast, and none has a hand in choosing who casts another's. */
    private boolean isClean(ActingUser.Representation representation) {
        return !roll().excludes(representation.absent())
                && !roll().exclusionIncomplete()
                && handsIn(representation.standIn())
                        .noneMatch(user -> roll().excludedUsers().contains(user) || electorate.barsAsInitiator(user));
    }

    /** An admin is not turned away for this, since they need no mandate. */
    private void requireNoExcludedMandate(@Nullable String named) {
        Optional<ActingUser.Representation> tainted = mandates()
                .filter(representation -> !isClean(representation))
                .filter(representation -> named == null
                        ? !party.admin()
                        : named.equals(representation.standIn().absent()))
                .findFirst();
        if (tainted.isPresent()) {
            throw new Denial(
                    Kind.EXCLUDED,
                    who() + " would act for "
                            + Text.quote(tainted.get().standIn().absent())
                            + (roll().exclusionIncomplete()
                                    ? ", but the approval excludes a group, and the directory cannot tell whether that person is in it."
                                    : ", but the approval excludes that person or someone who named the substitute."));
        }
    }

    static Stream<String> handsIn(RepresentedUser representedUser) {
        return representedUser.chain().stream().flatMap(link -> Stream.of(link.absent(), link.namedBy()));
    }

    /** Whether an admin named a substitute on the way, which is a change of voters. */
    static boolean isImposed(RepresentedUser representedUser) {
        return representedUser.chain().stream().anyMatch(link -> !link.namedBy().equals(link.absent()));
    }

    private String asInitiator(String limit) {
        return who() + " made this request, and so " + limit + ".";
    }

    private static void exclude(String reason) {
        throw new Denial(Kind.EXCLUDED, reason);
    }

    private Eligibility roll() {
        return electorate.ballot().roll();
    }

    private String who() {
        return Text.quote(party.id());
    }
}
