package dev.fermata.internal.text;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations and instants in the spellings that people use. */
public final class Times {
    private static final Pattern SHORT_PART = Pattern.compile("\\G\\s*(\\d{1,12}(?:\\.\\d{1,9})?)\\s*(MS|[WDHMS])");
    private static final Pattern ISO_WEEKS = Pattern.compile("P\\d{1,12}W");
    private static final Map<String, Long> MILLIS_IN =
            Map.of("MS", 1L, "S", 1_000L, "M", 60_000L, "H", 3_600_000L, "D", 86_400_000L, "W", 604_800_000L);

    /** A capital M that has no hours before it and no seconds after it, or any M before days or weeks. */
    private static final Pattern MONTHS =
            Pattern.compile("^[^hH]*?(?<![\\d.])([\\d.]+)\\s*(?:M(?![sS]|[\\s\\d.]+[sS])|[mM](?=[\\s\\d.]+[dDwW]))");

    private static final int LONGEST_TEXT = 64;

    private Times() {}

    /**
     * Reads ISO 8601 ({@code PT2H}, {@code P1W}) or the short form ({@code 90s}, {@code 1h 30m}), in any letter case.
     * Refuses an M that may mean months.
     */
    public static Duration duration(String text) {
        String upper = text.strip().toUpperCase(Locale.ROOT);
        try {
            if (upper.isEmpty() || upper.length() > LONGEST_TEXT) {
                throw notADuration(text);
            } else if (ISO_WEEKS.matcher(upper).matches()) {
                return shortForm(upper.substring(1), text);
            } else if (upper.contains("P")) {
                return Duration.parse(upper);
            }
            return upper.startsWith("-") ? shortForm(upper.substring(1), text).negated() : shortForm(upper, text);
        } catch (DateTimeParseException | ArithmeticException e) {
            throw notADuration(text);
        }
    }

    /** Reads RFC 3339 with any offset, in any case, and with a space for the T. A time with no offset is ambiguous. */
    public static Instant instant(String text) {
        String iso = text.strip()
                .toUpperCase(Locale.ROOT)
                .replaceFirst("^(.{10}) ", "$1T")
                .replaceFirst(" ?([+-]\\d\\d):?(\\d\\d)$", "$1:$2");
        try {
            return OffsetDateTime.parse(iso).toInstant();
        } catch (DateTimeParseException e) {
            throw new InvalidInputException(text("check.instant", Text.quote(text)));
        }
    }

    /** Reads a zone's name in any letter case, or an offset. */
    public static ZoneId zone(String given) {
        String name = Checks.key("zone", given).strip();
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            Set<String> all = ZoneId.getAvailableZoneIds();
            return all.stream()
                    .filter(name::equalsIgnoreCase)
                    .findAny()
                    .map(ZoneId::of)
                    .orElseThrow(
                            () -> new InvalidInputException(text("check.zone", Text.quote(name), zoneHint(name, all))));
        }
    }

    /** Short names that are spelt alike, such as PST and CET, lie hours apart, so none is suggested for another. */
    private static Localizable zoneHint(String name, Set<String> all) {
        if (name.contains("/")) {
            return Text.suggestion(name, all);
        }
        String city = name.replace(' ', '_');
        return all.stream()
                .filter(zone -> zone.substring(zone.lastIndexOf('/') + 1).equalsIgnoreCase(city))
                .min(String::compareTo)
                .map(zone -> text("check.didYouMean", Text.quote(zone)))
                .orElse(text("check.zoneExample"));
    }

    private static Duration shortForm(String upper, String original) {
        BigDecimal millis = BigDecimal.ZERO;
        int end = 0;
        for (Matcher part = SHORT_PART.matcher(upper); part.find(); end = part.end()) {
            long unit = requireNonNull(MILLIS_IN.get(part.group(2)));
            millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
        }
        if (end == 0 || end < upper.length()) {
            throw notADuration(original);
        }
        Matcher months = MONTHS.matcher(original);
        if (months.find()) {
            BigDecimal count = new BigDecimal(months.group(1));
            throw new InvalidInputException(
                    text("check.minutesOrMonths", Text.quote(original), count, count.multiply(BigDecimal.valueOf(30))));
        }
        return Duration.ofMillis(millis.longValueExact());
    }

    private static InvalidInputException notADuration(String text) {
        return new InvalidInputException(text("check.duration", Text.quote(text)));
    }
}
