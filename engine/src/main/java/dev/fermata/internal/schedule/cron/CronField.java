package dev.fermata.internal.schedule.cron;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The allowed values of one field of a cron expression.
 *
 * @param star the first value of {@code *}
 * @param period how many different values there are, which is where a range wraps around
 * @param names for the values from {@code min} on
 */
record CronField(String label, int min, int max, int star, int period, List<String> names) {
    static final CronField SECOND = of("second", 0, 59);
    static final CronField MINUTE = of("minute", 0, 59);
    static final CronField HOUR = of("hour", 0, 23);
    static final CronField DAY = of("day", 1, 31);
    static final CronField YEAR = of("year", 1970, 2199);
    static final CronField MONTH = new CronField(
            "month",
            1,
            12,
            1,
            12,
            List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"));

    static final List<String> WEEKDAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    static final CronField UNIX_WEEKDAY = new CronField("weekday", 0, 7, 0, 7, WEEKDAYS);
    static final CronField SPRING_WEEKDAY = new CronField("weekday", 0, 7, 1, 7, WEEKDAYS);
    static final CronField QUARTZ_WEEKDAY = new CronField("weekday", 1, 7, 1, 7, WEEKDAYS);

    private static final Pattern RANGE = Pattern.compile("(?:[*?]|(\\w+)(?:-(\\w+))?|(?=/))(?:/(\\d{1,4}))?");

    private static CronField of(String label, int min, int max) {
        return new CronField(label, min, max, min, max - min + 1, List.of());
    }

    /** The values of a list of ranges. */
    NavigableSet<Integer> values(String list) {
        NavigableSet<Integer> values = new TreeSet<>();
        for (String range : Splitter.on(',').split(list)) {
            Matcher parts = RANGE.matcher(range);
            if (!parts.matches()) {
                throw new InvalidInputException(text("cron.range", Text.quote(range), label));
            }
            int first = parts.group(1) == null ? star : value(parts.group(1));
            if (parts.group(2) == null && first == min + period) {
                // Sunday is both 0 and 7, so 7/2 means the same as 0/2.
                first = min;
            }
            int last = parts.group(2) != null
                    ? value(parts.group(2))
                    : parts.group(1) == null || parts.group(3) != null ? max : first;
            int step = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
            if (step < 1 || step > period) {
                throw new InvalidInputException(text("cron.step", label, period, step));
            } else if (last < first && equals(YEAR)) {
                throw new InvalidInputException(text("cron.reversedYears", range));
            }
            for (int value = first; value <= (last < first ? last + period : last); value += step) {
                values.add(min + (value - min) % period);
            }
        }
        return values;
    }

    int value(String word) {
        Integer value = names.contains(word) ? Integer.valueOf(min + names.indexOf(word)) : Ints.tryParse(word);
        if (value == null || value < min || value > max) {
            throw new InvalidInputException(
                    names.isEmpty()
                            ? text("cron.value", label, min, max, Text.quote(word))
                            : text("cron.valueOrName", label, min, max, names.get(1), Text.quote(word)));
        }
        return value;
    }
}
