package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;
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

    private static final Duration UPLOAD_TIMEOUT = Duration.ofMinutes(2);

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
            throw new InvalidInputException(text("http.body.notAnObject"));
        }
        return json;
    }

    private static byte[] readBytes(HttpServletRequest request) {
        Exchange exchange = Exchange.of(request);
        byte[] buffered = exchange.bodyReceiver().takeBuffered();
        if (exchange.bodyReceiver().isComplete()) {
            return buffered;
        }
        long declared = request.getContentLengthLong();
        if (declared > LIMIT_BYTES) {
            throw tooLarge();
        }
        int capacity = declared < 0 ? LIMIT_BYTES : (int) declared;
        exchange.beginUpload(capacity);
        try {
            byte[] body = readRest(Arrays.copyOf(buffered, capacity), buffered.length, request.getInputStream());
            exchange.endUpload(body.length);
            return body;
        } catch (IOException e) {
            throw incomplete();
        }
    }

    private static byte[] readRest(byte[] bytes, int alreadyRead, InputStream rest) throws IOException {
        Stopwatch upload = Stopwatch.createStarted();
        int length = alreadyRead;
        while (length < bytes.length) {
            int count = rest.read(bytes, length, bytes.length - length);
            if (count < 0) {
                return Arrays.copyOf(bytes, length);
            } else if (upload.elapsed().compareTo(UPLOAD_TIMEOUT) > 0) {
                throw incomplete();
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
        throw new MalformedJsonException(text("http.body.notUtf8", buffer.position() + 1));
    }

    static ProblemException incomplete() {
        return new ProblemException(Problem.BAD_REQUEST, text("http.body.incomplete"));
    }

    private static TooLargeException tooLarge() {
        return new TooLargeException(text("http.body.tooLarge", LIMIT_BYTES));
    }
}
