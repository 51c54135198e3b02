package dev.fermata.internal.store;

import dev.fermata.queue.MessageStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The tracking table. Of a group's messages only the earliest that has not ended can be claimed, and none while that
 * one is parked; every operation here keeps it so.
 */
public interface TrackingStore {
    /** Whose messages they are, and where from. */
    record Source(String tenant, String name) {
        /** For a claim that takes every tenant's messages. No tenant's name is empty. */
        public static Source ofEveryTenant(String name) {
            return new Source("", name);
        }
    }

    /** A message to store. Its id and its group are fit for an index, and its attributes are JSON. */
    record Arrival(UUID id, String messageId, @Nullable String group, String body, String attributes) {}

    /** The parts of a message that may be large. */
    record Content(String body, String attributes) {}

    /**
     * What to claim from one source.
     *
     * @param countUpTo how far to count its pending messages as well; 0 for not at all
     */
    record Quota(Source source, int messages, int countUpTo) {}

    /**
     * The terms of a claim.
     *
     * @param takeOver whether to take messages whose lease has run out
     * @param own the tokens of what this node is still working on, which it never takes over
     */
    record ClaimSettings(UUID token, Duration lease, boolean takeOver, Set<UUID> own) {}

    /**
     * A message under lease.
     *
     * @param content null if it is too large to come with the claim
     */
    record Claimed(
            UUID id,
            UUID token,
            Source source,
            String messageId,
            @Nullable String group,
            Instant receivedAt,
            int attempt,
            int bytes,
            @Nullable Content content) {}

    /** What a claim got, oldest first, and the counts that it asked for. */
    record Claim(List<Claimed> messages, Map<Source, Integer> pending) {}

    /**
     * How an attempt ended.
     *
     * @param retryIn how long a message that stays pending waits
     * @param counts false to give the attempt back
     */
    record Outcome(
            Claimed message,
            MessageStatus status,
            @Nullable String error,
            @Nullable UUID executionId,
            Duration retryIn,
            boolean counts) {
        public static Outcome ended(Claimed message, MessageStatus status, @Nullable UUID executionId) {
            return new Outcome(message, status, null, executionId, Duration.ZERO, true);
        }

        public static Outcome parked(Claimed message, String reason) {
            return new Outcome(message, MessageStatus.PARKED, reason, null, Duration.ZERO, true);
        }

        public static Outcome retried(Claimed message, String reason, Duration retryIn) {
            return new Outcome(message, MessageStatus.PENDING, reason, null, retryIn, true);
        }

        /** For what was no fault of the message's: an outage, a lock or a shutdown. */
        public static Outcome handedBack(Claimed message, Duration retryIn) {
            return new Outcome(message, MessageStatus.PENDING, null, null, retryIn, false);
        }
    }

    /** Commits those whose message id is new, in this order, and returns how many they were. Safe to repeat. */
    int add(Source source, Duration retention, List<Arrival> arrivals);

    /** Leases the messages that have been due for longest, and counts an attempt for each. */
    Claim claim(List<Quota> quotas, ClaimSettings claimSettings);

    /** Empty if the message has been purged. */
    Optional<Content> content(UUID id);

    /** Gives each key that is still free to the message that wants it, and returns the owners of all. */
    Map<String, UUID> takeKeys(Source source, Map<String, UUID> wanted);

    void renew(Collection<Claimed> messages, Duration lease);

    /** Undoes the claims with these tokens, whose answers never came. */
    void handBack(Set<UUID> tokens);

    /** Ends the leases, and returns the messages whose lease was still held. The others are left as they are. */
    Set<UUID> settle(List<Outcome> outcomes);

    /** The names, in order, of sources that have a message which has been due for so long without being claimed. */
    List<String> unclaimed(Duration dueFor, int limit);

    /** Deletes up to this many messages whose retention has passed, with their keys, and returns how many. */
    int purge(int limit);
}
