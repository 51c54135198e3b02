package dev.fermata.schedule;

import dev.fermata.FermataBuilder;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** A schedule as it stood when it was read. */
public interface Schedule {

    /** Unique within the tenant. */
    String name();

    String workflow();

    Timetable timetable();

    MissedSlots missedSlots();

    int catchUpLimit();

    Overlap overlap();

    /** Whether it was {@linkplain FermataBuilder#schedule(ScheduleSpec) declared in code}, rather than created. */
    boolean isDeclared();

    /** The input or the state that it was created with. A declared schedule has none here. */
    Optional<Json> input();

    boolean isPaused();

    /** The id of whoever paused it, while it is paused. There is none if the application itself did. */
    Optional<String> pausedBy();

    /**
     * The first slot that has not been processed. There is none while it is paused, or when the timetable has ended.
     */
    Optional<Instant> nextSlot();

    /** Whether the next slot is over a minute late, because it fails or because no running instance can fire it. */
    boolean isOverdue();

    /** How many of its runs are queued. */
    int queuedRuns();

    /** The execution that it started last. */
    Optional<UUID> lastExecutionId();

    /** Why it last failed to start a run, until it has started one. */
    Optional<String> error();
}
