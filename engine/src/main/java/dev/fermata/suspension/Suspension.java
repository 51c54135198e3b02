package dev.fermata.suspension;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One level of an execution's wait for a person, or its wait for a signal, as it stood when it was read. */
public interface Suspension {
    UUID id();

    UUID executionId();

    /** Who started the execution, if the start named anyone. */
    Optional<String> initiator();

    String node();

    String title();

    /** What the assignees are shown. JSON's {@code null} if there is nothing. */
    Json payload();

    SuspensionStatus status();

    /** 0 for the first people asked, and one more for each escalation. */
    int level();

    /** Who is asked. Empty if it waits for a signal. */
    Optional<Assignees> ask();

    /** The name of the signal that it waits for. Empty if it waits for a person. */
    Optional<String> signal();

    Instant createdAt();

    /** A decision counts only before this time, by the database's clock. */
    Instant expiresAt();

    Optional<Instant> closedAt();

    TimeoutBehavior timeoutBehavior();

    /** The next level's suspension, once this one has escalated. */
    Optional<UUID> successorId();

    List<Decision> decisions();

    /** Why the sweep could not expire it, while it is being backed off. */
    Optional<String> sweepError();

    /** Whether the actor is an admin, is asked, or started the execution. */
    default boolean isVisibleTo(Actor actor) {
        return actor.hasRole(Role.ADMIN)
                || ask().filter(asked -> asked.includes(actor)).isPresent()
                || initiator().filter(actor.id()::equals).isPresent();
    }
}
