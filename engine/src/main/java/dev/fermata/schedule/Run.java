package dev.fermata.schedule;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** One slot of a schedule, as it stood when it was read. */
public interface Run {

    /** Unique within the schedule. For a manual run, the time at which it was asked for. */
    Instant slot();

    RunCause cause();

    RunStatus status();

    /** Present once it has started. */
    Optional<UUID> executionId();

    /** Why it could not be started. */
    Optional<String> error();
}
