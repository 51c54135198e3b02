package dev.fermata.internal.json;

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
 * A payload is plain JSON, so a {@code Long} or a date in an untyped field comes back from it as an {@code Integer} or a
 * {@code String}. This gives such values the types that the state had in their places.
 */
public final class PayloadTypes {
    private static final Set<String> READ_FROM_PLAIN_JSON = Set.of("Long", "BigInteger", "BigDecimal");

    /** A value, and the name of the nearest field around it, which is empty outside any object. */
    private record Named(String name, JsonNode value) {}

    /** A value, where it is, and its name. */
    private record Place(JsonPointer pointer, String name, JsonNode value) {
        Place field(String field) {
            return new Place(pointer.appendProperty(field), field, value.path(field));
        }

        Place member(int index) {
            return new Place(pointer.appendIndex(index), name, value.path(index));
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
     * Runs a function that makes a new state of a payload.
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

    /** @param isSure whether the new value surely stands for the old one */
    private void match(Place old, Place fresh, boolean isSure) {
        if (old.value.getNodeType() != fresh.value.getNodeType()) {
            return;
        }
        restore(old, fresh, isSure);
        fresh.value.fieldNames().forEachRemaining(name -> match(old.field(name), fresh.field(name), isSure));
        if (fresh.value.isArray() && !old.value.isEmpty()) {
            matchMembers(old, fresh, isSure && old.value.size() == fresh.value.size());
        }
    }

    /** An edit may remove, add or reorder members. One that is new is taken to be like its neighbour. */
    private void matchMembers(Place old, Place fresh, boolean isSure) {
        Map<JsonNode, Integer> oldIndex = new HashMap<>();
        for (int i = 0; i < old.value.size(); i++) {
            oldIndex.putIfAbsent(old.value.get(i), i);
        }
        for (int i = 0; i < fresh.value.size(); i++) {
            JsonNode member = fresh.value.get(i);
            int nearest = Math.min(i, old.value.size() - 1);
            int index = member.equals(old.value.get(nearest)) ? nearest : oldIndex.getOrDefault(member, nearest);
            match(old.member(index), fresh.member(i), isSure);
        }
    }

    private void restore(Place old, Place fresh, boolean isSure) {
        String type = oldTypes.get(old.pointer.toString());
        String present = types.get(fresh.pointer.toString());
        boolean mayBeLost = present == null || (READ_FROM_PLAIN_JSON.contains(present) && !present.equals(type));
        if (type == null || !mayBeLost || !(fresh.isIn(decided) || fresh.isIn(shown))) {
            return;
        }
        ObjectNode wrapped = mappers.stored().createObjectNode().put(SealedTypes.TAG, type);
        wrapped.set(UntypedValues.VALUE, fresh.value);
        if (read(wrapped.toString(), Object.class) != null) {
            types.put(fresh.pointer.toString(), type);
        } else if (isSure && old.isIn(shown)) {
            throw new FieldException(fresh.pointer, "must fit the type " + type + ", which it had before.");
        }
    }

    @SuppressWarnings("unchecked") // An object's class is that of the object.
    private <S> S retyped(S recorded, String plain) {
        Class<S> type = (Class<S>) recorded.getClass();
        // Whatever else JSON would lose must be refused first.
        StoredValue.of("The state", recorded, type);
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

    private static Place root(SetFinder.Plain value) {
        return new Place(JsonPointer.empty(), "", tree(value.json()));
    }

    private static JsonNode tree(String json) {
        return JsonBinding.read(json, JsonNode.class);
    }
}
