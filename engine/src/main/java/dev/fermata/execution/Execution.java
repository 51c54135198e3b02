package dev.fermata.execution;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.json.Tombstone;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** One run of a workflow, as it was when it was read. */
public interface Execution {
    /** Unique across tenants. */
    UUID id();

    String tenant();

    String workflow();

    int version();

    /** The key that it was started with, if any. */
    Optional<String> key();

    /** Who started it, if the start named anyone. */
    Optional<String> initiator();

    /** The time that a schedule started the execution for, which may be earlier than it really started. */
    Optional<Instant> slot();

    ExecutionStatus status();

    /** The node that it is at, or ended at. */
    String node();

    /** The state as of its last commit. */
    Json state();

    /**
     * The state as the given type.
     *
     * @throws InvalidInputException if it does not fit the type, or has been erased
     */
    default <S> S state(Class<S> type) {
        try {
            return state().as(type);
        } catch (InvalidInputException e) {
            throw erasedAt().isPresent() ? new InvalidInputException(text("error.stateErased", id())) : e;
        }
    }

    /** The outcome that a completed execution ended with. */
    Optional<String> outcome();

    /** Why it failed or stalled, or why its current step is being retried. */
    Optional<Failure> error();

    /** Its pending suspension, or else the last one that it had. */
    Optional<UUID> suspensionId();

    /** The execution that started this one as a child. */
    Optional<UUID> parentId();

    /** How far the children of its latest parallel, for-each, sub-workflow or batch node have come. */
    Optional<Progress> progress();

    /** The status that it will end with, while it is still stopping its children or undoing its steps. */
    Optional<ExecutionStatus> unwindingTo();

    /**
     * Present while an undo has stalled and can be {@linkplain Executions#skipUndo skipped}. It is the idempotency key
     * of the step that is being undone.
     */
    Optional<String> stalledUndoKey();

    Instant createdAt();

    /** Present once its status {@linkplain ExecutionStatus#hasEnded has ended}. */
    Optional<Instant> endedAt();

    /** When its personal data was {@linkplain Executions#erase erased}. Its state then says only when and by whom. */
    default Optional<Instant> erasedAt() {
        return Tombstone.timeIn(state().toString());
    }

    /** Whether the actor is an admin or started it. */
    default boolean isVisibleTo(Actor actor) {
        return actor.hasRole(Role.ADMIN)
                || initiator().filter(actor.id()::equals).isPresent();
    }
}
