package dev.fermata.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.WritableTypeId;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.MalformedJsonException;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.json.SetFinder;
import dev.fermata.internal.json.SparseJson;
import dev.fermata.internal.json.UserJson;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value, kept as text: every character, every digit and the order of fields stay as given.
 *
 * <p>Jackson reads and writes it as the value that it holds, so it can be a field of a workflow's state.
 */
@JsonSerialize(using = Json.Writer.class)
@JsonDeserialize(using = Json.Reader.class)
public final class Json {
    /** The JSON value {@code null}. */
    public static final Json NULL = new Json("null");

    private final String text;

    /** Where the object that it was made from had sets, whose order does not make a start another. */
    private final Map<String, Integer> sets;

    /** The fields that it could have had. Neither a missing nor an unread one of them is taken for a rename. */
    private final Set<String> declaredFields;

    private Json(String text) {
        this(new SetFinder.Written(text, Map.of()), Set.of());
    }

    private Json(SetFinder.Written written, Set<String> declaredFields) {
        this.text = written.json();
        this.sets = written.sets();
        this.declaredFields = declaredFields;
    }

    /**
     * Reads JSON text. A byte-order mark and white space between tokens are dropped.
     *
     * @throws MalformedJsonException if the text is not one JSON value, or an object has a field twice
     * @throws InvalidInputException if it is nested too deeply or holds an unreasonable number
     */
    public static Json parse(String text) {
        return new Json(JsonText.compact(text));
    }

    /**
     * Writes an object as JSON: a record's components, or a class's getters and its fields that have none. A member of
     * a sealed type names its class under {@code @type}.
     *
     * @throws InvalidInputException if Jackson cannot write it
     */
    public static Json of(@Nullable Object value) {
        if (value instanceof SparseJson sparse) {
            return new Json(new SetFinder.Written(JsonText.compact(sparse.json()), Map.of()), sparse.fields());
        }
        return value instanceof Json json ? json : new Json(UserJson.show(value), Set.of());
    }

    /**
     * Reads this value as the given type, such as a record or Jackson's {@code JsonNode}. Fields that the type lacks
     * are ignored, unless the same object lacks a field that the type has, since that is what a rename looks like. A
     * field that may be absent says so by being an {@code Optional}, or with {@code @JsonProperty(defaultValue = ...)}.
     *
     * @throws InvalidInputException if the value does not fit the type; the message names the field
     */
    public <T> T as(Class<T> type) {
        return UserJson.read(text, type, declaredFields);
    }

    /** Whether the other value has the same text. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Json json && text.equals(json.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** The JSON text. */
    @Override
    public String toString() {
        return text;
    }

    static final class Writer extends JsonSerializer<Json> {
        @Override
        public void serialize(Json json, JsonGenerator generator, SerializerProvider provider) throws IOException {
            SetFinder.writeRaw(generator, new SetFinder.Written(json.text, json.sets));
        }

        @Override
        public void serializeWithType(
                Json json, JsonGenerator generator, SerializerProvider provider, TypeSerializer types)
                throws IOException {
            WritableTypeId type = types.writeTypePrefix(generator, types.typeId(json, JsonToken.VALUE_EMBEDDED_OBJECT));
            serialize(json, generator, provider);
            types.writeTypeSuffix(generator, type);
        }
    }

    static final class Reader extends JsonDeserializer<Json> {
        @Override
        public Json deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return new Json(JsonText.copyValue(parser));
        }

        @Override
        public Json getNullValue(DeserializationContext context) {
            return NULL;
        }
    }
}
