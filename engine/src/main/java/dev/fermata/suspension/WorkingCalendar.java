package dev.fermata.suspension;

import static dev.fermata.error.Localizable.text;
import static java.time.DayOfWeek.FRIDAY;
import static java.time.DayOfWeek.MONDAY;
import static java.time.LocalTime.MIDNIGHT;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Comparators;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When people are at work: a zone, the days of the week, the opening hours and holidays. It makes deadlines that do not
 * run at night or over a weekend. Immutable.
 *
 * <p>The calendar is stored with each wait that uses it, so a changed calendar applies only to later waits.
 */
public final class WorkingCalendar {
    private static final long LONGEST_WAIT_IN_WEEKS = Limits.LONGEST_WAIT.toDays() / 7 + 1;

    private final ZoneId zone;
    private final Set<DayOfWeek> week;
    private final LocalTime opens;
    private final LocalTime closes;
    private final Set<LocalDate> holidays;

    private WorkingCalendar(
            ZoneId zone, Set<DayOfWeek> week, LocalTime opens, LocalTime closes, Set<LocalDate> holidays) {
        this.zone = zone;
        this.week = week;
        this.opens = opens;
        this.closes = closes;
        this.holidays = holidays;
    }

    /** Monday to Friday from 09:00 to 17:00 in this zone, with no holidays. */
    public static WorkingCalendar in(ZoneId zone) {
        if (zone == null) {
            throw new InvalidInputException(text("value.calendarZone"));
        }
        return new WorkingCalendar(
                zone, EnumSet.range(MONDAY, FRIDAY), LocalTime.of(9, 0), LocalTime.of(17, 0), Set.of());
    }

    /** See {@link #withWeek(Collection)}. */
    public WorkingCalendar withWeek(DayOfWeek... workingDays) {
        return withWeek(Arrays.asList(workingDays));
    }

    /**
     * A calendar on which these are the working days, and no others.
     *
     * @throws InvalidInputException if there is none
     */
    public WorkingCalendar withWeek(Collection<DayOfWeek> workingDays) {
        if (workingDays == null || workingDays.isEmpty() || workingDays.stream().anyMatch(Objects::isNull)) {
            throw new InvalidInputException(text("value.calendarWeek"));
        }
        return new WorkingCalendar(zone, EnumSet.copyOf(workingDays), opens, closes, holidays);
    }

    /**
     * A calendar with these opening hours on each working day. Closing at {@link LocalTime#MIDNIGHT} means the end of
     * the day, so midnight to midnight is the whole day. Hours that close before they open, such as 22:00 to 06:00, are
     * a night shift. It belongs to the day on which it begins, for the week and for holidays.
     *
     * @throws InvalidInputException unless both are whole minutes, and they differ or are both midnight
     */
    public WorkingCalendar withHours(LocalTime opens, LocalTime closes) {
        if (!isWholeMinute(opens) || !isWholeMinute(closes) || (opens.equals(closes) && !closes.equals(MIDNIGHT))) {
            throw new InvalidInputException(text("value.calendarHours", opens, closes));
        }
        return new WorkingCalendar(zone, week, opens, closes, holidays);
    }

    /** See {@link #withHolidays(Collection)}. */
    public WorkingCalendar withHolidays(LocalDate... dates) {
        return withHolidays(Arrays.asList(dates));
    }

    /**
     * A calendar that has these holidays as well as those of this one.
     *
     * @throws InvalidInputException if that makes more than 1,000
     */
    public WorkingCalendar withHolidays(Collection<LocalDate> dates) {
        if (dates == null || dates.stream().anyMatch(Objects::isNull)) {
            throw new InvalidInputException(text("value.holidayNull"));
        }
        Set<LocalDate> all = new HashSet<>(holidays);
        all.addAll(dates);
        if (all.size() > Limits.HOLIDAYS) {
            throw new InvalidInputException(text("value.tooManyHolidays", all.size(), Limits.HOLIDAYS));
        }
        return new WorkingCalendar(zone, week, opens, closes, all);
    }

    /**
     * At the same time on the clock, this many working days after the wait begins. A wait that begins outside working
     * hours counts whole days from the next opening, so one day from a Saturday ends at Monday's close.
     *
     * <p>If daylight saving skips that time, the wait ends at the jump. If the clock reaches it twice, the wait ends at
     * the second.
     *
     * @throws InvalidInputException unless there is at least one day, and they fit into 100 years of this week
     */
    public Expiry days(int days) {
        return Expiry.afterWorkingDays(Checks.range(text("value.subject.workingDays"), days, 1, mostDays()), this);
    }

    /** See {@link #time(Duration)}. */
    public Expiry hours(int hours) {
        return time(Duration.ofHours(hours));
    }

    /**
     * When this much time has elapsed inside opening hours. An hour that daylight saving skips does not count, and one
     * that it repeats counts twice. Time that runs out at closing ends then, and not at the next opening.
     *
     * @throws InvalidInputException unless it is at least a millisecond, and fits into 100 years of this week and hours
     */
    public Expiry time(Duration time) {
        Duration most = dayLength().multipliedBy(mostDays());
        if (Checks.duration(text("value.subject.workingTime"), time).compareTo(most) > 0) {
            throw new InvalidInputException(text("value.workingTimeTooLong", most, time));
        }
        return Expiry.afterWorkingTime(time, this);
    }

