package dev.fermata.server.internal.web.entry;

import static dev.fermata.error.Localizable.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.error.Localizable;
import dev.fermata.internal.addon.EngineRules;
import dev.fermata.json.Json;
import dev.fermata.server.internal.web.display.Labels;
import dev.fermata.server.internal.web.entry.Control.Kind;
import dev.fermata.server.internal.web.entry.Control.Option;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.Format;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The form that an approval's JSON Schema describes. The schema has been checked, so its references do not loop. */
public final class SchemaForm {
    private static final int MAX_LINE_CHARACTERS = 200;

    private final Json schema;
    private final JsonNode root;
    private final List<Control> controls = new ArrayList<>();

    /** The value of each required object or multiple choice in which nothing is filled in, parents first. */
    private final Map<List<String>, JsonNode> emptyValues = new LinkedHashMap<>();

    public SchemaForm(Json schema) {
        this.schema = schema;
        this.root = schema.as(JsonNode.class);
        add(root, List.of(), "", true);
    }

    public List<Control> controls() {
        return List.copyOf(controls);
    }

    /**
     * The answers that were typed.
     *
     * @throws InvalidFieldsException if they do not fit the schema
     */
    public Json read(FormValues form) {
        InputErrors inputErrors = new InputErrors();
        ObjectNode holder = JsonNodeFactory.instance.objectNode();
        put(holder, List.of(), holder.objectNode());
        emptyValues.forEach((path, empty) -> put(holder, path, empty.deepCopy()));
        controls.forEach(
                control -> inputErrors.read(control, form).ifPresent(value -> put(holder, control.path(), value)));
        inputErrors.throwIfAny();
        Json answers = Json.of(holder.get(""));
        EngineRules.validateAnswers(schema, answers);
        return answers;
    }

    private static void put(ObjectNode holder, List<String> path, JsonNode value) {
        ObjectNode parent = holder;
        String name = "";
        for (String next : path) {
            parent = parent.withObjectProperty(name);
            name = next;
        }
        parent.set(name, value);
    }

    private void add(JsonNode declared, List<String> path, String parentLabel, boolean required) {
        JsonNode part = resolve(declared);
        String label =
                path.isEmpty() ? "" : parentLabel + part.path("title").asText(Format.label(path.get(path.size() - 1)));
        if (!part.path("properties").isEmpty() && !hasPropertiesElsewhere(part)) {
            Set<String> requiredNames =
                    part.path("required").valueStream().map(JsonNode::asText).collect(toSet());
            if (required) {
                emptyValues.put(path, JsonNodeFactory.instance.objectNode());
            }
            part.path("properties")
                    .forEachEntry((name, property) -> add(
                            property,
                            Stream.concat(path.stream(), Stream.of(name)).toList(),
                            label.isEmpty() ? "" : label + " · ",
                            required && requiredNames.contains(name)));
            return;
        }
        Kind kind = kind(part);
        if (kind == Kind.SOME_OF && required) {
            emptyValues.put(path, JsonNodeFactory.instance.arrayNode());
        }
        Localizable caption = label.isEmpty() ? text("entry.answer") : Labels.verbatim(label);
        controls.add(new Control(
                "answer-" + controls.size(),
                path,
                required ? caption : text("entry.optional", caption),
                part.path("description").asText(""),
                kind,
                options(kind == Kind.SOME_OF ? resolve(part.path("items")) : part),
                initial(kind, part.path("default"))));
    }

    /**
     * Whether a branch of the schema adds properties. Controls for the direct ones alone might never be enough then.
     */
    private static boolean hasPropertiesElsewhere(JsonNode part) {
        return Stream.of("allOf", "anyOf", "oneOf", "then", "else")
                .map(part::path)
                .anyMatch(branch -> branch.findValue("$ref") != null
                        || branch.findValues("properties").stream()
                                .flatMap(JsonNode::propertyStream)
                                .anyMatch(property -> !part.path("properties").has(property.getKey())));
    }

    /** Follows a $ref. Keywords beside it, such as a title, override those of its target. */
    private JsonNode resolve(JsonNode part) {
        if (!part.path("$ref").isTextual()) {
            return part;
        }
        String pointer =
                URLDecoder.decode(part.get("$ref").asText().substring(1).replace("+", "%2B"), UTF_8);
        ObjectNode merged = JsonNodeFactory.instance.objectNode();
        resolve(root.at(pointer)).forEachEntry(merged::set);
        part.forEachEntry(merged::set);
        return merged.without("$ref");
    }

    private Kind kind(JsonNode part) {
        if (!options(part).isEmpty()) {
            return Kind.ONE_OF;
        }
        return switch (type(part)) {
            case "number", "integer" -> Kind.NUMBER;
            case "array" -> options(resolve(part.path("items"))).isEmpty() ? Kind.JSON : Kind.SOME_OF;
            case "string" ->
                switch (part.path("format").asText()) {
                    case "date" -> Kind.DATE;
                    case "date-time" -> Kind.DATE_TIME;
                    default ->
                        part.path("maxLength").asInt() > MAX_LINE_CHARACTERS
                                        || part.path("default").asText().contains("\n")
                                ? Kind.LINES
                                : Kind.LINE;
                };
            default -> Kind.JSON;
        };
    }

    /** Ignores "null" in a list of types. */
    private static String type(JsonNode part) {
        JsonNode type = part.path("type");
        return type.isArray()
                ? type.valueStream()
                        .map(JsonNode::asText)
                        .filter(name -> !name.equals("null"))
                        .collect(joining(","))
                : type.asText();
    }

    private static List<Option> options(JsonNode part) {
        JsonNode titled = part.path("oneOf");
        if (part.has("enum")) {
            return part.get("enum")
                    .valueStream()
                    .map(value -> option(value, MissingNode.getInstance()))
                    .toList();
        } else if (part.has("const")) {
            return List.of(option(part.get("const"), MissingNode.getInstance()));
        } else if (!titled.isEmpty() && titled.valueStream().allMatch(choice -> choice.has("const"))) {
            return titled.valueStream()
                    .map(choice -> option(choice.get("const"), choice.path("title")))
                    .toList();
        }
        return type(part).equals("boolean") ? Control.YES_OR_NO : List.of();
    }

    private static Option option(JsonNode value, JsonNode title) {
        String label = title.asText(value.isTextual() ? value.asText() : value.toString());
        boolean isYesOrNo = value.isBoolean() && title.isMissingNode();
        return new Option(value.toString(), isYesOrNo ? Labels.yesOrNo(value.asBoolean()) : Labels.verbatim(label));
    }

    private static List<String> initial(Kind kind, JsonNode value) {
        if (value.isMissingNode() || value.isNull()) {
            return List.of();
        }
        return switch (kind) {
            case SOME_OF -> value.valueStream().map(JsonNode::toString).toList();
            case ONE_OF, JSON -> List.of(value.toString());
            case DATE_TIME -> List.of();
            default -> List.of(value.asText());
        };
    }
}
