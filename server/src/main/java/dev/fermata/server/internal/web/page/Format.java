package dev.fermata.server.internal.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Formats values that need no translation. */
public final class Format {
    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final Pattern WORD_BREAK = Pattern.compile("[_.-]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private static final Pattern ACRONYM = Pattern.compile("\\b(bic|iban|id|sku|url|vat)\\b");

    private Format() {}

    /** Shown until the page's script has put the time into the reader's zone. */
    public static String utc(Instant time) {
        return UTC.format(time);
    }

    /** A label for a field that a user has named: "Cost centre" for {@code costCentre} or {@code COST_CENTRE}. */
    public static String label(String name) {
        String words = WORD_BREAK.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
        words = ACRONYM.matcher(words).replaceAll(acronym -> acronym.group().toUpperCase(Locale.ROOT));
        return words.isEmpty() ? name : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    public static String inUrl(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
