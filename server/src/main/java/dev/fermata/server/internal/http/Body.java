package dev.fermata.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.base.Utf8;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.MalformedJsonException;
import dev.fermata.error.TooLargeException;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Limits;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.Arrays;

/** Reads a request's body. It is always UTF-8, whatever its Content-Type claims. */
public final class Body {
    /** Leaves room for white space and escapes around the largest payload. */
    static final int LIMIT_BYTES = 4 * Limits.JSON_BYTES;

    static final Reply BROKEN = Problem.BAD_REQUEST.reply("The body did not arrive in full.");

    private static final Duration LONGEST_UPLOAD = Duration.ofMinutes(2);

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
        Exchange exchange = Exchange.of(request);
        byte[] start = exchange.arrival().takeStart();
        if (exchange.arrival().isWhole()) {
            return start;
        }
        long declared = request.getContentLengthLong();
        if (declared > LIMIT_BYTES) {
            throw tooLarge();
        }
        int most = declared < 0 ? LIMIT_BYTES : (int) declared;
        exchange.beginUpload(most);
        try {
            byte[] body = readRest(Arrays.copyOf(start, most), start.length, request.getInputStream());
            exchange.endUpload(body.length);
            return body;
        } catch (IOException e) {
            throw new ProblemException(BROKEN);
        }
    }

    private static byte[] readRest(byte[] bytes, int alreadyRead, InputStream rest) throws IOException {
        Stopwatch upload = Stopwatch.createStarted();
        int length = alreadyRead;
        while (length < bytes.length) {
            int count = rest.read(bytes, length, bytes.length - length);
            if (count < 0) {
                return Arrays.copyOf(bytes, length);
            } else if (upload.elapsed().compareTo(LONGEST_UPLOAD) > 0) {
                throw new ProblemException(BROKEN);
            }
            length += count;
        }
        if (rest.read() >= 0) {
            throw tooLarge();
        }
        return bytes;
    }

    private static String decode(byte[] bytes) {
        if (Utf8.isWellFormed(bytes)) {
            return new String(bytes, UTF_8);
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        UTF_8.newDecoder().decode(buffer, CharBuffer.allocate(bytes.length), true);
        throw new MalformedJsonException("The body is not UTF-8 at byte " + (buffer.position() + 1)
                + ". Send it in that encoding, uncompressed.");
    }

    private static TooLargeException tooLarge() {
        return new TooLargeException(
                "The body has more than " + LIMIT_BYTES + " bytes (4 MiB). Keep large data elsewhere and refer to it.");
    }
}
