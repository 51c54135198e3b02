package dev.fermata.suspension;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a wait ends: some time after it began, after some working time on a {@link WorkingCalendar}, or at a fixed
 * instant. Immutable.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class Expiry {
    /** Working time if there is a calendar, and otherwise elapsed time. */
    @JsonProperty
    private final @Nullable Duration after;

    @JsonProperty
    private final @Nullable Instant at;

    @JsonProperty
    private final @Nullable Integer days;

    @JsonProperty
    private final @Nullable WorkingCalendar calendar;

    private Expiry(
            @Nullable Duration after,
            @Nullable Instant at,
            @Nullable Integer days,
            @Nullable WorkingCalendar calendar) {
        this.after = after;
        this.at = at;
        this.days = days;
        this.calendar = calendar;
    }

    /**
     * This long after the wait begins, by the database's clock.
     *
     * @throws InvalidInputException unless the timeout is between a millisecond and 100 years
     */
    public static Expiry after(Duration timeout) {
        return new Expiry(Checks.duration("timeout", timeout), null, null, null);
    }

    /** At this instant. If it has passed when the wait begins, the wait expires at once. */
    public static Expiry at(Instant deadline) {
        return new Expiry(null, Checks.instant("deadline", deadline), null, null);
    }

    static Expiry afterWorkingDays(int days, WorkingCalendar calendar) {
        return new Expiry(null, null, days, calendar);
    }

    static Expiry afterWorkingTime(Duration time, WorkingCalendar calendar) {
        return new Expiry(time, null, null, calendar);
    }

    /** An expiry can arrive in a workflow's input, so JSON passes the same checks as Java. */
    @JsonCreator
    static Expiry read(
            @JsonProperty("after") @Nullable Duration after,
            @JsonProperty("at") @Nullable Instant at,
            @JsonProperty("days") @Nullable Integer days,
            @JsonProperty("calendar") @Nullable WorkingCalendar calendar) {
        if (after != null && at == null && days == null) {
            return calendar == null ? after(after) : calendar.time(after);
        } else if (at != null && after == null && days == null && calendar == null) {
            return at(at);
        } else if (days != null && calendar != null && after == null && at == null) {
            return calendar.days(days);
        }
        throw new InvalidInputException(text("value.expiryAmbiguous"));
    }

    /**
     * The deadline of a wait that begins at the given time, in the whole microseconds that PostgreSQL keeps. Unless it
     * is a fixed instant, it is later than that time.
     */
    public Instant from(Instant begin) {
        return exactlyFrom(begin).truncatedTo(ChronoUnit.MICROS);
    }

    /** Whether it is an instant, rather than counted from when the wait begins. */
    @JsonIgnore
    public boolean isFixed() {
        return at != null;
    }

    /** The calendar whose working time it counts, if it does. */
    public Optional<WorkingCalendar> calendar() {
        return Optional.ofNullable(calendar);
    }

    private Instant exactlyFrom(Instant begin) {
        if (at != null) {
            return at;
        } else if (calendar == null) {
            return begin.plus(requireNonNull(after));
        }
        return days != null ? calendar.plusDays(begin, days) : calendar.plusTime(begin, requireNonNull(after));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expiry that
                && Objects.equals(after, that.after)
                && Objects.equals(at, that.at)
                && Objects.equals(days, that.days)
                && Objects.equals(calendar, that.calendar);
    }

    @Override
    public int hashCode() {
        return Objects.hash(after, at, days, calendar);
    }

    @Override
    public String toString() {
        if (calendar == null) {
            return at != null ? "at " + at : "after " + after;
        }
        String amount =
                days == null ? after + " of working time" : days + (days == 1 ? " working day" : " working days");
        return "after " + amount + " (" + calendar + ")";
    }
}
