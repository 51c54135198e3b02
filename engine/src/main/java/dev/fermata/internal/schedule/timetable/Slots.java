package dev.fermata.internal.schedule.timetable;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A timetable's slots, which are whole seconds. A range excludes its start and includes its end. */
@FunctionalInterface
public interface Slots {

    Optional<Instant> after(Instant time);

    /** The first slots of a range. */
    default List<Instant> within(Instant after, Instant until, int limit) {
        return Stream.iterate(after(after), Optional::isPresent, slot -> slot.flatMap(this::after))
                .limit(limit)
                .map(Optional::orElseThrow)
                .takeWhile(slot -> !slot.isAfter(until))
                .toList();
    }

    /** The last slots of a range. A long outage can hold millions, so this bisects for where the last ones begin. */
    default List<Instant> lastWithin(Instant after, Instant until, int limit) {
        List<Instant> all = within(after, until, limit + 1);
        if (all.size() <= limit) {
            return all;
        }
        long tooEarly = after.getEpochSecond();
        long lateEnough = until.getEpochSecond();
        while (lateEnough - tooEarly > 1) {
            long middle = tooEarly + (lateEnough - tooEarly) / 2;
            if (within(Instant.ofEpochSecond(middle), until, limit + 1).size() > limit) {
                tooEarly = middle;
            } else {
                lateEnough = middle;
            }
        }
        return within(Instant.ofEpochSecond(lateEnough), until, limit);
    }
}
