package dev.fermata.version;

import java.util.Optional;
import java.util.UUID;

/** What a move did to one execution, or in a dry run would do. */
public interface MoveResult {
    UUID executionId();

    /** The execution's key, if it was started with one. */
    Optional<String> key();

    /** Why it stays on the old version. Empty if it has moved, or in a dry run could. */
    Optional<Obstacle> obstacle();

    /** Whether the move changes what people were shown, so that votes and approvals so far are void. */
    boolean needsNewApproval();

    /** A description for people: where it moves and what that voids, or why it cannot move. */
    String detail();
}
