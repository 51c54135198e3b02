package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.PropertyLayout.Property;
import dev.fermata.internal.text.Text;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds a field that has moved between the objects of a stored value. Each object by itself only seems to have gained
 * or lost a field, which {@link FieldCheck} allows.
 */
final class MovedFields {
    private MovedFields() {}

    /** Refuses a value in which one object misses a field, and another has an unknown one of that name. */
    static void refuse(ReadContext readContext, Mappers mappers) {
        if (readContext.missing.isEmpty() || readContext.unknown.isEmpty()) {
            return;
        }
        Map<String, Property> wanted = new HashMap<>();
        readContext.missing.forEach((property, owner) -> {
            owner.byName.forEach((name, named) -> {
                if (named.equals(property)) {
                    wanted.put(name, property);
                }
            });
            JavaType type = property.type().hasContentType() ? property.type().getContentType() : property.type();
            if (!Classes.isJdk(type.getRawClass()) && !type.isEnumType()) {
                mappers.stored()
                        .getDeserializationConfig()
                        .introspect(type)
                        .findProperties()
                        .forEach(inner -> wanted.putIfAbsent(inner.getName(), property));
            }
        });
        readContext.unknown.forEach((owner, fields) -> fields.forEach((name, json) -> {
            JsonNode value = JsonBinding.read(json, JsonNode.class);
            wanted.forEach((moved, property) -> {
                if (moved.equals(name)
                        ? !value.isNull()
                        : value.findValues(moved).stream().anyMatch(it -> !it.isNull())) {
                    throw refusal(moved, Classes.name(owner.getClass()), name, property);
                }
            });
        }));
    }

    private static InvalidInputException refusal(String moved, String owner, String unknown, Property missing) {
        return new InvalidInputException(
                text("json.movedField", Text.quote(moved), owner, Text.quote(unknown), Text.quote(missing.name())));
    }
}
