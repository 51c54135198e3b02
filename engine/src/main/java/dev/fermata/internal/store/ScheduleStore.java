package dev.fermata.internal.store;

import dev.fermata.internal.schedule.timetable.RunRow;
import dev.fermata.internal.schedule.timetable.ScheduleCursor;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.schedule.timetable.ScheduleRules;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.PageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;

/**
 * Schedules and their runs. Runs are written only in a transaction that also {@linkplain #save saves} their schedule.
 */
public interface ScheduleStore {

    /** Which schedules a node can fire: the created ones of the workflows that it holds, and those that it declares. */
    record Filter(Set<String> workflows, Map<ScheduleRow.Key, String> declaredWorkflows) {}

    record Due(UUID id, Instant at, Instant now) {}

    /** This store inside a transaction. */
    ScheduleStore within(Transaction transaction);

    Instant now();

    /** What is due by the end of the horizon, soonest first. A queued run is due as soon as it may start. */
    List<Due> due(Filter filter, Duration horizon, int limit);

    /** When the first of these schedules is due, however far off that is. */
    default Optional<Instant> nextDueAt(Filter filter) {
        return due(filter, Limits.LONGEST_WAIT, 1).stream().findFirst().map(Due::at);
    }

    /** Some of those that are not paused, and are overdue or have an error. */
    List<ScheduleRow.Key> troubled(int limit);

    /** Some of those that are not paused, and start nothing because their last run, or a child of it, is stalled. */
    List<ScheduleRow.Key> blocked(int limit);

    Optional<ScheduleRow> find(UUID id);

    Optional<ScheduleRow> find(ScheduleRow.Key key);

    /** Waits for the schedule's lock, and only then reads it. */
    Optional<ScheduleRow> lock(ScheduleRow.Key key);

    ResultPage<ScheduleRow> list(String tenant, PageRequest page);

    int count(String tenant);

    /**
     * Records a failure without reading the schedule, unless it is locked. The delay depends on its earlier failures.
     */
    void backOff(UUID id, IntFunction<Duration> delay, String error);

    /** Returns false if the name is taken. */
    boolean insert(UUID id, ScheduleRow.Key key, ScheduleRules rules, ScheduleCursor scheduleCursor);

    /** Returns false, and writes nothing, if the schedule has changed since it was read or was skipped for its lock. */
    boolean save(ScheduleRow read, ScheduleCursor scheduleCursor, TransitionStore.LockMode lockMode);

    /** For a schedule that is locked. */
    void replaceRules(UUID id, ScheduleRules rules);

    /** Deletes it and its runs without reading them. Says whether it was there. */
    boolean delete(ScheduleRow.Key key);

    /** Oldest slot first. */
    List<RunRow> queued(UUID id);

    /** The runs that these slots have. */
    List<RunRow> runsAt(UUID id, List<Instant> slots);

    Optional<RunRow> runWithKey(UUID id, String key);

    /** Gives the slot's run a key, which it keeps when it is replaced. */
    void setRunKey(UUID id, Instant slot, String key);

    ResultPage<RunRow> runs(UUID id, PageRequest page);

    /** Adds the runs or replaces those of their slots. One that has started is never replaced: that throws. */
    void putRuns(UUID id, List<RunRow> runs);

    /** The slot of the oldest run that must be kept, if the schedule has as many as it keeps. It never moves back. */
    Optional<Instant> keptSince(UUID id);

    /** For a schedule that is locked. Queued runs stay. */
    void forgetRunsBefore(UUID id, Instant slot);
}
