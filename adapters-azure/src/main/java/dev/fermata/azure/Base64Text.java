package dev.fermata.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.MessageRefusedException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;

/** Text to base64 and back, without ever replacing a character. */
final class Base64Text {
    private Base64Text() {}

    static String encode(String queue, String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new MessageRefusedException(queue + " takes no message with half a surrogate pair. Escape it.");
        }
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    static Decoded decode(String base64) {
        try {
            // The MIME decoder takes line breaks too, but also skips braces and quotes, and so "decodes" raw JSON.
            byte[] bytes = Base64.getDecoder().decode(CharMatcher.whitespace().removeFrom(base64));
            return Decoded.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (IllegalArgumentException e) {
            return Decoded.refused("The queue's encoding is BASE64, but the message is not base64. If its sender"
                    + " writes plain text, set the encoding to RAW and replay it.");
        } catch (CharacterCodingException e) {
            return Decoded.refused("The queue's encoding is BASE64, but the decoded message is not text in UTF-8.");
        }
    }
}
