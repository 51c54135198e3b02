package dev.fermata.internal.store;

import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.internal.background.lease.ItemOutcome;
import dev.fermata.internal.background.lease.LeasedItem;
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
 * The tracking table. Of a group's messages, only the earliest that has not ended can be claimed, and none while that
 * one is parked. Every operation here preserves that rule.
 */
public interface TrackingStore {
    /** The tenant that messages belong to, and the name of the binding that received them. */
    record Source(String tenant, String name) {
        /** For a claim that takes every tenant's messages. No tenant's name is empty. */
        public static Source ofEveryTenant(String name) {
            return new Source("", name);
        }

        public boolean includes(Source other) {
            return name.equals(other.name) && (tenant.isEmpty() || tenant.equals(other.tenant));
        }
    }

    /** A message to store. Its id and its group must be valid index keys, and its attributes are JSON. */
    record NewMessage(UUID id, String messageId, @Nullable String group, String body, String attributes) {}

    /** The parts of a message that may be large. */
    record Content(String body, String attributes) {}

    /**
     * How much to claim from one source.
     *
     * @param countUpTo how far to count its pending messages as well; 0 for no count
     */
    record Quota(Source source, int messages, int countUpTo) {}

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
            long bytes,
            @Nullable Content content)
            implements LeasedItem {
        /** Includes the token, because each claim of a message is an attempt with its own outcome. */
        @Override
        public Object key() {
            return List.of(id, token);
        }

        @Override
        public String tenant() {
            return source.tenant();
        }

        /** A message that has failed before may be slow, or may crash the instance. */
        @Override
        public boolean runsAlone() {
            return attempt > 1;
        }
    }

    /** The claimed messages, oldest first, and the counts that the quotas asked for. */
    record ClaimResult(List<Claimed> messages, Map<Source, Integer> pending) {}

    /**
     * How an attempt ended.
     *
     * @param counts false if the attempt does not count against the message's retries
     */
    record Outcome(
            Claimed item,
            MessageStatus status,
            @Nullable String error,
            @Nullable UUID executionId,
            Duration retryIn,
            boolean counts)
            implements ItemOutcome<Claimed> {
        public static Outcome ended(Claimed message, MessageStatus status, @Nullable UUID executionId) {
            return new Outcome(message, status, null, executionId, Duration.ZERO, true);
        }

        public static Outcome parked(Claimed message, String reason) {
            return new Outcome(message, MessageStatus.PARKED, reason, null, Duration.ZERO, true);
        }

        public static Outcome retried(Claimed message, String reason, Duration retryIn) {
            return new Outcome(message, MessageStatus.PENDING, reason, null, retryIn, true);
        }

        /** For a failure that is not the message's fault: an outage, a lock or a shutdown. */
        public static Outcome handedBack(Claimed message, Duration retryIn) {
            return new Outcome(message, MessageStatus.PENDING, null, null, retryIn, false);
        }
    }

    /** Commits those whose message id is new, in this order, and returns how many they were. Safe to repeat. */
    int add(Source source, Duration retention, List<NewMessage> messages);

    /**
     * Leases the messages that have been due for longest, and counts an attempt for each. It takes over an expired
     * lease only if the request allows that, and never one of the request's held tokens.
     */
    ClaimResult claim(List<Quota> quotas, ClaimRequest request);

    /** Empty if the message has been purged. */
    Optional<Content> content(UUID id);

    /** Gives each key that is still free to the message that wants it, and returns the owners of all the keys. */
    Map<String, UUID> takeKeys(Source source, Map<String, UUID> wanted);

    void renew(Collection<Claimed> messages, Duration lease);

    /** Releases the messages that were claimed with these tokens, and takes back the attempt that each counted. */
    void undoClaims(Set<UUID> tokens);

    /** Ends the leases, and returns the messages whose lease was still held. The others are left as they are. */
    Set<UUID> settle(List<Outcome> outcomes);

    /** The sorted names of sources with a message that has been due for this long without being claimed. */
    List<String> unclaimed(Duration dueFor, int limit);

    /** Deletes up to this many messages whose retention has passed, with their keys, and returns how many. */
    int purge(int limit);
}
