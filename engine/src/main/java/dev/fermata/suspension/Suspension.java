package dev.fermata.suspension;

import dev.fermata.identity.Assignees;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One level of an execution's wait for a person, or its wait for a signal, as it was when it was read. */
public interface Suspension {
    UUID id();

    UUID executionId();

    /** Who started the execution, if the start named anyone. */
    Optional<String> initiator();

    String workflow();

    String node();

    /** While it is pending after an edit, "(edited since)" is added, because the title may quote an old value. */
    String title();

    /** What the assignees are shown, with any edits. JSON's {@code null} if there is nothing. */
    Json payload();

    /** The payload as this round began. */
    Json originalPayload();

    /**
     * Identifies the current payload, for {@link DecisionRequest#withPayloadDigest}: the SHA-256 of its JSON text, in
     * hex. After a move that changed only the title, it covers that too.
     */
    String payloadDigest();

    SuspensionStatus status();

    /** 0 for the first people asked, and one more for each escalation. */
    int level();

    /** Who is asked. Empty if it waits for a signal. */
    Optional<Assignees> ask();

    /** The rules and the votes so far. Empty if it waits for a signal. */
    Optional<Voting> voting();

    /** The name of the signal that it waits for. Empty if it waits for a person. */
    Optional<String> signal();

    Instant createdAt();

    /** A decision counts only before this time, by the database's clock. */
    Instant expiresAt();

    /** Present once it is no longer pending. */
    Optional<Instant> closedAt();

    /** What happens, or would have happened, at this level's deadline. */
    TimeoutBehavior timeoutBehavior();

    /** The suspension that follows it at the same node: after an escalation, or in a correction. */
    Optional<UUID> successorId();

    /** Every decision that was made at this level, oldest first. {@link Voting#votes} has those that count. */
    List<Decision> decisions();

    /** Why the sweep could not expire it, while it is being backed off. */
    Optional<String> sweepError();
}
