package dev.fermata.internal.schedule.cron;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.fermata.error.InvalidInputException;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The dates that the two day fields of a cron expression match. */
final class CronDays {
    private static final Pattern DAY = Pattern.compile("(?:L(?:-(\\d{1,2}))?|(\\d+)(?=W))(W)?");
    private static final Pattern WEEKDAY = Pattern.compile("(\\w+)(?:L|#([1-5]))");
    private static final int MAX_OFFSET = 30;

    /**
     * A day of the week.
     *
     * @param day from 0 for Sunday
     * @param which {@code L} for the month's last, {@code #3} for its third, or empty for each
     */
    private record Weekday(int day, String which) {
        boolean matches(LocalDate date) {
            return date.getDayOfWeek().getValue() % 7 == day
                    && (which.isEmpty()
                            || (which.equals("L")
                                    ? date.getDayOfMonth() + 7 > date.lengthOfMonth()
                                    : which.equals("#" + (date.getDayOfMonth() + 6) / 7)));
        }

        @Override
        public String toString() {
            return CronField.WEEKDAYS.get(day) + which;
        }
    }

    private CronDays() {}

    static Predicate<LocalDate> ofMonth(String list) {
        return Splitter.on(',')
                .splitToStream(list)
                .map(CronDays::day)
                .reduce(Predicate::or)
                .orElseThrow();
    }

    static Predicate<LocalDate> ofWeek(String list, CronField numbering) {
        return anyOf(weekdays(list, numbering));
    }

    /** Six fields are the form of both Spring and Quartz, which number the weekdays differently. */
    static Predicate<LocalDate> ofWeekInSpringOrQuartz(String list) {
        Set<Weekday> spring = weekdays(list, CronField.SPRING_WEEKDAY);
        Set<Weekday> quartz;
        try {
            quartz = weekdays(list, CronField.QUARTZ_WEEKDAY);
        } catch (InvalidInputException onlySpringHasZero) {
            quartz = spring;
        }
        if (!spring.equals(quartz)) {
            throw new InvalidInputException(text(
                    "cron.ambiguousWeekdays",
                    Joiner.on(',').join(spring),
                    Joiner.on(',').join(quartz)));
        }
        return anyOf(spring);
    }

    private static Predicate<LocalDate> day(String part) {
        Matcher special = DAY.matcher(part);
        if (!special.matches()) {
            Set<Integer> days = CronField.DAY.values(part);
            return date -> days.contains(date.getDayOfMonth());
        }
        int fixed = special.group(2) == null ? 0 : CronField.DAY.value(special.group(2));
        int offset = special.group(1) == null ? 0 : Integer.parseInt(special.group(1));
        if (offset > MAX_OFFSET) {
            throw new InvalidInputException(text("cron.offset", MAX_OFFSET, offset));
        }
        boolean nearestWeekday = special.group(3) != null;
        return date -> {
            int day = fixed > 0 ? fixed : date.lengthOfMonth() - offset;
            return day >= 1
                    && day <= date.lengthOfMonth()
                    && date.getDayOfMonth() == (nearestWeekday ? nearestWeekday(date.withDayOfMonth(day)) : day);
        };
    }

    /** The day of the nearest Monday to Friday in the same month. */
    private static int nearestWeekday(LocalDate date) {
        int day = date.getDayOfMonth();
        return switch (date.getDayOfWeek()) {
            case SATURDAY -> day == 1 ? 3 : day - 1;
            case SUNDAY -> day == date.lengthOfMonth() ? day - 2 : day + 1;
            default -> day;
        };
    }

    private static Set<Weekday> weekdays(String list, CronField numbering) {
        Set<Weekday> days = new LinkedHashSet<>();
        for (String part : Splitter.on(',').split(list)) {
            Matcher special = WEEKDAY.matcher(part);
            if (special.matches()) {
                days.add(new Weekday(
                        (numbering.value(special.group(1)) - numbering.min()) % 7, part.substring(special.end(1))));
            } else {
                // In Quartz, L alone is the last day of the week.
                numbering
                        .values(part.equals("L") ? "SAT" : part)
                        .forEach(value -> days.add(new Weekday(value - numbering.min(), "")));
            }
        }
        return days;
    }

    private static Predicate<LocalDate> anyOf(Set<Weekday> days) {
        return date -> days.stream().anyMatch(day -> day.matches(date));
    }
}
