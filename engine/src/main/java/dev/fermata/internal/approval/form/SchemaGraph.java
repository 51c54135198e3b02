package dev.fermata.internal.approval.form;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.Pattern;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The subschemas of a schema and the references between them, which must stay inside it, not loop and not multiply. */
final class SchemaGraph {
    /** Keywords whose value is a schema, or an array of them. */
    private static final Set<String> APPLY = Set.of(
            "additionalItems",
            "additionalProperties",
            "allOf",
            "anyOf",
            "contains",
            "contentSchema",
            "else",
            "if",
            "items",
            "not",
            "oneOf",
            "prefixItems",
            "propertyNames",
            "then",
            "unevaluatedItems",
            "unevaluatedProperties");

    private static final Set<String> APPLY_BY_NAME =
            Set.of("dependencies", "dependentSchemas", "patternProperties", "properties");

    private static final Set<String> DEFINE = Set.of("$defs", "definitions");

    /** Each would give a reference another meaning than a pointer from the root. */
    private static final List<String> UNSUPPORTED = List.of("$id", "$schema", "$dynamicRef", "$recursiveRef");

    private static final class Subschema {
        final JsonNode node;
        final List<Subschema> applied = new ArrayList<>();
        int ownParts = 1;

        @Nullable
        Size size;

        Subschema(JsonNode node) {
            this.node = node;
        }
    }

    /** The size of a subschema with its references written out. */
    private record Size(int parts, int depth) {}

    private final Map<String, Subschema> byPointer = new LinkedHashMap<>();
    private final Set<Subschema> entered = new HashSet<>();
    private final Function<String, Pattern> compiler;
    private int patternParts;

    private SchemaGraph(Function<String, Pattern> compiler) {
        this.compiler = compiler;
    }

    /**
     * Checks the schema, and rewrites its references to plain names, so that the validator can follow only what was
     * checked here, however it reads a pointer.
     *
     * @return the schema's parts with its references written out
     */
    static int link(JsonNode schema, Function<String, Pattern> compiler) {
        if (!(schema instanceof ObjectNode object)) {
            return 1;
        }
        object.remove(List.of("$id", "$schema"));
        SchemaGraph graph = new SchemaGraph(compiler);
        Subschema root = graph.read(object, JsonPointer.empty());
        ObjectNode targets = graph.resolveReferences();
        graph.byPointer.values().forEach(subschema -> graph.measure(subschema, 1));
        object.set("$defs", targets);
        return graph.measure(root, 1).parts();
    }

    private Subschema read(JsonNode node, JsonPointer at) {
        Subschema subschema = new Subschema(node);
        byPointer.put("#" + at, subschema);
        node.forEachEntry((keyword, value) -> {
            JsonPointer here = at.appendProperty(keyword);
            if (UNSUPPORTED.contains(keyword)) {
                throw new BadSchemaException(text("form.schema.unsupportedKeyword", keyword, Text.quote("#" + at)));
            } else if (DEFINE.contains(keyword)) {
                value.forEachEntry((name, defined) -> read(defined, here.appendProperty(name)));
            } else if (APPLY_BY_NAME.contains(keyword)) {
                value.forEachEntry((name, part) -> subschema.applied.add(read(part, here.appendProperty(name))));
            } else if (APPLY.contains(keyword) && value.isArray()) {
                for (int i = 0; i < value.size(); i++) {
                    subschema.applied.add(read(value.get(i), here.appendIndex(i)));
                }
            } else if (APPLY.contains(keyword)) {
                subschema.applied.add(read(value, here));
            }
        });
        if (node.has("pattern")) {
            addPattern(subschema, node.get("pattern").asText());
        }
        node.path("patternProperties").forEachEntry((regex, unused) -> addPattern(subschema, regex));
        return subschema;
    }

    private void addPattern(Subschema subschema, String regex) {
        int parts = compiler.apply(regex).programSize();
        subschema.ownParts += parts;
        // Those that nothing refers to are compiled and cached too.
        patternParts += parts;
        if (patternParts > Limits.SCHEMA_PARTS) {
            throw tooLarge();
        }
    }

    private ObjectNode resolveReferences() {
        ObjectNode targets = JsonNodeFactory.instance.objectNode();
        Map<Subschema, String> names = new LinkedHashMap<>();
        for (Subschema subschema : byPointer.values()) {
            if (subschema.node instanceof ObjectNode object && object.has("$ref")) {
                Subschema target = find(object.get("$ref").asText());
                String name = names.computeIfAbsent(target, unused -> "part" + names.size());
                subschema.applied.add(target);
                targets.set(name, target.node);
                object.put("$ref", "#/$defs/" + name);
            }
        }
        return targets;
    }

    private Subschema find(String reference) {
        if (!reference.startsWith("#")) {
            throw new BadSchemaException(text("form.schema.externalReference", Text.quote(reference)));
        }
        Subschema target = byPointer.get(decoded(reference));
        if (target == null) {
            throw new BadSchemaException(text("form.schema.badReference", Text.quote(reference)));
        }
        return target;
    }

    private static String decoded(String reference) {
        try {
            return URLDecoder.decode(reference.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return reference;
        }
    }

    private Size measure(Subschema subschema, int level) {
        if (subschema.size != null) {
            return subschema.size;
        } else if (!entered.add(subschema)) {
            throw new BadSchemaException(text("form.schema.loop"));
        } else if (level > Limits.SCHEMA_DEPTH) {
            throw tooDeep();
        }
        int parts = subschema.ownParts;
        int depth = 1;
        for (Subschema applied : subschema.applied) {
            Size size = measure(applied, level + 1);
            parts += size.parts();
            depth = Math.max(depth, size.depth() + 1);
        }
        if (parts > Limits.SCHEMA_PARTS) {
            throw tooLarge();
        } else if (depth > Limits.SCHEMA_DEPTH) {
            throw tooDeep();
        }
        subschema.size = new Size(parts, depth);
        return subschema.size;
    }

    private static BadSchemaException tooLarge() {
        return new BadSchemaException(text("form.schema.tooManyParts", Limits.SCHEMA_PARTS));
    }

    private static BadSchemaException tooDeep() {
        return new BadSchemaException(text("form.schema.tooDeep", Limits.SCHEMA_DEPTH));
    }
}
