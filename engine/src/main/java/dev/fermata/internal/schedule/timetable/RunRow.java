package dev.fermata.internal.schedule.timetable;

import dev.fermata.schedule.Run;
import dev.fermata.schedule.RunCause;
import dev.fermata.schedule.RunStatus;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** A stored run. */
public record RunRow(Instant slot, RunCause cause, RunStatus status, Optional<UUID> executionId, Optional<String> error)
        implements Run {

    public static RunRow queued(Instant slot, RunCause cause) {
        return new RunRow(slot, cause, RunStatus.QUEUED, Optional.empty(), Optional.empty());
    }

    public RunRow skipped() {
        return new RunRow(slot, cause, RunStatus.SKIPPED, Optional.empty(), Optional.empty());
    }

    public RunRow started(UUID execution) {
        return new RunRow(slot, cause, RunStatus.STARTED, Optional.of(execution), Optional.empty());
    }

    public RunRow failed(String reason) {
        return new RunRow(slot, cause, RunStatus.FAILED, Optional.empty(), Optional.of(reason));
    }
}
