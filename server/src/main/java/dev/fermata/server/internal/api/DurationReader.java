package dev.fermata.server.internal.api;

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

/** Reads one body's lengths of time: a duration such as {@code 2h}, or {@code 3 working days} on the body's calendar. */
final class DurationReader {
    private static final Pattern WORKING = Pattern.compile("(\\d{1,9})\\h*working\\h*(day|hour|minute)s?");

    private final @Nullable WorkingCalendar calendar;
    private boolean calendarUsed;

    DurationReader(@Nullable CalendarBody calendar) {
        this.calendar = calendar == null ? null : calendar.toCalendar();
    }

    Optional<Expiry> find(String path, @Nullable Json given) {
        return Fields.given(given).map(span -> get(path, span));
    }

    Expiry get(String path, @Nullable Json given) {
        Json span = required(path, given);
        if (!span.toString().startsWith("\"")) {
            throw new InvalidInputException("The field " + Text.quote(path)
                    + " must be a duration such as \"PT2H\", \"90s\" or \"3 working days\".");
        }
        return checked(path, () -> parse(span.as(String.class)));
    }

    /** Whoever sends a calendar with "P3D" expects working days, and would get three days with the weekend in them. */
    void requireCalendarUsed() {
        if (calendar != null && !calendarUsed) {
            throw Fields.invalid(
                    "calendar", "Nothing is counted on it. Write a time as \"3 working days\" or \"4 working hours\".");
        }
    }

    private Expiry parse(String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        if (!lower.contains("work")) {
            return Expiry.after(Times.duration(text));
        }
        Matcher working = WORKING.matcher(lower);
        if (!working.matches()) {
            throw new InvalidInputException(Text.quote(text)
                    + " is not a whole number of working days, hours or minutes, such as \"3 working days\".");
        }
        if (calendar == null) {
            throw new InvalidInputException("Working time needs the field \"calendar\", with at least a zone.");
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
