package dev.fermata.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.math.BigInteger;

/**
 * Buffers values without changing their numbers. Jackson's own copy turns -0 into 0, which would change a {@code Json}
 * field.
 */
final class Buffers {
    private static final String MINUS_ZERO = "-0";

    private static final class MinusZero extends BigInteger {
        private static final long serialVersionUID = 1L;

        MinusZero() {
            super("0");
        }

        @Override
        public String toString() {
            return MINUS_ZERO;
        }
    }

    private Buffers() {}

    static TokenBuffer ofValue(JsonParser parser, DeserializationContext context) throws IOException {
        TokenBuffer buffer = context.bufferForInputBuffering(parser);
        copyValue(parser, buffer);
        return buffer;
    }

    static void copyValue(JsonParser parser, TokenBuffer buffer) throws IOException {
        int depth = 0;
        do {
            JsonToken token = parser.currentToken();
            if (isMinusZero(parser)) {
                buffer.writeNumber(new MinusZero());
            } else {
                buffer.copyCurrentEvent(parser);
            }
            depth += JsonText.nesting(token);
        } while (depth > 0 && parser.nextToken() != null);
    }

    static boolean isMinusZero(JsonParser parser) throws IOException {
        return parser.hasToken(JsonToken.VALUE_NUMBER_INT) && parser.getText().equals(MINUS_ZERO);
    }
}
