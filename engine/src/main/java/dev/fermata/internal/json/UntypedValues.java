package dev.fermata.internal.json;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.WritableTypeId;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeIdResolver;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.jsontype.impl.StdTypeResolverBuilder;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdScalarSerializer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.google.common.collect.Maps;
import dev.fermata.json.Json;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values whose declared type, such as {@code Object}, does not say what they are. One that plain JSON would bring back
 * as something else is stored as {@code {"@type":"Long","value":5}}. The names are those of a fixed list.
 */
final class UntypedValues {
    static final String VALUE = "value";

    private static final List<Class<?>> UNTYPED =
            List.of(Object.class, Number.class, Serializable.class, Comparable.class);

    // spotless:off
    private static final Map<String, Class<?>> TYPES = Maps.uniqueIndex(List.<Class<?>>of(
            Long.class, Short.class, Byte.class, Double.class, Float.class, BigInteger.class, BigDecimal.class,
            Character.class, UUID.class, URI.class, Currency.class, Locale.class, Date.class, byte[].class, Set.class,
            Instant.class, LocalDate.class, LocalTime.class, LocalDateTime.class, OffsetTime.class, OffsetDateTime.class,
            ZonedDateTime.class, ZoneId.class, Duration.class, Period.class, Year.class, YearMonth.class, MonthDay.class,
            Month.class, DayOfWeek.class, Json.class, JsonNode.class), Class::getSimpleName);
    // spotless:on

    private UntypedValues() {}

    static JsonMapper.Builder addTo(JsonMapper.Builder mapper) {
        SimpleModule module = new SimpleModule().addSerializer(new DoubleWriter());
        UNTYPED.forEach(type -> addReader(module, type));
        return mapper.addModule(module).setDefaultTyping(new Typing());
    }

    static boolean isUntyped(Class<?> declared) {
        return UNTYPED.contains(declared);
    }

    private static <T> void addReader(SimpleModule module, Class<T> type) {
        module.addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public @Nullable T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                Object value = read(parser, context);
                if (value != null && !type.isInstance(value)) {
                    throw new TypeMismatchException("must be a " + type.getSimpleName() + ".");
                }
                return type.cast(value);
            }

            @Override
            public boolean isCachable() {
                return true;
            }
        });
    }

    private static @Nullable Object read(JsonParser parser, DeserializationContext context) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT, FIELD_NAME, END_OBJECT -> readObject(parser, context);
            case START_ARRAY -> {
                List<@Nullable Object> list = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    list.add(read(parser, context));
                }
                yield list;
            }
            case VALUE_NUMBER_INT -> Buffers.isMinusZero(parser) ? Integer.valueOf(0) : parser.getNumberValue();
            case VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }

    private static Object readObject(JsonParser parser, DeserializationContext context) throws IOException {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        if (parser.isExpectedStartObjectToken()) {
            parser.nextToken();
        }
        while (parser.hasToken(JsonToken.FIELD_NAME)) {
            String name = parser.currentName();
            parser.nextToken();
            Class<?> type = map.size() == 1 && name.equals(VALUE) ? TYPES.get(map.get(SealedTypes.TAG)) : null;
            if (type == null) {
                map.put(name, read(parser, context));
                parser.nextToken();
                continue;
            }
            TokenBuffer value = Buffers.ofValue(parser, context);
            try (JsonParser again = value.asParserOnFirstToken()) {
                if (parser.nextToken() == JsonToken.END_OBJECT && !again.hasToken(JsonToken.VALUE_NULL)) {
                    return context.readValue(again, type);
                }
                map.put(name, read(again, context));
            }
        }
        return map;
    }

    /** Null for a value that plain JSON brings back, and for one that no name on the list would. */
    private static @Nullable String nameOf(@Nullable Object value) {
        if (value == null
                || (value instanceof Long number && number != number.intValue())
                || (value instanceof BigDecimal decimal && decimal.scale() != 0)) {
            return null;
        }
        return typeOf(value);
    }

    /** Null for a type that is not on the list. */
    static @Nullable String typeOf(Object value) {
        Class<?> type = Stream.<Class<?>>of(Set.class, ZoneId.class, JsonNode.class)
                .filter(family -> family.isInstance(value))
                .findFirst()
                .orElse(value.getClass());
        return TYPES.get(type.getSimpleName()) == type ? type.getSimpleName() : null;
    }

    private static final class Typing extends StdTypeResolverBuilder {
        @Override
        public StdTypeResolverBuilder withDefaultImpl(Class<?> type) {
            return this;
        }

        @Override
        public @Nullable TypeSerializer buildTypeSerializer(
                SerializationConfig config, JavaType declared, Collection<NamedType> subtypes) {
            return isUntyped(declared.getRawClass()) ? new Wrapper() : null;
        }

        @Override
        public @Nullable TypeDeserializer buildTypeDeserializer(
                DeserializationConfig config, JavaType declared, Collection<NamedType> subtypes) {
            return null;
        }
    }

    private static final class Wrapper extends TypeSerializer {
        @Override
        public WritableTypeId writeTypePrefix(JsonGenerator generator, WritableTypeId typeId) throws IOException {
            if (generator instanceof SetFinder finder) {
                finder.noteUntyped(typeId.forValue);
            }
            // A digest ignores the type, so that 5 and 5L are the same input.
            String name = generator instanceof SetFinder ? null : nameOf(typeId.forValue);
            typeId.wrapperWritten = name != null;
            if (name != null) {
                generator.writeStartObject();
                generator.writeStringField(SealedTypes.TAG, name);
                generator.writeFieldName(VALUE);
            }
            if (typeId.valueShape == JsonToken.START_OBJECT) {
                generator.writeStartObject(typeId.forValue);
            } else if (typeId.valueShape == JsonToken.START_ARRAY) {
                generator.writeStartArray(typeId.forValue);
            }
            return typeId;
        }

        @Override
        public WritableTypeId writeTypeSuffix(JsonGenerator generator, WritableTypeId typeId) throws IOException {
            if (typeId.valueShape == JsonToken.START_OBJECT) {
                generator.writeEndObject();
            } else if (typeId.valueShape == JsonToken.START_ARRAY) {
                generator.writeEndArray();
            }
            if (typeId.wrapperWritten) {
                generator.writeEndObject();
            }
            return typeId;
        }

        @Override
        public TypeSerializer forProperty(BeanProperty property) {
            return this;
        }

        @Override
        public JsonTypeInfo.As getTypeInclusion() {
            return JsonTypeInfo.As.WRAPPER_OBJECT;
        }

        @Override
        public @Nullable String getPropertyName() {
            return null;
        }

        @Override
        public @Nullable TypeIdResolver getTypeIdResolver() {
            return null;
        }
    }

    /** Jackson's own never names the type, since it expects a fraction to be read as a double. */
    private static final class DoubleWriter extends StdScalarSerializer<Double> {
        private static final long serialVersionUID = 1L;

        DoubleWriter() {
            super(Double.class);
        }

        @Override
        public void serialize(Double value, JsonGenerator generator, SerializerProvider provider) throws IOException {
            generator.writeNumber(value);
        }
    }
}
