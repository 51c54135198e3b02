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

/** Schedules and their runs. */
public interface ScheduleStore {

    /**
     * Which schedules an instance can fire: the created ones of the workflows that it holds, and those that it
     * declares.
     */
    record Filter(Set<String> workflows, Map<ScheduleRow.Key, String> declaredWorkflows) {}

    record Due(UUID id, Instant at, Instant now) {}

    /** One schedule's runs. They are written only in a transaction that also {@linkplain #save saves} the schedule. */
    interface Runs {
        /** Oldest slot first. */
        List<RunRow> queued();

        List<RunRow> at(List<Instant> slots);

        Optional<RunRow> withKey(String key);

        /** Gives the slot's run a key, which it keeps when it is replaced. */
        void setKey(Instant slot, String key);

        ResultPage<RunRow> list(PageRequest page);

        /** Adds the runs, or replaces those of the same slots. Throws if that would replace a started run. */
        void put(List<RunRow> runs);

        /** The oldest slot to keep, once the limit of kept runs is reached. It never decreases. */
        Optional<Instant> keptSince();

        /** Deletes earlier runs, except queued ones. */
        void deleteBefore(Instant slot);
    }

    /** This store inside a transaction. */
    ScheduleStore within(Transaction transaction);

    Instant now();

    /** What is due by the end of the horizon, soonest first. A queued run is due as soon as it may start. */
    List<Due> due(Filter filter, Duration horizon, int limit);

    /** When the first of these schedules is due, however far off that is. */
    default Optional<Instant> nextDueAt(Filter filter) {
        return due(filter, Limits.LONGEST_WAIT, 1).stream().findFirst().map(Due::at);
    }

    /** Schedules that are not paused, and are overdue or have an error. */
    List<ScheduleRow.Key> overdueOrFailing(int limit);

    /** Schedules that are not paused, and start nothing because their last run, or a child of it, is stalled. */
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
    boolean insert(UUID id, ScheduleRow.Key key, ScheduleRules rules, ScheduleCursor cursor);

    /** Returns false, and writes nothing, if the schedule has changed since it was read, or is locked and skipped. */
    boolean save(ScheduleRow read, ScheduleCursor cursor, TransitionStore.LockMode lockMode);

    /** The caller holds the schedule's lock. */
    void replaceRules(UUID id, ScheduleRules rules);

    /** Deletes it and its runs without reading them. Returns whether it existed. */
    boolean delete(ScheduleRow.Key key);

    Runs runsOf(UUID id);
}
