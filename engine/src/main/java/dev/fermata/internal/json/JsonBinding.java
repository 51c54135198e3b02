package dev.fermata.internal.json;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;
import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.fermata.error.InvalidInputException;
import org.jspecify.annotations.Nullable;

/**
 * Serializes the engine's own records. Users' Jackson modules never apply here, so every instance can read them.
 * Users' values go through {@link UserJson}.
 */
public final class JsonBinding {
    /** Drops unknown fields, and gives missing ones their defaults. */
    static final JsonMapper STORED =
            base().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES).build();

    /** Refuses unknown fields, since one from a newer release may be a rule that must not be ignored. */
    private static final JsonMapper STRICT_STORED = base().build();

    /** For event data, which users see as it is stored: enums are in camel case, and nulls are left out. */
    private static final JsonMapper EVENTS = STORED.rebuild()
            .enumNamingStrategy(EnumNamingStrategies.LOWER_CAMEL_CASE)
            .defaultPropertyInclusion(JsonInclude.Value.construct(NON_NULL, NON_NULL))
            .build();

    private static final JsonMapper INPUT = strict(base()).build();

    /** For an external format, which may gain fields. */
    private static final JsonMapper OPEN_INPUT = INPUT.rebuild()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private JsonBinding() {}

    /** For external input: a typo or a wrong type must not turn into a default. */
    static JsonMapper.Builder strict(JsonMapper.Builder builder) {
        return builder.enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
                .addModule(new InputModule());
    }

    /** Whether the type is part of Fermata's implementation, or one that is JSON already. */
    static boolean isOwn(Class<?> type) {
        String name = type.getPackageName() + ".";
        return JsonNode.class.isAssignableFrom(type)
                || (name.startsWith("dev.fermata.") && name.contains(".internal."));
    }

    private static JsonMapper.Builder base() {
        return base(new JacksonAnnotationIntrospector());
    }

    static JsonMapper.Builder base(AnnotationIntrospector annotations) {
        return JsonMapper.builder(JsonText.newFactory())
                .annotationIntrospector(annotations)
                .accessorNaming(new ComponentsOnly())
                .addModules(new JavaTimeModule(), new Jdk8Module())
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID);
    }

    public static String write(@Nullable Object value) {
        return write(STORED.writer(), value);
    }

    public static String writeEventData(Object data) {
        return write(EVENTS.writer(), data);
    }

    public static <T> T readEventData(String json, Class<T> type) {
        return read(EVENTS.reader(), json, type);
    }

    /** For a format whose serializers are in the module. */
    public static ObjectWriter writerWith(Module module) {
        return base().addModule(module).build().writer();
    }

    public static String write(ObjectWriter writer, @Nullable Object value) {
        try {
            return JsonText.escapeLoneSurrogates(writer.writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw BindingErrors.onWrite(e);
        }
    }

    /** For {@code Json.as}, whose type may want only some of the fields. */
    static <T> T readPart(String json, Class<T> type) {
        return read(STORED.reader(), json, type);
    }

    /**
     * Reads what the engine has stored, whole or not at all.
     *
     * @throws UnreadableRowException if it has a field that the type lacks, or does not fit it otherwise
     */
    public static <T> T read(String json, Class<T> type) {
        try {
            return read(STRICT_STORED.reader(), json, type);
        } catch (InvalidInputException e) {
            throw new UnreadableRowException(e);
        }
    }

    /** Reads input from outside, as a type of Fermata's or of a user's. */
    public static <T> T readInput(String json, Class<T> type) {
        JsonMapper mapper = isOwn(type) ? INPUT : Mappers.current().input();
        try {
            return required(mapper.readValue(json, type));
        } catch (ValueInstantiationException e) {
            throw BindingErrors.onRefusal(e, MisspeltFields.hintFor(e, json, mapper));
        } catch (JsonProcessingException e) {
            throw BindingErrors.onRead(e);
        }
    }

    public static <T> T readKnownFields(String json, Class<T> type) {
        return read((isOwn(type) ? OPEN_INPUT : Mappers.current().openInput()).reader(), json, type);
    }

    static <T> T read(ObjectReader reader, String json, Class<T> type) {
        try {
            return required(reader.forType(type).<T>readValue(json));
        } catch (JsonProcessingException e) {
            throw BindingErrors.onRead(e);
        }
    }

    private static <T> T required(@Nullable T value) {
        if (value == null) {
            throw new InvalidInputException(text("json.null"));
        }
        return value;
    }
}
