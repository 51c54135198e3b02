package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.checked;
import static dev.fermata.server.internal.http.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Times;
import dev.fermata.server.internal.http.Fields;
import dev.fermata.suspension.WorkingCalendar;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A working calendar, as it was sent in the field {@code calendar}. */
record CalendarBody(
        @Nullable String zone,
        @Nullable List<DayOfWeek> week,
        @Nullable Hours hours,
        @Nullable List<String> holidays) {
    private static final Pattern TIME_OF_DAY = Pattern.compile("([01]?\\d|2[0-3]|24(?=:00)):([0-5]\\d)(?::00)?");

    private static final Pattern ONE_DIGIT_HOUR = Pattern.compile("[1-9]:");

    record Hours(@Nullable String opens, @Nullable String closes) {}

    WorkingCalendar toCalendar() {
        String name = required("calendar.zone", zone);
        return withHolidays(withHours(withWeek(WorkingCalendar.in(checked("calendar.zone", () -> Times.zone(name))))));
    }

    private WorkingCalendar withWeek(WorkingCalendar calendar) {
        return week == null ? calendar : checked("calendar.week", () -> calendar.withWeek(week));
    }

    private WorkingCalendar withHours(WorkingCalendar calendar) {
        if (hours == null) {
            return calendar;
        }
        LocalTime opens = timeOfDay("calendar.hours.opens", hours.opens());
        LocalTime closes = timeOfDay("calendar.hours.closes", hours.closes());
        // "9:00" to "5:00" is more likely a 12-hour clock than a shift of twenty hours.
        if (closes.isBefore(opens)
                && opens.isBefore(LocalTime.NOON)
                && ONE_DIGIT_HOUR
                        .matcher(required("calendar.hours.closes", hours.closes())
                                .strip())
                        .lookingAt()) {
            throw Fields.invalid("calendar.hours", text("rest.ambiguousClosingTime", closes.plusHours(12), closes));
        }
        return checked("calendar.hours", () -> calendar.withHours(opens, closes));
    }

    private WorkingCalendar withHolidays(WorkingCalendar calendar) {
        List<String> given = requireNonNullElse(holidays, List.of());
        List<LocalDate> dates = IntStream.range(0, given.size())
                .mapToObj(i -> date("calendar.holidays[" + i + "]", given.get(i)))
                .toList();
        return checked("calendar.holidays", () -> calendar.withHolidays(dates));
    }

    private static LocalTime timeOfDay(String path, @Nullable String given) {
        Matcher time = TIME_OF_DAY.matcher(required(path, given).strip());
        if (!time.matches()) {
            throw Fields.invalid(path, text("rest.notATimeOfDay", Text.quote(given)));
        }
        return LocalTime.of(Integer.parseInt(time.group(1)) % 24, Integer.parseInt(time.group(2)));
    }

    private static LocalDate date(String path, @Nullable String given) {
        try {
            return LocalDate.parse(required(path, given).strip());
        } catch (DateTimeParseException e) {
            throw Fields.invalid(path, text("rest.notADate", Text.quote(given)));
        }
    }
}
