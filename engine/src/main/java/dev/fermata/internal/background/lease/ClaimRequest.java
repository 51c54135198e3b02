package dev.fermata.internal.background.lease;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * What a {@link LeasedQueue} has room for, and on which terms. A store uses the parts that apply to its table.
 *
 * @param token identifies this claim
 * @param limits how many items each handler can take, in the order in which they were added; may be 0
 * @param bytes how much memory the items may take together, which may be 0 or less
 * @param takeOver false just after an outage, when an expired lease does not mean that its holder has died
 * @param heldTokens the earlier claims whose items this instance still holds
 */
public record ClaimRequest(
        UUID token, Duration lease, List<Integer> limits, long bytes, boolean takeOver, Set<UUID> heldTokens) {
    /** The limit of all handlers together. */
    public int limit() {
        return limits.stream().mapToInt(Integer::intValue).sum();
    }
}
