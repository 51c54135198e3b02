package dev.fermata.internal.transition;

import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Words;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A stored suspension.
 *
 * @param ask null if it waits for a signal
 * @param timeoutBehavior as stored, which may be a word that this release does not know
 * @param policy a {@link Question.Policy} as JSON. It is read only when needed, so a damaged one can still be listed
 *     and cancelled.
 */
public record SuspensionRow(
        UUID id,
        UUID executionId,
        @Nullable String initiator,
        String node,
        String title,
        String payload,
        int level,
        @Nullable Assignees ask,
        @Nullable String signal,
        String timeoutBehavior,
        String policy,
        Instant createdAt,
        Instant expiresAt,
        Standing standing) {

    /** The part that changes. */
    public record Standing(
            SuspensionStatus status,
            List<Decision> decisions,
            @Nullable Instant closedAt,
            @Nullable UUID successorId,
            @Nullable String sweepError) {
        static final Standing OPEN = new Standing(SuspensionStatus.PENDING, List.of(), null, null, null);
    }

    public boolean isPending() {
        return standing.status() == SuspensionStatus.PENDING;
    }

    /** What will happen at the deadline. Never approve by default: what is not known fails. */
    public TimeoutBehavior behavior() {
        return Words.find(TimeoutBehavior.class, timeoutBehavior).orElse(TimeoutBehavior.FAIL);
    }

    boolean isOverdueAt(Instant now) {
        return isPending() && !now.isBefore(expiresAt);
    }

    Question.Policy readPolicy() {
        try {
            return JsonBinding.read(policy, Question.Policy.class);
        } catch (InvalidInputException e) {
            throw new FermataException("The stored policy of suspension " + id + " is damaged. " + e.getMessage(), e);
        }
    }

    SuspensionRow closed(SuspensionStatus status, Instant now, @Nullable Decision decision, @Nullable UUID successor) {
        List<Decision> decisions = new ArrayList<>(standing.decisions());
        if (decision != null) {
            decisions.add(decision);
        }
        Standing closed = new Standing(status, List.copyOf(decisions), now, successor, null);
        return new SuspensionRow(
                id,
                executionId,
                initiator,
                node,
                title,
                payload,
                level,
                ask,
                signal,
                timeoutBehavior,
                policy,
                createdAt,
                expiresAt,
                closed);
    }

    SuspensionRow movedTo(String newNode, Question.Policy newPolicy) {
        return new SuspensionRow(
                id,
                executionId,
                initiator,
                newNode,
                title,
                payload,
                level,
                ask,
                signal,
                timeoutBehavior,
                JsonBinding.write(newPolicy),
                createdAt,
                expiresAt,
                standing);
    }
}
