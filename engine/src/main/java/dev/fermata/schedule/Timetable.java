package dev.fermata.schedule;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.schedule.timetable.Recurrence;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * The times at which a schedule runs, which are called its slots. Immutable.
 *
 * <p>A local time in a daylight-saving gap is shifted by the length of the gap, and a repeated local time counts at its
 * first occurrence. A cron expression that matches every hour follows the wall clock instead, so it runs in both of two
 * repeated hours.
 */
public interface Timetable {

    /**
     * Slots by five Unix fields, a nickname such as {@code @daily}, or the six or seven fields of Spring and Quartz.
     *
     * @throws InvalidInputException if the expression is not valid or never fires
     */
    static Timetable cron(String expression, ZoneId zone) {
        return Recurrence.ofCron(expression, zone);
    }

    /**
     * Slots at an interval that counts from the local midnight at which Monday, 1 January 2001 began.
     *
     * @see #every(Duration, ZoneId, Instant)
     */
    static Timetable every(Duration interval, ZoneId zone) {
        return Recurrence.ofInterval(interval, zone, null);
    }

    /**
     * Slots at an interval, before and after the given time. Whole days are calendar days, and so keep the local time.
     * Any other interval is elapsed time.
     *
     * @param alignedTo one of the slots, to the second
     * @throws InvalidInputException unless the interval is a positive number of whole seconds
     */
    static Timetable every(Duration interval, ZoneId zone, Instant alignedTo) {
        return Recurrence.ofInterval(interval, zone, requireNonNull(alignedTo, "alignedTo"));
    }

    /** The cron expression, unless there is an {@link #interval}. */
    Optional<String> cron();

    /** The time between slots, unless there is a {@link #cron()} expression. */
    Optional<Duration> interval();

    /** The slot that the {@link #interval} counts from. */
    Optional<Instant> alignedTo();

    /** The zone's id. It is text, so that a schedule can be read even where this JVM does not know its zone. */
    String zone();

    /**
     * The first slots after a time. There are fewer if the timetable ends.
     *
     * @throws InvalidInputException unless the count is between 1 and 1,000
     */
    List<Instant> slotsAfter(Instant time, int count);
}
