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

    /** A sentence for a person, which says where it moves or why it cannot. */
    String detail();
}
