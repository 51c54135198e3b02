package dev.fermata.suspension;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.identity.Actor;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's suspensions. Thread-safe.
 *
 * <p>Every method throws {@link UnavailableException} while the database is away, and every method that takes an id,
 * except {@link #find}, throws {@link NotFoundException} if the tenant has no such suspension.
 */
public interface Suspensions {
    Optional<Suspension> find(UUID id);

    Suspension get(UUID id);

    /** Lists suspensions, soonest deadline first. */
    Page<Suspension> list(SuspensionQuery query, PageRequest page);

    /**
     * Approves, and returns after the commit. Losing to the deadline or to another decision is not an exception: check
     * the result.
     *
     * @throws NotAllowedException if the actor is neither asked nor an admin
     * @throws InvalidInputException if the comment has more than 10,000 characters
     */
    DecisionResult approve(UUID id, Actor actor, @Nullable String comment);

    /** Approves without a comment. */
    default DecisionResult approve(UUID id, Actor actor) {
        return approve(id, actor, null);
    }

    /** Rejects, under the same rules as {@link #approve(UUID, Actor, String)}. */
    DecisionResult reject(UUID id, Actor actor, @Nullable String comment);

    /** Rejects without a comment. */
    default DecisionResult reject(UUID id, Actor actor) {
        return reject(id, actor, null);
    }

    /** Expires this tenant's overdue suspensions now, oldest first. Safe beside any other sweep. */
    SweepResult sweep();
}
