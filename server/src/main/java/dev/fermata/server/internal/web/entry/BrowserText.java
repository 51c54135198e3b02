package dev.fermata.server.internal.web.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import dev.fermata.internal.text.Text;
import java.util.regex.Pattern;

/** A browser changes a text's line ends, and replaces what HTML cannot hold. Neither must count as an edit. */
final class BrowserText {
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    private BrowserText() {}

    /** What comes back from a control that held this text and was left alone. */
    static String untouched(String text) {
        return text.codePoints()
                .map(point -> Text.isStorable(point) ? point : 0xFFFD)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString()
                .replaceAll("\r\n?", "\n");
    }

    /** A value as JSON that comes back from a browser as it is. */
    static String ofJson(JsonNode value) {
        return LONE_SURROGATE
                .matcher(value.toPrettyString().replace("\r\n", "\n"))
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    /**
     * The original with what was typed into it. All before the first change and after the last stays as it was, and lines
     * in between end as the original's first line does.
     */
    static String edited(String original, String posted) {
        String shown = untouched(original);
        int before = Strings.commonPrefix(shown, posted).length();
        int after = Strings.commonSuffix(shown.substring(before), posted.substring(before))
                .length();
        return original.substring(0, offsetIn(original, before))
                + posted.substring(before, posted.length() - after).replace("\n", firstLineEnd(original))
                + original.substring(offsetIn(original, shown.length() - after));
    }

    /** Only CRLF has another length in the browser. */
    private static int offsetIn(String original, int shownOffset) {
        int offset = 0;
        for (int i = 0; i < shownOffset; i++) {
            offset += original.startsWith("\r\n", offset) ? 2 : 1;
        }
        return offset;
    }

    private static String firstLineEnd(String text) {
        int end = text.indexOf('\n');
        return text.startsWith("\r\n", end - 1) ? "\r\n" : end < 0 && text.contains("\r") ? "\r" : "\n";
    }
}
