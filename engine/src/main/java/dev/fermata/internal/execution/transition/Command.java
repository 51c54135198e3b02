package dev.fermata.internal.execution.transition;

import dev.fermata.execution.Failure;
import dev.fermata.identity.Actor;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.json.InputDigest;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.internal.workflow.definition.SignalWaits;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Something that wants to change an execution, as plain data. */
public sealed interface Command {

    /** Whether applying it twice is recognised, so that it can be sent again when a commit's reply was lost. */
    default boolean isRepeatable() {
        return true;
    }

    /** A command for an execution that exists, and whose id is known. */
    sealed interface OnExecution extends Command {
        UUID executionId();
    }

    /**
     * Makes an execution.
     *
     * @param question opens a suspension at once, instead of handing the first node to a worker
     */
    record Start(
            Origin origin,
            @Nullable Actor initiator,
            String node,
            String state,
            @Nullable SuspensionDefinition question,
            @Nullable Signal signal,
            @Nullable InputDigest input)
            implements Command {
        public Start(
                Origin origin,
                @Nullable Actor initiator,
                String node,
                String state,
                @Nullable SuspensionDefinition question) {
            this(origin, initiator, node, state, question, null, null);
        }

        /** Has the new execution keep the signal from its first commit. */
        public Start withSignal(Signal first) {
            return new Start(origin, initiator, node, state, question, first, input);
        }

        public Start withSlot(Instant slot) {
            return withOrigin(origin.withSlot(slot));
        }

        public Start withOrigin(Origin other) {
            return new Start(other, initiator, node, state, question, signal, input);
        }

        public Start withState(String other) {
            return new Start(origin, initiator, node, other, question, signal, input);
        }

        public Start withQuestion(SuspensionDefinition other) {
            return new Start(origin, initiator, node, state, other, signal, input);
        }

        boolean hasInputOf(Origin existing) {
            return input == null
                    ? Objects.equals(existing.inputDigest(), origin.inputDigest())
                    : input.matches(existing.inputDigest());
        }
    }

    /**
     * What a worker did with its lease.
     *
     * @param nextToken the lease from here on, if the worker keeps it
     * @param state null if the worker got nowhere, which leaves the state and the cue as they are
     * @param passed whether a step was left behind, by its success or by its failure path
     * @param confirmations what the state needs confirmed; they change only with it
     */
    record Advance(
            UUID executionId,
            UUID token,
            UUID nextToken,
            String node,
            @Nullable String state,
            boolean passed,
            List<Visit> trail,
            NodeOutcome next,
            @Nullable Confirmations confirmations)
            implements OnExecution {}

    /** A worker has long been waiting for an attempt to return, and keeps its lease. */
    record Stuck(UUID executionId, UUID token, Failure failure) implements OnExecution {}

    /** An event that a worker reports. */
    record Visit(
            String type,
            String node,
            String data,
            @Nullable OutboundMessage letter,
            @Nullable UUID suspensionId) {
        public Visit(String type, String node, String data) {
            this(type, node, data, null, null);
        }
    }

    /** What a person does to a suspension. */
    record ApplyAction(String tenant, UUID suspensionId, ActingUser party, SuspensionAction motion) implements Command {
        @Override
        public boolean isRepeatable() {
            return motion.isRepeatable();
        }
    }

    record Signal(
            String tenant,
            UUID executionId,
            String name,
            String key,
            String payload,
            @Nullable String actor,
            SignalWaits waits)
            implements OnExecution {}

    /** It is applied once because the stored notice is deleted in the same transaction. */
    record ApplyNotice(UUID executionId, Notice notice) implements OnExecution {
        @Override
        public boolean isRepeatable() {
            return false;
        }
    }

    /** Queued items that the write path has read because a batch has room for them. */
    record StartItems(List<ItemRow> items) implements Command {}

    /** The clock has reached a deadline, a reminder or the end of a claim. */
    record Expire(UUID executionId, UUID suspensionId) implements OnExecution {}

    /**
     * Puts an execution on a newer version with this state, if the suspension is still the one that it waits on.
     *
     * @param refreshed what its request is to show; null if that stays the same
     * @param confirmations what the new state needs confirmed
     */
    record Move(
            UUID executionId,
            UUID suspensionId,
            MovePlan plan,
            String state,
            @Nullable ApprovalContent refreshed,
            @Nullable Confirmations confirmations)
            implements OnExecution {
        @Override
        public boolean isRepeatable() {
            return false;
        }
    }

    /** With no actor, the application itself cancels. */
    record Cancel(
            String tenant,
            UUID executionId,
            @Nullable Actor actor,
            @Nullable String reason) implements OnExecution {
        @Override
        public boolean isRepeatable() {
            return false;
        }
    }

    /**
     * Gives up the undo that has stalled.
     *
     * @param undoKey names the undo that the actor means; null for whichever has stalled
     */
    record SkipUndo(
            String tenant,
            UUID executionId,
            Actor actor,
            String reason,
            @Nullable String undoKey) implements OnExecution {
        @Override
        public boolean isRepeatable() {
            return false;
        }
    }

    /** With no actor, the application itself retries. */
    record Retry(String tenant, UUID executionId, @Nullable Actor actor, boolean failedItems) implements OnExecution {
        @Override
        public boolean isRepeatable() {
            return false;
        }
    }
}
