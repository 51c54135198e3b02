package dev.fermata.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.util.NameTransformer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.google.common.primitives.Primitives;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.PropertyLayout.Property;
import dev.fermata.internal.text.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares an object's fields with its class while it is read. Jackson alone would drop a field that the class lacks
 * and invent a zero or a null for one that the object lacks, which together turn a renamed amount into nothing.
 */
final class FieldCheck extends DelegatingDeserializer {
    private static final long serialVersionUID = 1L;

    private final transient PropertyLayout layout;

    FieldCheck(JsonDeserializer<?> standard, PropertyLayout layout) {
        super(standard);
        this.layout = layout;
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
        return new FieldCheck(standard, layout);
    }

    /** The fields of an unwrapped object are checked with those of the object around it. */
    @Override
    @SuppressWarnings("unchecked") // Jackson declares the delegate with a wildcard.
    public JsonDeserializer<Object> unwrappingDeserializer(NameTransformer names) {
        return (JsonDeserializer<Object>) _delegatee.unwrappingDeserializer(names);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        if (!(context.getAttribute(ReadContext.class) instanceof ReadContext readContext)) {
            return super.deserialize(parser, context);
        } else if (parser.isExpectedStartObjectToken()) {
            parser.nextToken();
        } else if (!parser.hasToken(JsonToken.FIELD_NAME) && !parser.hasToken(JsonToken.END_OBJECT)) {
            return super.deserialize(parser, context);
        }
        TokenBuffer known = context.bufferForInputBuffering(parser);
        known.writeStartObject();
        Found found = partition(parser, known, readContext);
        List<Property> missing = new ArrayList<>();
        for (Property property : layout.properties) {
            if (!found.present[property.index()] && !writeDefault(property, known)) {
                missing.add(property);
            }
        }
        known.writeEndObject();

        // A constructor may refuse the missing field, and its complaint would hide the cause.
        refuseRename(missing, found.unknown, readContext, false);
        Object value;
        try (JsonParser fields = known.asParserOnFirstToken()) {
            value = super.deserialize(fields, context);
        }
        found.unknown.entrySet().removeIf(field -> isComputed(value, field.getKey(), field.getValue()));
        refuseRename(missing, found.unknown, readContext, true);
        if (readContext.isStored && !found.converted) {
            refuseInventedZero(missing, value);
            missing.forEach(property -> readContext.missing.put(property, layout));
        }
        if (!found.unknown.isEmpty() && !layout.takesAnyName) {
            readContext.unknown.put(value, found.unknown);
        }
        return value;
    }

    private static final class Found {
        final Map<String, String> unknown = new LinkedHashMap<>();
        final boolean[] present;
        boolean converted;

        Found(int properties) {
            present = new boolean[properties];
        }
    }

    /** Copies the fields that the class knows to the buffer, and sets the others aside. */
    private Found partition(JsonParser parser, TokenBuffer known, ReadContext readContext) throws IOException {
        Found found = new Found(layout.properties.size());
        for (; parser.hasToken(JsonToken.FIELD_NAME); parser.nextToken()) {
            String name = parser.currentName();
            boolean isNull = parser.nextToken() == JsonToken.VALUE_NULL;
            Property property = layout.byName.get(name);
            if (property != null && isNull && property.type().isPrimitive()) {
                continue;
            }
            if (property != null || layout.converted.contains(name) || layout.ignored.contains(name)) {
                if (property != null) {
                    found.present[property.index()] = true;
                    if (readContext.isStored && parser.currentToken().isNumeric()) {
                        refuseRounding(property, parser.getText());
                    }
                }
                found.converted |= layout.converted.contains(name);
                known.writeFieldName(name);
                Buffers.copyValue(parser, known);
            } else if (name.equals(SealedTypes.TAG) && !layout.takesAnyName) {
                if (readContext.isStored && layout.tag != null && !layout.tag.equals(parser.getText())) {
                    throw new TypeMismatchException("was stored as another class than " + layout.tag
                            + ". A class that was renamed keeps its name with @JsonTypeName.");
                }
                parser.skipChildren();
            } else {
                String json = JsonText.copyValue(parser);
                found.unknown.put(name, json);
                if (layout.takesAnyName) {
                    copy(name, json, known);
                }
            }
        }
        return found;
    }

