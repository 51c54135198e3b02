package dev.fermata.internal.execution.transition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import dev.fermata.error.FermataException;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.addon.shared.AllowedActions;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Vote;
import dev.fermata.internal.approval.ballot.VotingRights;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.internal.workflow.definition.SuspensionDefinition.Policy;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stored suspension.
 *
 * @param timeoutBehavior as stored, which may be a value that this release does not know
 * @param policy a {@link Policy} as JSON. It is read only when needed, so a damaged one can still
 *     be listed and cancelled.
 */
public record SuspensionRow(
        UUID id,
        UUID executionId,
        String workflow,
        @Nullable String initiator,
        String node,
        String title,
        int level,
        @Nullable String signal,
        String timeoutBehavior,
        String policy,
        Instant createdAt,
        Terms terms,
        State state) {
    /**
     * What people can change while it waits.
     *
     * @param originalPayload null unless the payload has been edited in this round
     * @param ask null if it waits for a signal
     * @param actions how many claims, delegations, comments and changes it has had
     */
    public record Terms(
            String payload,
            @Nullable String originalPayload,
            @Nullable Assignees ask,
            Instant expiresAt,
            Ballot ballot,
            int actions) {
        Terms with(Ballot changed) {
            return new Terms(payload, originalPayload, ask, expiresAt, changed, actions);
        }

        Terms with(LevelVoters voters) {
            return new Terms(payload, originalPayload, voters.ask(), expiresAt, voters.ballot(), actions);
        }

        Terms editedTo(String edited) {
            return new Terms(edited, requireNonNullElse(originalPayload, payload), ask, expiresAt, ballot, actions);
        }

        Terms until(Instant deadline) {
            return new Terms(payload, originalPayload, ask, deadline, ballot, actions);
        }

        Terms afterAction() {
            return new Terms(payload, originalPayload, ask, expiresAt, ballot, actions + 1);
        }
    }

    /** Whether it is open, and how it came to be closed. */
    public record State(
            SuspensionStatus status,
            List<Decision> decisions,
            @Nullable Instant closedAt,
            @Nullable UUID successorId,
            @Nullable String sweepError) {
        static final State OPEN = new State(SuspensionStatus.PENDING, List.of(), null, null, null);
    }

    /** The digest by which a decision names the payload that it is about. */
    public static String digestOf(String payload) {
        return Hashing.sha256().hashString(payload, UTF_8).toString();
    }

    /**
     * Identifies the content that people are shown. It includes the title if a move has changed only that.
     */
    public String digest() {
        return digestOf(ballot().refreshed() == Ballot.Refreshed.TITLE_ONLY ? title + "\n" + payload() : payload());
    }

    public String payload() {
        return terms.payload();
    }

    /** What it showed before any edit. */
    public ApprovalContent firstShown() {
        return new ApprovalContent(title, requireNonNullElse(terms.originalPayload(), payload()));
    }

    public Instant expiresAt() {
        return terms.expiresAt();
    }

    public Ballot ballot() {
        return terms.ballot();
    }

    /** Empty if it waits for a signal. */
    public Optional<LevelVoters> levelVoters() {
        return Optional.ofNullable(terms.ask()).map(ask -> new LevelVoters(ask, ballot()));
    }

    public boolean isPending() {
        return state.status() == SuspensionStatus.PENDING;
    }

    /** What will happen at the deadline. An unknown value means failure, never approval. */
    public TimeoutBehavior behavior() {
        return EnumNames.find(TimeoutBehavior.class, timeoutBehavior).orElse(TimeoutBehavior.FAIL);
    }

    /** The decisions that count, oldest first. */
    public List<Decision> counted() {
        List<Decision> votes = ballot().votes().stream().map(Vote::decision).toList();
        if (state.decisions().isEmpty()) {
            return votes;
        }
        Decision last = state.decisions().get(state.decisions().size() - 1);
        boolean closedByLast = switch (state.status()) {
            case APPROVED, REJECTED, RETURNED -> votes.isEmpty();
            default -> last.cause() == Cause.TIMEOUT;
        };
        return closedByLast ? Stream.concat(votes.stream(), Stream.of(last)).toList() : votes;
    }

    /** The initiator, and those who have voted here but may not be among the people asked. */
    public Stream<String> readers() {
        boolean plain =
                ballot().with(ballot().eligibility().restricting(null)).equals(Ballot.BLANK) && terms.actions() == 0;
        Stream<String> voters = state.decisions().stream()
                .filter(decision -> !plain || decision.onBehalfOf().isPresent())
                .flatMap(decision -> decision.actor().stream());
        return Stream.concat(Stream.ofNullable(initiator), voters);
    }

    /** The user's representations must have just been read, since their end times are not checked again. */
    public boolean isVisibleTo(ActingUser user) {
        return user.admin()
                || readers().anyMatch(user.id()::equals)
                || levelVoters()
                        .filter(voters -> new VotingRights(voters, user, createdAt).isConcerned())
                        .isPresent();
    }

    /** What to offer the user, whose representations must have been looked up. */
    public AllowedActions allowedActions(ActingUser user, Instant now) {
        if (!isPending() || terms.ask() == null) {
            return AllowedActions.NONE;
        } else if (ballot().correction()) {
            return isCorrectionFor(user)
                    ? new AllowedActions(Set.of(AllowedActions.Action.RESUBMIT), Optional.empty())
                    : AllowedActions.NONE;
        }
        return new VotingRights(levelVoters().orElseThrow(), user, now).allowedActions();
    }

    /** When the sweep has something to do before the deadline. */
    public Optional<Instant> wakeAt() {
        return ballot().wakeAt().filter(time -> time.isBefore(expiresAt()));
    }

    public Policy readPolicy() {
        try {
            return PolicyCache.read(policy);
        } catch (FermataException e) {
            throw new FermataException("The stored policy of suspension " + id + " is damaged. " + e.getMessage(), e);
        }
    }

    /** Whether its timeout approves it now, unless downtime extends the deadline. */
    public boolean isDueForApproval(Instant now) {
        return isOverdueAt(now) && behavior() == TimeoutBehavior.AUTO_APPROVE;
    }

    boolean isCorrectionFor(ActingUser user) {
        return ballot().correction() && user.id().equals(initiator);
    }

    boolean isOverdueAt(Instant now) {
        return isPending() && !now.isBefore(expiresAt());
    }

    SuspensionRow with(Ballot ballot) {
        return with(terms.with(ballot));
    }

    SuspensionRow with(Terms changed) {
        return copy(node, title, timeoutBehavior, policy, changed, state);
    }

    SuspensionRow plus(Decision decision) {
        List<Decision> all =
                Stream.concat(state.decisions().stream(), Stream.of(decision)).toList();
        return with(new State(state.status(), all, null, null, state.sweepError()));
    }

    SuspensionRow closed(SuspensionStatus status, Instant now, @Nullable UUID successor) {
        return with(new State(status, state.decisions(), now, successor, null));
    }

    SuspensionRow movedTo(String newNode, Policy newPolicy) {
        return copy(newNode, title, timeoutBehavior, JsonBinding.write(newPolicy), terms, state);
    }

    SuspensionRow with(TimeoutBehavior behavior) {
        return copy(node, title, EnumNames.of(behavior), policy, terms, state);
    }

    SuspensionRow withContent(String newTitle, Terms newTerms) {
        return copy(node, newTitle, timeoutBehavior, policy, newTerms, state);
    }

    private SuspensionRow with(State changed) {
        return copy(node, title, timeoutBehavior, policy, terms, changed);
    }

    private SuspensionRow copy(
            String newNode, String newTitle, String newBehavior, String newPolicy, Terms newTerms, State newState) {
        return new SuspensionRow(
                id,
                executionId,
                workflow,
                initiator,
                newNode,
                newTitle,
                level,
                signal,
                newBehavior,
                newPolicy,
                createdAt,
                newTerms,
                newState);
    }
}
