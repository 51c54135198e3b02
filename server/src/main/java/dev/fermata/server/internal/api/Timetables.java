package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.required;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Times;
import dev.fermata.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Reads a timetable from the four fields that a body, a query and the command's configuration all have. */
public final class Timetables {
    private Timetables() {}

    public static Timetable of(
            @Nullable String cron, @Nullable Duration every, @Nullable Instant alignedTo, @Nullable String zone) {
        if (cron != null && every == null && alignedTo == null) {
            return Timetable.cron(cron, zoneOf(zone));
        } else if (cron == null && every != null) {
            return alignedTo == null
                    ? Timetable.every(every, zoneOf(zone))
                    : Timetable.every(every, zoneOf(zone), alignedTo);
        }
        throw new InvalidInputException(text("rest.cronOrEvery"));
    }

    private static ZoneId zoneOf(@Nullable String name) {
        return Times.zone(required("zone", name));
    }
}
