package dev.fermata.internal.approval.ballot;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * An absent person for whom a user is currently the substitute, directly or through a chain.
 *
 * @param chain from the person whose substitute the user is, to {@code absent}
 * @param until the earliest end along the chain
 */
public record RepresentedUser(String absent, List<Link> chain, Instant until) {
    /** One absent person, and who named their substitute: they themselves, or an admin. */
    public record Link(String absent, String namedBy) {}

    /** The absent people of the chain, and those who named their substitutes. */
    Stream<String> usersInChain() {
        return chain.stream().flatMap(link -> Stream.of(link.absent(), link.namedBy()));
    }

    /** Whether an admin named any substitute in the chain, which counts as a change of voters. */
    boolean isNamedByAdmin() {
        return chain.stream().anyMatch(link -> !link.namedBy().equals(link.absent()));
    }
}
