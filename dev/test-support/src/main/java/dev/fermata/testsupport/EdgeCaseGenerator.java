package dev.fermata.testsupport;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Seeded input of the kinds that programs get wrong. For a wider search, set the system properties {@code fermata.seed}
 * and {@code fermata.effort}, which multiplies the number of cases.
 */
public final class EdgeCaseGenerator {
    private static final List<String> PIECES = List.of(
            "a", "Z", "7", " ", "\t", "\n", "\r\n", "\0", "\u001b", "\u007f", "\u0085", "\u00a0", "\u2028", "\u202e",
            "\ufeff", "\uffff", "\ud800", "\udc00", "🎼", "ü", "İ", "ß", "e\u0301", "٣", "\"", "'", "\\", "/", "..",
            "%", "%s", "_", "*", "?", "&", "=", "+", "#", ";", ",", ".", ":", "-", "{", "}", "[", "]", "{0}", "$1",
            "<b>", "|", "~", "!", "@");
    private static final List<String> NUMBERS = words("""
            0 -0 1 -1 2 100 101 1000 1001 1.0 1.50 0.1 1e2 1E+400 1e-400 1e9999 1e99999 2147483647 2147483648
            -2147483649 9223372036854775807 9223372036854775808 123456789012345678901234567890""");
    private static final List<String> DURATIONS = words("""
            1ms 0.5ms 0s -1s 90s 1h_30m 7d 8d 36525d 36526d 999999999999w PT0.0000001S PT1H P1W P1M -PT1H PT-1H
            P106751991167300D PT9223372036854775807S PT-9223372036854775808S 1_working_day 0_working_hours
            26000_working_days 2147483647_working_days 99999999999999999999_working_minutes""");
    private static final List<String> TIMES = words("""
            1969-12-31T23:59:59Z 1970-01-01T00:00:00Z 0000-01-01T00:00:00Z 2020-01-01T00:00:00Z 2040-02-30T00:00:00Z
            2040-03-25T02:30:00+01:00 2040-01-01T00:00:00.123456789Z 2040-12-31T23:59:60Z 9999-12-31T23:59:59.999999999Z
            9999-12-31T23:59:59-18:00 +10000-01-01T00:00:00Z +999999999-12-31T23:59:59-18:00 -999999999-01-01T00:00:00Z
            2040-03-25T02:30 0001-01-01T00:00 9999-12-31T23:59 +999999999-12-31T23:59 2040-12-24 9999-12-31
            +999999999-12-31 -999999999-01-01 00:00 23:59 24:00""");
    private static final List<String> ZONES =
            words("UTC Europe/Berlin pacific/apia Australia/Lord_Howe +18:00 -18:00 +19:00 UTC+00:00:01 Z EST");
    private static final List<String> CRON_FIELDS = words("""
            * * * * * ? ? 0 0 1 1 2 5 7 12 29 31 59 60 */5 */0 0/1 1-5 5-1 1,2,3 1-5/2 */999 L LW 15W L-3 L-31 5L 6#5
            1#0 MON fri-mon FEB dec-jan 1970 2099 2200 99999999999 -1 1- ,""");

    private final Random random;

    /** Each name has a sequence of its own. */
    public EdgeCaseGenerator(String name) {
        this.random = new Random(Long.getLong("fermata.seed", 1) * 1_000_003 + name.hashCode());
    }

    public static int cases(int usually) {
        return usually * Integer.getInteger("fermata.effort", 1);
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public boolean oneIn(int chances) {
        return below(chances) == 0;
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Short text of characters that often break programs, or now and then a long run of one. */
    public String text() {
        return oneIn(12)
                ? oneOf(PIECES).repeat(oneOf(List.of(100, 255, 256, 1_000)))
                : IntStream.range(0, below(5)).mapToObj(i -> oneOf(PIECES)).collect(Collectors.joining());
    }

    public String number() {
        return oneOf(NUMBERS);
    }

    public String duration() {
        return oneOf(DURATIONS).replace('_', ' ');
    }

    /** An instant, a local time, a date or a time of day. */
    public String time() {
        return oneOf(TIMES);
    }

    public String zone() {
        return oneOf(ZONES);
    }

    public String cron() {
        return IntStream.range(0, oneOf(List.of(5, 5, 6, 6, 7)))
                .mapToObj(i -> oneIn(2) ? oneOf(CRON_FIELDS) : i == 5 ? "?" : "*")
                .collect(Collectors.joining(" "));
    }

    /** A value for the place of this one: of its kind but at an edge, the same but damaged, or anything. */
    public String insteadOf(String usual) {
        if (oneIn(4)) {
            return damage(usual);
        } else if (oneIn(4)) {
            return oneOf(List.of(text(), number(), duration(), time()));
        } else if (usual.matches("\\d{4}-\\d\\d-.*|\\d\\d:\\d\\d")) {
            return time();
        } else if (usual.matches("P[T\\d].*|\\d+ ?(ms|[smhdw]|working .*)")) {
            return duration();
        } else if (usual.matches("-?\\d+")) {
            return number();
        } else if (usual.matches("UTC|Europe/.*")) {
            return zone();
        }
        return usual.contains("* ") ? cron() : text();
    }

    /** The text with a part cut out, repeated or replaced. */
    public String damage(String text) {
        int from = below(text.length() + 1);
        int to = oneIn(5) ? text.length() : Math.min(text.length(), from + below(4));
        String middle =
                oneOf(List.of("", oneOf(PIECES), text.substring(from, to).repeat(2)));
        return text.substring(0, from) + middle + text.substring(to);
    }

    /** Any JSON value, without white space. */
    public String json() {
        return json(3);
    }

    /** As a JSON string, in ASCII. */
    public static String quoted(String text) {
        return text.chars()
                .mapToObj(c ->
                        c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private String json(int depth) {
        return switch (below(depth == 0 ? 3 : 5)) {
            case 0 -> quoted(text());
            case 1 -> number();
            case 2 -> oneOf(List.of("null", "true", "false"));
            case 3 ->
                IntStream.range(0, below(3)).mapToObj(i -> json(depth - 1)).collect(Collectors.joining(",", "[", "]"));
            default ->
                IntStream.range(0, below(3))
                        .mapToObj(i -> quoted(text().replaceAll("\\p{Cs}", "") + i) + ":" + json(depth - 1))
                        .collect(Collectors.joining(",", "{", "}"));
        };
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+"));
    }
}
