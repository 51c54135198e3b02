package dev.fermata.internal.text;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.Utf8;
import dev.fermata.error.InvalidInputException;
import dev.fermata.queue.adapter.MessageRefusedException;
import java.time.Duration;

/** The rules that SQS and Azure have in common. */
public final class MessageChecks {
    private MessageChecks() {}

    /** Both services began as XML protocols, and still take only the characters of XML 1.0. */
    public static void xmlCharacters(String queue, String text) {
        text.codePoints().filter(c -> !isXml(c)).findFirst().ifPresent(c -> {
            throw new MessageRefusedException(String.format(
                    "%s takes no message with the character U+%04X. Escape it, or encode the message.", queue, c));
        });
    }

    /** The text must not hold half a surrogate pair. */
    public static void size(String queue, String text, int maxBytes) {
        int bytes = Utf8.encodedLength(text);
        if (bytes > maxBytes) {
            throw new MessageRefusedException(queue + " takes messages of up to " + maxBytes
                    + " bytes, and this one has " + bytes + " as sent. Keep large data elsewhere and refer to it.");
        }
    }

    /** Both count time in seconds, and their SDKs would drop a fraction silently. */
    public static int wholeSeconds(String what, Duration duration, int max) {
        if (duration.getNano() != 0 || duration.getSeconds() < 1 || duration.getSeconds() > max) {
            throw new InvalidInputException(text("check.wholeSeconds", what, max, duration));
        }
        return (int) duration.getSeconds();
    }

    private static boolean isXml(int c) {
        return c == '\t'
                || c == '\n'
                || c == '\r'
                || (c >= 0x20 && c <= 0xD7FF)
                || (c >= 0xE000 && c <= 0xFFFD)
                || c >= 0x10000;
    }
}
