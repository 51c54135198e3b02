package dev.fermata.internal.text;

import static dev.fermata.error.Localizable.text;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.fermata.error.FermataException;
import dev.fermata.error.Localizable;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Makes untrusted text safe to store, to log and to quote in a message. */
public final class Text {
    private static final int QUOTED_CHARACTERS = 120;
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;
    private static final Pattern BIDI_CONTROL = Pattern.compile("[\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");
    private static final Pattern LINE_CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private Text() {}

    /** The text in double quotes, shortened and escaped, so that it cannot forge a log line. */
    public static String quote(@Nullable String text) {
        if (text == null) {
            return "null";
        }
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(truncate(text, QUOTED_CHARACTERS))) + '"';
    }

    /** Truncates the text and replaces what cannot be stored. For text that cannot be refused, such as an error's. */
    public static String truncate(String text, int limit) {
        boolean cut = text.codePointCount(0, text.length()) > limit;
        StringBuilder fitted = new StringBuilder();
        text.codePoints()
                .limit(cut ? limit - 1 : limit)
                .forEach(c -> fitted.appendCodePoint(isStorable(c) ? c : REPLACEMENT_CHARACTER));
        return cut ? fitted + "…" : fitted.toString();
    }

    /** Escapes Unicode bidi controls. */
    public static String escapeBidi(String text) {
        return escape(BIDI_CONTROL, text);
    }

    /** Escapes bidi controls, control characters and line separators, for a terminal. */
    public static String printable(String text) {
        return escape(LINE_CONTROL, escapeBidi(text));
    }

    /** A failure and its root cause in one storable line of bounded length. */
    public static String describe(Throwable failure) {
        Throwable root = failure;
        for (int depth = 0; root.getCause() != null && depth < 20; depth++) {
            root = root.getCause();
        }
        String description = failure instanceof FermataException ? "" + failure.getMessage() : failure.toString();
        boolean saysEnough = failure instanceof FermataException || description.contains(root.toString());
        return truncate(saysEnough ? description : description + " (caused by " + root + ")", Limits.ERROR_CHARACTERS);
    }

    /** The sentence {@code Did you mean "x"?} with a space before it, or nothing if no candidate is near. */
    public static Localizable suggestion(String wrong, Collection<String> candidates) {
        String sought = truncate(wrong, QUOTED_CHARACTERS).toLowerCase(Locale.ROOT);
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        return candidates.stream()
                .sorted()
                .min(comparingInt(candidate -> distance.apply(sought, candidate.toLowerCase(Locale.ROOT))))
                .filter(nearest -> distance.apply(sought, nearest.toLowerCase(Locale.ROOT))
                        <= Math.max(sought.length(), nearest.length()) * 2 / 3)
                .map(nearest -> text("check.didYouMean", quote(nearest)))
                .orElse(Localizable.EMPTY);
    }

    /** The {@link #suggestion} in English, for a message to programmers. */
    public static String didYouMean(String wrong, Collection<String> candidates) {
        return suggestion(wrong, candidates).toString();
    }

    /** Whether a text column can store the code point. */
    public static boolean isStorable(int codePoint) {
        return codePoint != 0 && Character.getType(codePoint) != Character.SURROGATE;
    }

    private static String escape(Pattern characters, String text) {
        return characters
                .matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }
}
