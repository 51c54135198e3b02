package dev.fermata.version;

import java.util.Optional;
import java.util.UUID;

/** How one execution fared in a move, or would. */
public interface MoveResult {
    UUID executionId();

    /** The execution's key, if it was started with one. */
    Optional<String> key();

    /** Why it stays on the old version. Empty if it has moved, or in a dry run could. */
    Optional<Obstacle> obstacle();

    /** Whether the move changes what people were shown, so that votes and approvals so far are void. */
    boolean needsNewApproval();

    /** For a person: where it moves and what that voids, or why it cannot. */
    String detail();
}
