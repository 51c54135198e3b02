package dev.fermata.internal.schedule.timetable;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.schedule.cron.Cron;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Times;
import dev.fermata.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Timetable}. It is plain data, so a stored timetable can be shown even if this
 * instance cannot evaluate it.
 */
public record Recurrence(Optional<String> cron, Optional<Duration> interval, Optional<Instant> alignedTo, String zone)
        implements Timetable {
    private static final LocalDate A_MONDAY = LocalDate.of(2001, 1, 1);
    private static final long DAY_SECONDS = 86_400;

    public static Recurrence ofCron(String expression, ZoneId zone) {
        Cron.parse(expression, zone);
        return new Recurrence(Optional.of(expression.strip()), Optional.empty(), Optional.empty(), zone.getId());
    }

    public static Recurrence ofInterval(Duration interval, ZoneId zone, @Nullable Instant alignedTo) {
        if (!Checks.duration("interval", interval)
                .truncatedTo(ChronoUnit.SECONDS)
                .equals(interval)) {
            throw new InvalidInputException(text("schedule.fractionalInterval", interval));
        }
        Instant origin = alignedTo == null
                ? A_MONDAY.atStartOfDay(zone).toInstant()
                : Checks.instant("alignedTo", alignedTo).truncatedTo(ChronoUnit.SECONDS);
        return new Recurrence(Optional.empty(), Optional.of(interval), Optional.of(origin), zone.getId());
    }

    public static Recurrence of(Timetable timetable) {
        if (timetable instanceof Recurrence recurrence) {
            return recurrence;
        }
        throw new InvalidInputException(text("schedule.foreignTimetable"));
    }

    @Override
    public List<Instant> slotsAfter(Instant time, int count) {
        return slots().within(
                        Checks.instant("time", time),
                        Instant.MAX,
                        Checks.range("count", count, 1, Limits.PREVIEW_SLOTS));
    }

    public Slots slots() {
        ZoneId zoneId = Times.zone(zone);
        if (cron.isPresent()) {
            return Cron.parse(cron.get(), zoneId)::after;
        }
        long seconds = interval.orElseThrow().toSeconds();
        Instant origin = alignedTo.orElseThrow();
        return seconds % DAY_SECONDS == 0
                ? time -> Optional.of(
                        byCalendar(LocalDateTime.ofInstant(origin, zoneId), seconds / DAY_SECONDS, zoneId, time))
                : time -> Optional.of(origin.plusSeconds(
                        seconds * (Math.floorDiv(time.getEpochSecond() - origin.getEpochSecond(), seconds) + 1)));
    }

    /** The first slot after the time, which must exist. */
    public Instant requireSlotAfter(Instant time) {
        return slots().after(time)
                .orElseThrow(() ->
                        new InvalidInputException(text("cron.neverFiresAgain", Text.quote(cron.orElseThrow()), zone)));
    }

    @Override
    public String toString() {
        return cron.map(Text::quote).orElseGet(() -> "every " + interval.orElseThrow()) + " in " + zone;
    }

    private static Instant byCalendar(LocalDateTime origin, long days, ZoneId zone, Instant time) {
        // Begins a step early: a slot that was shifted out of a daylight-saving gap may still lie ahead.
        long steps = Math.floorDiv(ChronoUnit.DAYS.between(origin, LocalDateTime.ofInstant(time, zone)), days) - 1;
        return Stream.iterate(origin.plusDays(steps * days), local -> local.plusDays(days))
                .map(local -> local.atZone(zone).toInstant())
                .filter(time::isBefore)
                .findFirst()
                .orElseThrow();
    }
}
