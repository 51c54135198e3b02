package dev.fermata.postgres.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** Any Java string as bytes and back. It is UTF-8, unless half a surrogate pair would be lost that way. */
public final class ExactText {
    /** No UTF-8 holds this byte. What follows it is the string's chars as they are. */
    private static final byte RAW_CHARS = (byte) 0xFF;

    private ExactText() {}

    public static byte[] encode(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        if (new String(utf8, UTF_8).equals(text)) {
            return utf8;
        }
        ByteBuffer raw =
                ByteBuffer.allocate(1 + Character.BYTES * text.length()).put(RAW_CHARS);
        raw.asCharBuffer().put(text);
        return raw.array();
    }

    public static String decode(byte[] bytes) {
        return bytes.length > 0 && bytes[0] == RAW_CHARS
                ? ByteBuffer.wrap(bytes, 1, bytes.length - 1).asCharBuffer().toString()
                : new String(bytes, UTF_8);
    }
}
