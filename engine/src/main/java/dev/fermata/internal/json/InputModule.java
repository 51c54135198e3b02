package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.common.primitives.Primitives;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Times;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Function;

/** Reads external input: lenient about spelling, and strict about anything that would change a value. */
final class InputModule extends SimpleModule {
    private static final long serialVersionUID = 1L;

    private static final Set<Class<?>> BINARY_FRACTIONS = Set.of(double.class, Double.class, float.class, Float.class);

    InputModule() {
        addDeserializer(Duration.class, fromText(Duration.class, Times::duration));
        addDeserializer(Instant.class, fromText(Instant.class, Times::instant));
        setDeserializerModifier(new BeanDeserializerModifier() {
            private static final long serialVersionUID = 1L;

            @Override
            public JsonDeserializer<?> modifyDeserializer(
                    DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> standard) {
                if (BindingErrors.WHOLE_NUMBERS.contains(Primitives.wrap(bean.getBeanClass()))) {
                    return new WholeNumberReader(standard);
                }
                return BINARY_FRACTIONS.contains(bean.getBeanClass()) ? new ExactFloatReader(standard) : standard;
            }

            @Override
            public JsonDeserializer<?> modifyEnumDeserializer(
                    DeserializationConfig config, JavaType type, BeanDescription bean, JsonDeserializer<?> standard) {
                return new LenientEnumReader(standard);
            }
        });
    }

    private static <T> JsonDeserializer<T> fromText(Class<T> type, Function<String, T> parse) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                return parser.hasToken(JsonToken.VALUE_STRING)
                        ? parse.apply(parser.getText())
                        : type.cast(context.handleUnexpectedToken(type, parser));
            }
        };
    }

    /** Refuses a number that a double or a float would round. */
    private static final class ExactFloatReader extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        ExactFloatReader(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new ExactFloatReader(standard);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (!parser.currentToken().isNumeric()) {
                return context.handleUnexpectedToken(handledType(), parser);
            }
            String given = parser.getText();
            Number value = (Number) super.deserialize(parser, context);
            if (!Double.isFinite(value.doubleValue())
                    || new BigDecimal(value.toString()).compareTo(new BigDecimal(given)) != 0) {
                throw new InvalidInputException(text("json.rounded", Text.quote(given), value));
            }
            return value;
        }
    }

    /** Accepts 12.0 and 1e2 for an integer, as languages with one type of number write them. */
    private static final class WholeNumberReader extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        WholeNumberReader(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new WholeNumberReader(standard);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (!parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)
                    || parser.getDecimalValue().stripTrailingZeros().scale() > 0) {
                return super.deserialize(parser, context);
            }
            try (JsonParser digits = context.getNodeFactory()
                    .numberNode(parser.getDecimalValue().toBigInteger())
                    .traverse()) {
                digits.nextToken();
                return super.deserialize(digits, context);
            }
        }
    }

    /** Accepts AutoApprove and auto_approve for AUTO_APPROVE, when no constant has exactly that name. */
    private static final class LenientEnumReader extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        LenientEnumReader(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new LenientEnumReader(standard);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            String word = parser.getText();
            try {
                return super.deserialize(parser, context);
            } catch (JsonMappingException notExact) {
                return Arrays.stream(handledType().getEnumConstants())
                        .filter(constant -> EnumNames.matches(word, (Enum<?>) constant))
                        .findFirst()
                        .orElseThrow(() -> notExact);
            }
        }
    }
}
