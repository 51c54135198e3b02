package dev.fermata.server.internal.web.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import dev.fermata.internal.text.Text;
import java.util.regex.Pattern;

/**
 * A browser normalises a text's line breaks and replaces characters that HTML cannot hold. Neither must count as an
 * edit.
 */
final class BrowserText {
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    private BrowserText() {}

    /** What a browser posts for a control that held this text and was not edited. */
    static String asPostedBack(String text) {
        return text.codePoints()
                .map(point -> Text.isStorable(point) ? point : 0xFFFD)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString()
                .replaceAll("\r\n?", "\n");
    }

    /** The value as JSON that a browser posts back unchanged. */
    static String ofJson(JsonNode value) {
        return LONE_SURROGATE
                .matcher(value.toPrettyString().replace("\r\n", "\n"))
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    /**
     * Applies the user's edit to the original. The text before the first change and after the last stays as it was.
     * Lines in between get the line break of the original's first line.
     */
    static String edited(String original, String posted) {
        String shown = asPostedBack(original);
        int before = Strings.commonPrefix(shown, posted).length();
        int after = Strings.commonSuffix(shown.substring(before), posted.substring(before))
                .length();
        return original.substring(0, offsetIn(original, before))
                + posted.substring(before, posted.length() - after).replace("\n", firstLineEnd(original))
                + original.substring(offsetIn(original, shown.length() - after));
    }

    /** Maps an offset in the browser's text to the original. Only CRLF differs in length. */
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
