package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.checked;
import static dev.fermata.server.internal.http.Fields.required;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Times;
import dev.fermata.json.Json;
import dev.fermata.server.internal.http.Fields;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.WorkingCalendar;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one request body's durations, such as {@code 2h}, or {@code 3 working days} on the body's calendar. */
final class DurationReader {
    private static final Pattern WORKING = Pattern.compile("(\\d{1,9})\\h*working\\h*(day|hour|minute)s?");

    private final @Nullable WorkingCalendar calendar;
    private boolean calendarUsed;

    DurationReader(@Nullable CalendarBody calendar) {
        this.calendar = calendar == null ? null : calendar.toCalendar();
    }

    Optional<Expiry> find(String path, @Nullable Json given) {
        return Fields.given(given).map(value -> get(path, value));
    }

    Expiry get(String path, @Nullable Json given) {
        Json value = required(path, given);
        if (!value.toString().startsWith("\"")) {
            throw new InvalidInputException(text("rest.notADuration", Text.quote(path)));
        }
        return checked(path, () -> parse(value.as(String.class)));
    }

    /** Whoever sends a calendar with "P3D" expects working days, and would get three days with the weekend in them. */
    void requireCalendarUsed() {
        if (calendar != null && !calendarUsed) {
            throw Fields.invalid("calendar", text("rest.calendarUnused"));
        }
    }

    private Expiry parse(String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        if (!lower.contains("work")) {
            return Expiry.after(Times.duration(text));
        }
        Matcher working = WORKING.matcher(lower);
        if (!working.matches()) {
            throw new InvalidInputException(text("rest.notWorkingTime", Text.quote(text)));
        }
        if (calendar == null) {
            throw new InvalidInputException(text("rest.calendarMissing"));
        }
        calendarUsed = true;
        int amount = Integer.parseInt(working.group(1));
        return switch (working.group(2)) {
            case "day" -> calendar.days(amount);
            case "hour" -> calendar.hours(amount);
            default -> calendar.time(Duration.ofMinutes(amount));
        };
    }
}
