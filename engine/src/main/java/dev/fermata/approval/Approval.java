package dev.fermata.approval;

import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Suspension;
import java.util.Optional;
import java.util.UUID;

/** An approval that has no workflow of its own, as it was when it was read. */
public interface Approval {
    /** The id of the execution that carries it. Use it to cancel the approval or to read its history. */
    UUID id();

    /** The key that it was requested with, if any. */
    Optional<String> key();

    /** Who asked, if the request named anyone. */
    Optional<String> initiator();

    ApprovalStatus status();

    /** What ended it. Empty while it is pending, and if it was cancelled. */
    Optional<Cause> cause();

    /** The current or last level, with the title, the payload and the decisions. */
    Suspension suspension();
}
