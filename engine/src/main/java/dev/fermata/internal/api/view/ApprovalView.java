package dev.fermata.internal.api.view;

import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Voting;
import java.util.Optional;
import java.util.UUID;

/** A built-in approval. Its status is read from its last suspension alone, so the two always agree. */
public record ApprovalView(Origin origin, Suspension suspension) implements Approval {
    @Override
    public UUID id() {
        return origin.id();
    }

    @Override
    public Optional<String> key() {
        return Optional.ofNullable(origin.key());
    }

    @Override
    public Optional<String> initiator() {
        return Optional.ofNullable(origin.initiator());
    }

    @Override
    public ApprovalStatus status() {
        return switch (suspension.status()) {
            case PENDING ->
                suspension.voting().filter(Voting::isCorrection).isPresent()
                        ? ApprovalStatus.RETURNED
                        : ApprovalStatus.PENDING;
            case CANCELLED -> ApprovalStatus.CANCELLED;
            case APPROVED -> ApprovalStatus.APPROVED;
            case REJECTED -> ApprovalStatus.REJECTED;
            // Only an expired one gets here: a returned or resubmitted suspension always has a successor.
            case EXPIRED, RETURNED, RESUBMITTED, SIGNALLED ->
                switch (suspension.timeoutBehavior()) {
                    case AUTO_APPROVE -> ApprovalStatus.APPROVED;
                    case AUTO_REJECT -> ApprovalStatus.REJECTED;
                    case FAIL, ESCALATE, BRANCH -> ApprovalStatus.FAILED;
                };
        };
    }

    @Override
    public Optional<Cause> cause() {
        return switch (suspension.status()) {
            case PENDING, CANCELLED -> Optional.empty();
            case EXPIRED -> Optional.of(Cause.TIMEOUT);
            case APPROVED, REJECTED, RETURNED, RESUBMITTED, SIGNALLED ->
                lastDecision().map(Decision::cause);
        };
    }

    private Optional<Decision> lastDecision() {
        return suspension.decisions().stream().reduce((earlier, later) -> later);
    }

    @Override
    public String toString() {
        return "approval " + id() + ", " + EnumNames.of(status());
    }
}
