package dev.fermata.internal.background.lease;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * What a {@link LeasedQueue} has room for, and on which terms. A store uses the parts that apply to its table.
 *
 * @param token identifies this claim
 * @param limits how many items each handler can take, which may be 0
 * @param bytes how much memory the items may take together, which may be 0 or less
 * @param takeOver false just after an outage, when an expired lease does not mean that its holder has died
 * @param heldTokens the earlier claims whose items this instance still holds
 */
public record ClaimRequest(
        UUID token,
        Duration lease,
        Map<Handler<?>, Integer> limits,
        long bytes,
        boolean takeOver,
        Set<UUID> heldTokens) {
    public int limit(Handler<?> handler) {
        return requireNonNull(limits.get(handler));
    }
}
