package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.error.InvalidInputException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A payload is plain JSON, so a {@code Long} or a date in an untyped field comes back from it as an {@code Integer} or
 * a {@code String}. This gives such values the types that the state had in their places.
 */
public final class PayloadTypes {
    private static final Set<String> READ_FROM_PLAIN_JSON = Set.of("Long", "BigInteger", "BigDecimal");

    /** A value, and the name of the nearest field around it, which is empty outside any object. */
    private record Named(String name, JsonNode value) {}

    /** A value, where it is, and its name. */
    private record Position(JsonPointer pointer, String name, JsonNode value) {
        Position field(String field) {
            return new Position(pointer.appendProperty(field), field, value.path(field));
        }

        Position member(int index) {
            return new Position(pointer.appendIndex(index), name, value.path(index));
        }

        boolean isIn(Set<Named> payload) {
            return payload.contains(new Named(name, value)) || payload.contains(new Named("", value));
        }
    }

    private final Mappers mappers;
    private final Map<String, String> oldTypes;
    private final Map<String, String> types;
    private final Set<Named> shown = new HashSet<>();
    private final Set<Named> decided = new HashSet<>();

    private PayloadTypes(Mappers mappers, SetFinder.Plain before, SetFinder.Plain after) {
        this.mappers = mappers;
        this.oldTypes = before.types();
        this.types = new HashMap<>(after.types());
    }

    /**
     * Runs a function that builds a new state from a payload.
     *
     * @param original the payload as it was first shown
     * @throws InvalidInputException if an edit does not fit the type that its value had
     */
    public static <S> S keptThrough(S state, Supplier<S> function, String original, String payload) {
        Mappers mappers = Mappers.current();
        // The function may change the state in place.
        SetFinder.Plain before = SetFinder.writePlain(mappers.stored(), state);
        S recorded = function.get();
        if (before.types().isEmpty() || recorded == null) {
            return recorded;
        }
        SetFinder.Plain after = SetFinder.writePlain(mappers.stored(), recorded);
        PayloadTypes restoring = new PayloadTypes(mappers, before, after);
        collect("", tree(original), restoring.shown);
        collect("", tree(payload), restoring.decided);
        restoring.match(root(before), root(after), true);
        return restoring.types.equals(after.types()) ? recorded : restoring.retyped(recorded, after.json());
    }

    /** @param isCertain whether the new value is certainly the successor of the old one */
    private void match(Position old, Position updated, boolean isCertain) {
        if (old.value.getNodeType() != updated.value.getNodeType()) {
            return;
        }
        restore(old, updated, isCertain);
        updated.value.fieldNames().forEachRemaining(name -> match(old.field(name), updated.field(name), isCertain));
        if (updated.value.isArray() && !old.value.isEmpty()) {
            matchMembers(old, updated, isCertain && old.value.size() == updated.value.size());
        }
    }

    /** An edit may remove, add or reorder members. A new member gets the types of its neighbour. */
    private void matchMembers(Position old, Position updated, boolean isCertain) {
        Map<JsonNode, Integer> oldIndex = new HashMap<>();
        for (int i = 0; i < old.value.size(); i++) {
            oldIndex.putIfAbsent(old.value.get(i), i);
        }
        for (int i = 0; i < updated.value.size(); i++) {
            JsonNode member = updated.value.get(i);
            int nearest = Math.min(i, old.value.size() - 1);
            int index = member.equals(old.value.get(nearest)) ? nearest : oldIndex.getOrDefault(member, nearest);
            match(old.member(index), updated.member(i), isCertain);
        }
    }

    private void restore(Position old, Position updated, boolean isCertain) {
        String type = oldTypes.get(old.pointer.toString());
        String present = types.get(updated.pointer.toString());
        boolean mayBeLost = present == null || (READ_FROM_PLAIN_JSON.contains(present) && !present.equals(type));
        if (type == null || !mayBeLost || !(updated.isIn(decided) || updated.isIn(shown))) {
            return;
        }
        ObjectNode wrapped = mappers.stored().createObjectNode().put(SealedTypes.TAG, type);
        wrapped.set(UntypedValues.VALUE, updated.value);
        if (read(wrapped.toString(), Object.class) != null) {
            types.put(updated.pointer.toString(), type);
        } else if (isCertain && old.isIn(shown)) {
            throw new FieldException(updated.pointer, text("json.problem.changedType", type));
        }
    }

    @SuppressWarnings("unchecked") // getClass() of an S is a Class<S>.
    private <S> S retyped(S recorded, String plain) {
        Class<S> type = (Class<S>) recorded.getClass();
        // Whatever else JSON would lose must be refused first.
        StoredValue.of(text("json.subject.state"), recorded, type);
        StringWriter text = new StringWriter();
        try (JsonParser parser = JsonBinding.STORED.createParser(plain);
                JsonGenerator out = JsonBinding.STORED.createGenerator(text)) {
            parser.nextToken();
            copyWithTypes(parser, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        S restored = read(text.toString(), type);
        // Another member of a sealed type may have a field of the same name with a declared type.
        return restored != null
                        && SetFinder.writePlain(mappers.stored(), restored)
                                .types()
                                .keySet()
                                .equals(types.keySet())
                ? restored
                : recorded;
    }

    /** Works on tokens, because a tree would respell the numbers in a {@code Json} field. */
    private void copyWithTypes(JsonParser parser, JsonGenerator out) throws IOException {
        String type = types.get(parser.getParsingContext().pathAsPointer().toString());
        if (type != null) {
            out.writeStartObject();
            out.writeStringField(SealedTypes.TAG, type);
            out.writeFieldName(UntypedValues.VALUE);
        }
        if (parser.currentToken().isStructStart()) {
            out.copyCurrentEvent(parser);
            while (!parser.nextToken().isStructEnd()) {
                if (parser.hasToken(JsonToken.FIELD_NAME)) {
                    out.copyCurrentEvent(parser);
                    parser.nextToken();
                }
                copyWithTypes(parser, out);
            }
            out.copyCurrentEvent(parser);
        } else if (parser.currentToken().isNumeric()) {
            out.writeNumber(parser.getText());
        } else {
            out.copyCurrentEvent(parser);
        }
        if (type != null) {
            out.writeEndObject();
        }
    }

    private <T> @Nullable T read(String json, Class<T> type) {
        try {
            return JsonBinding.read(mappers.stored().reader(), json, type);
        } catch (InvalidInputException doesNotFit) {
            return null;
        }
    }

    private static void collect(String name, JsonNode value, Set<Named> all) {
        all.add(new Named(name, value));
        if (value.isArray()) {
            value.forEach(member -> collect(name, member, all));
        }
        value.properties().forEach(field -> collect(field.getKey(), field.getValue(), all));
    }

    private static Position root(SetFinder.Plain value) {
        return new Position(JsonPointer.empty(), "", tree(value.json()));
    }

    private static JsonNode tree(String json) {
        return JsonBinding.read(json, JsonNode.class);
    }
}
