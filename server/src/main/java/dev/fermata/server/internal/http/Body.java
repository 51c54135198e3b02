package dev.fermata.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.MalformedJsonException;
import dev.fermata.error.TooLargeException;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Limits;
import io.javalin.http.Header;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads a request's body. It is always UTF-8, whatever its Content-Type claims. */
public final class Body {
    /** Leaves room for white space and escapes around the largest payload. */
    private static final int LIMIT_BYTES = 4 * Limits.JSON_BYTES;

    private Body() {}

    public static String readText(HttpServletRequest request) {
        return decode(readBytes(request));
    }

    static String readObject(HttpServletRequest request) {
        String text = readText(request);
        if (text.chars().allMatch(c -> Character.isWhitespace(c) || c == '\uFEFF')) {
            return "{}";
        }
        String json = JsonText.compact(text);
        if (!json.startsWith("{")) {
            throw new InvalidInputException("The body must be a JSON object.");
        }
        return json;
    }

    private static byte[] readBytes(HttpServletRequest request) {
        boolean clientAsksFirst = request.getHeader(Header.EXPECT) != null;
        if (clientAsksFirst && request.getContentLengthLong() > LIMIT_BYTES) {
            throw tooLarge();
        }
        try {
            InputStream body = request.getInputStream();
            byte[] bytes = body.readNBytes(LIMIT_BYTES + 1);
            if (bytes.length > LIMIT_BYTES) {
                // Many clients miss a reply that comes while they still send, so a moderate excess is heard out.
                ByteStreams.limit(body, LIMIT_BYTES).transferTo(OutputStream.nullOutputStream());
                throw tooLarge();
            }
            return bytes;
        } catch (IOException e) {
            throw new Refusal(Problem.BAD_REQUEST.reply("The body did not arrive in full."));
        }
    }

    private static String decode(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        try {
            return UTF_8.newDecoder().decode(buffer).toString();
        } catch (CharacterCodingException e) {
            throw new MalformedJsonException("The body is not UTF-8 at byte " + (buffer.position() + 1)
                    + ". Send it in that encoding, uncompressed.");
        }
    }

    private static TooLargeException tooLarge() {
        return new TooLargeException(
                "The body has more than " + LIMIT_BYTES + " bytes (4 MiB). Keep large data elsewhere and refer to it.");
    }
}
