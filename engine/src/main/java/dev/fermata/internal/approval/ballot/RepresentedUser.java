package dev.fermata.internal.approval.ballot;

import java.time.Instant;
import java.util.List;

/**
 * Someone whom a user stands in for now.
 *
 * @param chain from the person whose substitute the user is, to {@code absent}
 * @param until the earliest end along the chain
 */
public record RepresentedUser(String absent, List<Link> chain, Instant until) {
    /** One absent person, and who named their substitute: they themselves, or an admin. */
    public record Link(String absent, String namedBy) {}
}