    /** How much of a period lies inside opening hours. */
    public Duration timeBetween(Instant from, Instant until) {
        Duration open = Duration.ZERO;
        for (LocalDate day = firstDayOpenAfter(LocalDateTime.ofInstant(from, zone)); ; day = nextWorkingDay(day)) {
            Instant start = Comparators.max(from, day.atTime(opens).atZone(zone).toInstant());
            if (!start.isBefore(until)) {
                return open;
            }
            Instant end = Comparators.min(until, whenClockReaches(closing(day)));
            open = open.plus(Comparators.max(Duration.ZERO, Duration.between(start, end)));
        }
    }

    Instant plusDays(Instant begin, int days) {
        LocalDateTime now = LocalDateTime.ofInstant(begin, zone);
        LocalDate first = firstDayOpenAfter(now);
        if (now.isBefore(first.atTime(opens))) {
            return whenClockReaches(closing(plusWorkingDays(first, days - 1)));
        }
        return whenClockReaches(now.plusDays(DAYS.between(first, plusWorkingDays(first, days))));
    }

    /** Goes from one change of the clocks to the next, because between them local time is elapsed time. */
    Instant plusTime(Instant begin, Duration time) {
        Duration left = time;
        Instant from = begin;
        while (true) {
            ZoneOffset offset = zone.getRules().getOffset(from);
            ZoneOffsetTransition change = zone.getRules().nextTransition(from);
            LocalDateTime now = LocalDateTime.ofInstant(from, offset);
            LocalDateTime until = change == null ? LocalDateTime.MAX : change.getDateTimeBefore();
            for (LocalDate day = firstDayOpenAfter(now); day.atTime(opens).isBefore(until); day = nextWorkingDay(day)) {
                LocalDateTime start = Comparators.max(now, day.atTime(opens));
                Duration open = Duration.between(start, Comparators.min(until, closing(day)));
                if (open.compareTo(left) >= 0) {
                    return start.plus(left).toInstant(offset);
                }
                left = left.minus(open);
            }
            from = until.toInstant(offset);
        }
    }

    private Instant whenClockReaches(LocalDateTime time) {
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        if (change == null) {
            return time.atZone(zone).toInstant();
        } else if (change.isGap()) {
            return change.getInstant();
        }
        // The time that the clocks are put back to is reached only once: the second time, they jump to it.
        return time.toInstant(
                time.equals(change.getDateTimeAfter()) ? change.getOffsetBefore() : change.getOffsetAfter());
    }

    private LocalDate firstDayOpenAfter(LocalDateTime time) {
        // In the morning, the shift of the day before may still be open.
        LocalDate day = time.toLocalDate().minusDays(time.toLocalTime().isBefore(opens) ? 1 : 0);
        return isWorkingDay(day) && time.isBefore(closing(day)) ? day : nextWorkingDay(day);
    }

    private LocalDate plusWorkingDays(LocalDate first, int days) {
        LocalDate day = first;
        for (int i = 0; i < days; i++) {
            day = nextWorkingDay(day);
        }
        return day;
    }

    private LocalDate nextWorkingDay(LocalDate after) {
        LocalDate day = after.plusDays(1);
        while (!isWorkingDay(day)) {
            day = day.plusDays(1);
        }
        return day;
    }

    private boolean isWorkingDay(LocalDate day) {
        return week.contains(day.getDayOfWeek()) && !holidays.contains(day);
    }

    private LocalDateTime closing(LocalDate day) {
        return day.atTime(opens).plus(dayLength());
    }

    private Duration dayLength() {
        return Duration.between(opens, closes).plusDays(closes.isAfter(opens) ? 0 : 1);
    }

    /** This bounds the loop over the calendar, as well as the wait. */
    private int mostDays() {
        return Math.toIntExact(LONGEST_WAIT_IN_WEEKS * week.size());
    }

    private static boolean isWholeMinute(@Nullable LocalTime time) {
        return time != null && time.equals(time.truncatedTo(MINUTES));
    }

    /** Small, because each level of a suspension holds one: the week is ISO digits, and holidays are epoch days. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Stored(
            ZoneId zone,
            String week,
            LocalTime opens,
            LocalTime closes,
            @Nullable List<Long> holidays) {}

    @JsonValue
    Stored stored() {
        return new Stored(
                zone,
                week.stream().map(day -> String.valueOf(day.getValue())).collect(joining()),
                opens,
                closes,
                holidays.stream().map(LocalDate::toEpochDay).sorted().toList());
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static WorkingCalendar read(Stored stored) {
        List<Long> holidays = Objects.requireNonNullElse(stored.holidays(), List.of());
        return in(stored.zone())
                .withWeek(stored.week()
                        .chars()
                        .mapToObj(digit -> DayOfWeek.of(digit - '0'))
                        .toList())
                .withHours(stored.opens(), stored.closes())
                .withHolidays(holidays.stream().map(LocalDate::ofEpochDay).toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WorkingCalendar that && stored().equals(that.stored());
    }

    @Override
    public int hashCode() {
        return stored().hashCode();
    }

    @Override
    public String toString() {
        return week + " " + opens + " to " + closes + " in " + zone + ", holidays: " + holidays.size();
    }
}