    /** Java versions print some doubles differently, so a number may also be the double's exact value, rounded. */
    private static void refuseRounding(Property property, String number) throws TypeMismatchException {
        Class<?> type = Primitives.wrap(property.type().getRawClass());
        if (type != Double.class && type != Float.class) {
            return;
        }
        BigDecimal given = new BigDecimal(number);
        double value = type == Float.class ? given.floatValue() : given.doubleValue();
        String printed = type == Float.class ? Float.toString((float) value) : Double.toString(value);
        if (!Double.isFinite(value)
                || (new BigDecimal(printed).compareTo(given) != 0
                        && new BigDecimal(value)
                                        .round(new MathContext(given.precision()))
                                        .compareTo(given)
                                != 0)) {
            throw new TypeMismatchException(property.name(), "would be rounded. Declare it as a BigDecimal.");
        }
    }

    private static boolean writeDefault(Property property, TokenBuffer known) throws IOException {
        String value = property.defaultValue();
        if (value == null) {
            return false;
        } else if (value.equals("null") || (!property.type().hasRawClass(String.class) && JsonText.isJson(value))) {
            copy(property.name(), value, known);
        } else {
            known.writeStringField(property.name(), value);
        }
        return true;
    }

    private static void copy(String name, String json, TokenBuffer known) throws IOException {
        try (JsonParser value = JsonBinding.STORED.createParser(json)) {
            value.nextToken();
            known.writeFieldName(name);
            Buffers.copyValue(value, known);
        }
    }

    /** Whether a getter computes this value, so that dropping it loses nothing. */
    private boolean isComputed(Object owner, String name, String json) {
        AnnotatedMember getter = layout.computed.get(name);
        if (getter == null) {
            return false;
        }
        try {
            getter.fixAccess(true);
            return JsonText.digest(JsonBinding.write(getter.getValue(owner))).equals(JsonText.digest(json));
        } catch (RuntimeException getterFailed) {
            return false;
        }
    }

    private void refuseRename(
            List<Property> missing, Map<String, String> unknown, ReadContext readContext, boolean withGetters)
            throws TypeMismatchException {
        for (Property property : missing) {
            List<String> suspects = unknown.entrySet().stream()
                    .filter(field -> withGetters || !layout.computed.containsKey(field.getKey()))
                    .filter(field -> mayBeOldName(field.getKey(), field.getValue(), property, readContext))
                    .map(Map.Entry::getKey)
                    .toList();
            if (!suspects.isEmpty()) {
                String old = Text.quote(suspects.get(0));
                throw new TypeMismatchException(
                        property.name(),
                        "is missing, and the JSON has "
                                + (suspects.size() == 1 ? old : old + " and " + (suspects.size() - 1) + " more")
                                + ", which " + Classes.name(layout.type) + " lacks. If the field was renamed, mark it"
                                + " @JsonAlias(" + old + "). If not, mark the class @JsonIgnoreProperties(" + old
                                + "), or give the field @JsonProperty(defaultValue = ...).");
            }
        }
    }

    private boolean mayBeOldName(String name, String json, Property missing, ReadContext readContext) {
        if (json.equals("null")
                || (readContext.declaredFields.contains(name) && readContext.declaredFields.contains(missing.name()))) {
            return false;
        } else if (readContext.isStored) {
            return !missing.optional() || fits(json, missing);
        }
        return missing.type().isPrimitive() || !(missing.optional() || layout.expectsOtherNames || layout.takesAnyName);
    }

    private static boolean fits(String json, Property property) {
        try {
            return Mappers.current().openInput().readValue(json, property.type()) != null;
        } catch (IOException | InvalidInputException anotherType) {
            return false;
        }
    }

    /** A value that an initializer or the constructor has set is a default that someone chose. */
    private static void refuseInventedZero(List<Property> missing, Object value) throws TypeMismatchException {
        for (Property property : missing) {
            if (property.type().isPrimitive() && !property.omissible() && property.isUnset(value)) {
                String zero = property.type().hasRawClass(boolean.class) ? "false" : "0";
                throw new TypeMismatchException(
                        property.name(),
                        "is missing, and would become " + zero + ". If it is new, give it a value with"
                                + " @JsonProperty(defaultValue = \"" + zero + "\"), or a type that can be null.");
            }
        }
    }
}
