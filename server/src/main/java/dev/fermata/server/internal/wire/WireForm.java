package dev.fermata.server.internal.wire;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.fermata.identity.Actor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Writes one type as a JSON object with only the declared fields, in their order. An empty Optional becomes null. */
final class WireForm<T> extends JsonSerializer<T> {
    private interface FieldWriter<T> {
        void write(T object, JsonGenerator json, SerializerProvider provider) throws IOException;
    }

    private final List<FieldWriter<T>> fields = new ArrayList<>();

    WireForm<T> field(String name, Function<T, ?> value) {
        fields.add((object, json, provider) -> provider.defaultSerializeField(name, value.apply(object), json));
        return this;
    }

    /** A field that depends on who reads it. The object can then be written only inside a {@link ReaderView}. */
    WireForm<T> fieldByReader(String name, BiFunction<T, Actor, ?> value) {
        fields.add((object, json, provider) -> {
            Actor reader = (Actor) requireNonNull(provider.getAttribute(Actor.class), "reader");
            provider.defaultSerializeField(name, value.apply(object, reader), json);
        });
        return this;
    }

    /** Fields of a part of the object, written as if they were the object's own. */
    <P> WireForm<T> fieldsOf(Function<T, P> part, WireForm<P> form) {
        fields.add((object, json, provider) -> form.writeFields(part.apply(object), json, provider));
        return this;
    }

    @Override
    public void serialize(T object, JsonGenerator json, SerializerProvider provider) throws IOException {
        json.writeStartObject();
        writeFields(object, json, provider);
        json.writeEndObject();
    }

    private void writeFields(T object, JsonGenerator json, SerializerProvider provider) throws IOException {
        for (FieldWriter<T> field : fields) {
            field.write(object, json, provider);
        }
    }
}
