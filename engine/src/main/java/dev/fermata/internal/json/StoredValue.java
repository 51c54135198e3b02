package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.databind.ObjectWriter;
import dev.fermata.error.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user's value as it is stored: a state, an item or a signal's payload. Each is read back when it is written, so it
 * arrives whole or is refused with an {@link InvalidInputException} that names the field.
 */
public final class StoredValue<T> {
    private final String json;
    private final Class<T> type;

    /** Whether the class is known to write exactly this JSON, so that no field is missing or unknown. */
    private volatile boolean isCurrent;

    /** For JSON that was stored earlier, perhaps by another class. */
    public StoredValue(String json, Class<T> type) {
        this.json = json;
        this.type = type;
    }

    /**
     * For a new value.
     *
     * @param what the subject of an error: a field's name, or a {@code Localizable}
     */
    public static <T> StoredValue<T> of(Object what, @Nullable Object value, Class<T> type) {
        return write(what, value, type, null);
    }

    public String json() {
        return json;
    }

    /** A new object each time. */
    public T read() {
        Mappers mappers = Mappers.current();
        try {
            // If the value serializes to the same JSON, its class has not changed, and the costly field check is
            // skipped.
            T value = readUnchecked(mappers);
            if (isCurrent || JsonBinding.write(mappers.stored().writer(), value).equals(json)) {
                isCurrent = true;
                return value;
            }
        } catch (InvalidInputException explainedByTheFieldCheck) {
            // A default may also make up for what is missing.
        }
        return UserJson.read(mappers, json, type, newReadContext());
    }

    /** For the value that replaces this one. It inherits the fields that this one's class did not know. */
    public <R> StoredValue<R> replacedBy(Object what, @Nullable Object value, Class<R> newType) {
        if (isCurrent || value == null) {
            return of(what, value, newType);
        }
        Mappers mappers = Mappers.current();
        ReadContext readContext = newReadContext();
        T before = UserJson.read(mappers, json, type, readContext);
        if (readContext.unknown.isEmpty()) {
            return of(what, value, newType);
        }
        UnknownFields unknown = UnknownFields.carried(before, readContext, value, mappers);
        StoredValue<R> replacement = write(what, value, newType, unknown);
        unknown.requireAllWritten();
        return replacement;
    }

    /** Gives values that were taken out of this one, and stored by themselves, the unknown fields that they had. */
    public List<String> withUnknownFields(Object what, List<String> parts, Class<?> partType) {
        Mappers mappers = Mappers.current();
        ReadContext readContext = newReadContext();
        T whole = isCurrent ? null : UserJson.read(mappers, json, type, readContext);
        if (whole == null || readContext.unknown.isEmpty()) {
            return parts;
        }
        List<Object> values = new ArrayList<>();
        parts.forEach(part -> values.add(new StoredValue<>(part, partType).read()));
        UnknownFields unknown = UnknownFields.copied(whole, readContext, values, mappers);
        return values.stream()
                .map(value -> write(what, value, partType, unknown).json)
                .toList();
    }

    /**
     * The fields that its class does not know, wherever they are, each as its name and its JSON. Nulls are left out.
     */
    public List<Map.Entry<String, String>> unknownFields() {
        ReadContext readContext = newReadContext();
        read();
        if (!isCurrent) {
            UserJson.read(Mappers.current(), json, type, readContext);
        }
        return readContext.unknown.values().stream()
                .flatMap(fields -> fields.entrySet().stream())
                .filter(field -> !field.getValue().equals("null"))
                .toList();
    }

    private static <T> StoredValue<T> write(
            Object what, @Nullable Object value, Class<T> type, @Nullable UnknownFields unknown) {
        Mappers mappers = Mappers.current();
        ObjectWriter writer = mappers.stored().writer();
        writer = unknown == null ? writer : writer.withAttribute(UnknownFields.class, unknown);
        StoredValue<T> stored = new StoredValue<>(JsonText.withinLimits(what, JsonBinding.write(writer, value)), type);
        String problem;
        try {
            Comparison.Difference difference =
                    Comparison.between(value, stored.readUnchecked(mappers), mappers.structure());
            if (difference == null) {
                stored.isCurrent = unknown == null;
                return stored;
            }
            problem = difference.describe();
        } catch (RuntimeException e) {
            // An exception from the user's equals or hashCode must not pass for a failure of their step.
            problem = e instanceof InvalidInputException ? e.getMessage() : "Comparing it threw " + e.getClass() + ".";
        }
        throw new InvalidInputException(text("json.notRoundTripping", what, problem));
    }

    private T readUnchecked(Mappers mappers) {
        return JsonBinding.read(mappers.stored().reader(), json, type);
    }

    private static ReadContext newReadContext() {
        return new ReadContext(true, Set.of());
    }
}
