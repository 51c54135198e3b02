package dev.fermata.internal.api.view;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

import dev.fermata.error.FermataException;
import dev.fermata.error.Localizable;
import dev.fermata.identity.Actor;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.VotingRights;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Voting;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The vote on a suspension. */
record VotingView(SuspensionRow row, LevelVoters levelVoters) implements Voting {
    @Override
    public int round() {
        return row.ballot().returns() + 1;
    }

    @Override
    public Quorum quorum() {
        return row.ballot().quorum();
    }

    @Override
    public ApprovalRules rules() {
        return policy().map(SuspensionDefinition.Policy::rules).orElse(ApprovalRules.none());
    }

    @Override
    public List<Decision> votes() {
        return row.counted();
    }

    @Override
    public int approvalsNeeded() {
        return levelVoters.needed();
    }

    @Override
    public int approvalsMissing() {
        return row.state().status() == SuspensionStatus.APPROVED ? 0 : levelVoters.missing();
    }

    @Override
    public Optional<Set<String>> voters() {
        return levelVoters.isFixed() ? Optional.of(levelVoters.voters()) : Optional.empty();
    }

    @Override
    public Set<String> excludedUsers() {
        return row.ballot().eligibility().excludedUsers();
    }

    @Override
    public Optional<String> exclusionOf(Actor actor) {
        return new VotingRights(levelVoters, ActingUser.of(actor), row.createdAt())
                .whyNoVote()
                .map(Localizable::toString);
    }

    @Override
    public Set<String> removedUsers() {
        return row.ballot().eligibility().removed();
    }

    @Override
    public Map<String, String> delegates() {
        return row.ballot().delegations().stream()
                .collect(toImmutableMap(
                        given -> given.voter().id(), given -> given.delegate().id()));
    }

    @Override
    public Optional<String> claimedBy() {
        return whilePending(row.ballot().claim()).map(Ballot.Claim::holder);
    }

    @Override
    public Optional<Instant> claimedUntil() {
        return whilePending(row.ballot().claim()).map(Ballot.Claim::until);
    }

    @Override
    public Optional<Instant> nextReminderAt() {
        return whilePending(row.ballot().reminder()).map(Ballot.Reminder::at).filter(row.expiresAt()::isAfter);
    }

    @Override
    public boolean isReturnable() {
        return !isCorrection()
                && policy().filter(SuspensionDefinition.Policy::allowsReturn).isPresent();
    }

    @Override
    public boolean isCorrection() {
        return row.ballot().correction();
    }

    private <T> Optional<T> whilePending(@Nullable T value) {
        return row.isPending() ? Optional.ofNullable(value) : Optional.empty();
    }

    /** A suspension whose policy is damaged must still be shown, so that someone can cancel it. */
    private Optional<SuspensionDefinition.Policy> policy() {
        try {
            return Optional.of(row.readPolicy());
        } catch (FermataException damaged) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return (approvalsNeeded() - approvalsMissing()) + " of " + approvalsNeeded() + " approvals";
    }
}
