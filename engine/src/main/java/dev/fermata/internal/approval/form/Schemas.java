package dev.fermata.internal.approval.form;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.google.common.base.Utf8;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.TooLargeException;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.util.List;

/**
 * Checks JSON Schemas, and values against them. Both may come from anyone, so nothing is fetched and work is bounded.
 */
public final class Schemas {
    private static final int CACHED_CHARACTERS = 1 << 20;

    /** The weight of the registry and the patterns, which even a short schema has. */
    private static final int CHARACTERS_OF_OVERHEAD = 4 << 10;

    /** @param isNew whether it has passed the rules for a new schema, which are stricter than for a stored one */
    private record Compiled(Schema schema, int parts, boolean isNew) {}

    private static final Cache<Json, Compiled> CACHE = CacheBuilder.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .<Json, Compiled>weigher((schema, compiled) -> schema.toString().length() + CHARACTERS_OF_OVERHEAD)
            .build();

    private Schemas() {}

    /**
     * Returns the schema if values can be checked against it.
     *
     * @param what the schema's name, to begin a message with
     * @throws InvalidInputException if it is invalid or over a limit, or has a reference that leaves it or loops
     */
    public static Json checked(Object what, Json schema) {
        compiled(what, schema, true);
        return schema;
    }

    /**
     * Checks a value against a schema that has passed {@link #checked}.
     *
     * @param what the value's name, to begin a message with
     * @throws InvalidFieldsException if the value does not fit, or is too much to check against this schema
     * @throws InvalidInputException if it is too large or too deep for a payload
     */
    public static void validate(Object what, Json schema, Json value) {
        Compiled compiled = compiled(text("form.subject.schema"), schema, false);
        int characters = JsonText.withinLimits(what, value.toString()).length();
        // The step limit does not cover pattern matching. This does, since no part reads a character twice.
        int maxCharacters = Limits.SCHEMA_PARTS_TIMES_CHARACTERS / compiled.parts();
        FieldErrors errors;
        if (characters > maxCharacters) {
            errors = new FieldErrors();
            errors.add(List.of(), text("form.problem.tooLong", characters, maxCharacters));
        } else {
            errors = Validation.ofValue(compiled.schema(), withDecimals(value.as(JsonNode.class)));
        }
        errors.throwIfAny(summary -> text("form.invalid", what, summary));
    }

    static long cached() {
        return CACHE.size();
    }

    private static Compiled compiled(Object what, Json schema, boolean isNew) {
        Compiled compiled = CACHE.getIfPresent(schema);
        if (compiled == null || (isNew && !compiled.isNew())) {
            compiled = compile(what, schema, isNew);
            CACHE.put(schema, compiled);
        }
        return compiled;
    }

    private static Compiled compile(Object what, Json schema, boolean isNew) {
        int bytes = Utf8.encodedLength(schema.toString());
        if (bytes > Limits.SCHEMA_BYTES) {
            throw new TooLargeException(text("form.schemaTooLarge", what, bytes, Limits.SCHEMA_BYTES));
        }
        JsonText.withinLimits(what, schema.toString());
        JsonNode tree = withDecimals(schema.as(JsonNode.class));
        try {
            SchemaVersion draft = SchemaVersion.of(tree);
            FieldErrors errors = Validation.ofSchema(draft.metaSchema(), tree);
            if (!errors.isEmpty()) {
                throw new BadSchemaException(text("form.schema.invalid", errors.summary()));
            }
            int parts = SchemaGraph.link(tree, isNew ? Patterns::compile : Patterns::compileStored);
            return new Compiled(draft.compile(tree), parts, isNew);
        } catch (BadSchemaException e) {
            throw new InvalidInputException(text("form.schemaRefused", what, e.localizable()));
        } catch (SchemaException e) {
            throw new InvalidInputException(
                    text("form.schemaRefused", what, text("form.schema.invalid", Text.quote(e.getMessage()))));
        }
    }

    /** Given whole numbers, the validator compares them as longs, which overflow, and tells 1 from 1.0 in an object. */
    private static JsonNode withDecimals(JsonNode node) {
        if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, withDecimals(array.get(i)));
            }
        }
        node.properties().forEach(field -> field.setValue(withDecimals(field.getValue())));
        return node.isIntegralNumber() ? DecimalNode.valueOf(node.decimalValue()) : node;
    }
}
