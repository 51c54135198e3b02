package dev.fermata.suspension;

import dev.fermata.error.FermataException;
import java.util.Optional;
import java.util.UUID;

/** The result of one decision among many. Either {@link #result} or {@link #error} is present. */
public interface BulkResult {
    UUID suspensionId();

    /** What {@link Suspensions#decide} would have returned. */
    Optional<ActionResult> result();

    /** What {@link Suspensions#decide} would have thrown. */
    Optional<FermataException> error();

    /** Whether there is a result, and it {@linkplain ActionResult#isAccepted is accepted}. */
    default boolean isAccepted() {
        return result().filter(ActionResult::isAccepted).isPresent();
    }
}
