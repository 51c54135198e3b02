package dev.fermata.internal.schedule.cron;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The local times that a cron expression matches. It reads the Unix, Spring and Quartz dialects, and refuses what
 * they would read differently.
 *
 * @param years null for every year
 */
record CronPattern(
        NavigableSet<Integer> seconds,
        NavigableSet<Integer> minutes,
        NavigableSet<Integer> hours,
        Predicate<LocalDate> days,
        Set<Integer> months,
        @Nullable NavigableSet<Integer> years) {
    /** A date falls on the same weekday again within 40 years, even a 29 February around the year 2100. */
    private static final int YEARS_SEARCHED = 40;

    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");
    private static final Splitter FIELDS =
            Splitter.on(CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'))).omitEmptyStrings();

    static CronPattern parse(String expression) {
        String lowerCase = String.join(" ", FIELDS.split(expression)).toLowerCase(Locale.ROOT);
        List<String> fields = new ArrayList<>(
                FIELDS.splitToList(NICKNAMES.getOrDefault(lowerCase, lowerCase).toUpperCase(Locale.ROOT)));
        int count = fields.size();
        if (count < 5 || count > 7) {
            throw new InvalidInputException(
                    lowerCase.startsWith("@")
                            ? text("cron.nickname", Text.suggestion(lowerCase, NICKNAMES.keySet()))
                            : text("cron.fieldCount", count));
        } else if (count == 5) {
            fields.add(0, "0");
        }
        return new CronPattern(
                CronField.SECOND.values(fields.get(0)),
                CronField.MINUTE.values(fields.get(1)),
                CronField.HOUR.values(fields.get(2)),
                days(fields.get(3), fields.get(5), count),
                CronField.MONTH.values(fields.get(4)),
                count < 7 || fields.get(6).equals("*") ? null : CronField.YEAR.values(fields.get(6)));
    }

    boolean hasEveryHour() {
        return hours.size() == CronField.HOUR.period();
    }

    /** The first match after the whole second of this time. */
    Optional<LocalDateTime> after(LocalDateTime time) {
        LocalDateTime from = time.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        int lastYear = years == null ? from.getYear() + YEARS_SEARCHED : years.last();
        LocalDate date = from.toLocalDate();
        while (date.getYear() <= lastYear) {
            if (!months.contains(date.getMonthValue()) || (years != null && !years.contains(date.getYear()))) {
                date = date.withDayOfMonth(1).plusMonths(1);
                continue;
            }
            Optional<LocalTime> match = days.test(date)
                    ? firstFrom(date.equals(from.toLocalDate()) ? from.toLocalTime() : LocalTime.MIDNIGHT)
                    : Optional.empty();
            if (match.isPresent()) {
                return match.map(date::atTime);
            }
            date = date.plusDays(1);
        }
        return Optional.empty();
    }

    private Optional<LocalTime> firstFrom(LocalTime from) {
        for (int hour : hours.tailSet(from.getHour(), true)) {
            for (int minute : minutes.tailSet(hour == from.getHour() ? from.getMinute() : 0, true)) {
                Integer second =
                        seconds.ceiling(hour == from.getHour() && minute == from.getMinute() ? from.getSecond() : 0);
                if (second != null) {
                    return Optional.of(LocalTime.of(hour, minute, second));
                }
            }
        }
        return Optional.empty();
    }

    /** In Unix a day that matches either field counts, unless one begins with a star. In Spring it must match both. */
    private static Predicate<LocalDate> days(String ofMonth, String ofWeek, int fields) {
        Predicate<LocalDate> byMonth = CronDays.ofMonth(ofMonth);
        Predicate<LocalDate> byWeek = fields == 6
                ? CronDays.ofWeekInSpringOrQuartz(ofWeek)
                : CronDays.ofWeek(ofWeek, fields == 5 ? CronField.UNIX_WEEKDAY : CronField.QUARTZ_WEEKDAY);
        boolean either = fields == 5
                && Stream.of(ofMonth, ofWeek).noneMatch(field -> field.startsWith("*") || field.startsWith("?"));
        return either ? byMonth.or(byWeek) : byMonth.and(byWeek);
    }
}
