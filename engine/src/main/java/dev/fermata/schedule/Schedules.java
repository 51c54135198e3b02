package dev.fermata.schedule;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Started;
import dev.fermata.identity.Actor;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One tenant's schedules. Thread-safe. A method that takes the name of a schedule that does not exist throws {@link
 * NotFoundException}, unless it says otherwise.
 */
public interface Schedules {

    /**
     * Stores a schedule, whose first slot is the next after now. Creating the same one again returns it as it stands.
     *
     * @throws InvalidInputException if it has no slot left, its start would be refused, its state depends on the slot,
     *     or the tenant has 10,000 schedules
     * @throws NotAllowedException if the start's caller may not start the workflow
     * @throws KeyConflictException if another schedule has this name
     */
    Started<Schedule> create(ScheduleSpec spec);

    /** The schedule, or nothing if there is none. */
    Optional<Schedule> find(String name);

    /** Like {@link #find}, for one that must exist. */
    Schedule get(String name);

    /** In order of name. */
    Page<Schedule> list(PageRequest page);

    /**
     * The timetable's next slots by the database's clock, whether or not the schedule is paused.
     *
     * @throws InvalidInputException unless the count is between 1 and 1,000
     */
    List<Instant> preview(String name, int count);

    /** Like {@link #preview(String, int)}, for a timetable that no schedule has yet. */
    List<Instant> preview(Timetable timetable, int count);

    /** Starts no more runs, queued ones included, except by {@link #runNow}. Those that have started go on. */
    Schedule pause(String name);

    /**
     * Like {@link #pause(String)}, and records who did it, unless it was paused already.
     *
     * @throws NotAllowedException unless the actor is an admin
     */
    Schedule pause(String name, Actor actor);

    /**
     * Continues with the queued runs and the next slot. Slots that passed in the pause run only if you backfill them.
     */
    Schedule resume(String name);

    /**
     * Adds a run whose slot is the present moment, even to a paused schedule. It comes back queued if it would overlap
     * where that is not allowed, if only another instance can start it, or inside your own transaction.
     *
     * @throws InvalidInputException if 1,000 runs are queued
     */
    Run runNow(String name);

    /**
     * Like {@link #runNow(String)}, but safe to repeat: while the schedule keeps a run with this key, that run comes
     * back and none is added.
     *
     * @throws InvalidInputException also if the key is empty or longer than 255 bytes
     */
    Run runNow(String name, String key);

    /**
     * Queues each past slot in a range that has not started and is not queued, so repeating it is safe. They start
     * oldest first, and one at a time unless overlap is allowed.
     *
     * @param from included
     * @param to included
     * @return the slots that this call queued
     * @throws InvalidInputException if the range is reversed, begins in the future or before the oldest of 10,000 kept
     *     runs, or holds over 1,000 slots, or if over 1,000 runs would be queued
     */
    List<Instant> backfill(String name, Instant from, Instant to);

    /** The latest 10,000, latest slot first. A missed slot that did not run has no entry. */
    Page<Run> runs(String name, PageRequest page);

    /**
     * Removes a schedule and its list of runs. Its executions are left as they are.
     *
     * @return false if there was none
     * @throws InvalidInputException if this instance declares it, since the next start would bring it back
     */
    boolean delete(String name);
}
