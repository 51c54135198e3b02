package dev.fermata.server.internal.web.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.internal.approval.form.Schemas;
import dev.fermata.json.Json;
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
    private static final int LONGEST_LINE = 200;

    private final Json schema;
    private final JsonNode root;
    private final List<Control> controls = new ArrayList<>();

    /** What a required object or list of choices is when nothing in it is filled in, parents first. */
    private final Map<List<String>, JsonNode> blanks = new LinkedHashMap<>();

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
        blanks.forEach((path, blank) -> put(holder, path, blank.deepCopy()));
        controls.forEach(
                control -> inputErrors.read(control, form).ifPresent(value -> put(holder, control.path(), value)));
        inputErrors.throwIfAny();
        Json answers = Json.of(holder.get(""));
        Schemas.validate("The form's answer", schema, answers);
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
            Set<String> needed =
                    part.path("required").valueStream().map(JsonNode::asText).collect(toSet());
            if (required) {
                blanks.put(path, JsonNodeFactory.instance.objectNode());
            }
            part.path("properties")
                    .forEachEntry((name, property) -> add(
                            property,
                            Stream.concat(path.stream(), Stream.of(name)).toList(),
                            label.isEmpty() ? "" : label + " · ",
                            required && needed.contains(name)));
            return;
        }
        Kind kind = kind(part);
        if (kind == Kind.SOME_OF && required) {
            blanks.put(path, JsonNodeFactory.instance.arrayNode());
        }
        controls.add(new Control(
                "answer-" + controls.size(),
                path,
                (label.isEmpty() ? "Answer" : label) + (required ? "" : " (optional)"),
                part.path("description").asText(""),
                kind,
                options(kind == Kind.SOME_OF ? resolve(part.path("items")) : part),
                initial(kind, part.path("default"))));
    }

    /** Controls for the plain properties alone might never make a valid answer then. */
    private static boolean hasPropertiesElsewhere(JsonNode part) {
        return Stream.of("allOf", "anyOf", "oneOf", "then", "else")
                .map(part::path)
                .anyMatch(branch -> branch.findValue("$ref") != null
                        || branch.findValues("properties").stream()
                                .flatMap(JsonNode::propertyStream)
                                .anyMatch(property -> !part.path("properties").has(property.getKey())));
    }

    /** What stands beside a reference, such as a title, wins over what it refers to. */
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
                        part.path("maxLength").asInt() > LONGEST_LINE
                                        || part.path("default").asText().contains("\n")
                                ? Kind.LINES
                                : Kind.LINE;
                };
            default -> Kind.JSON;
        };
    }

    /** A value that may also be null counts as of its other type. */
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
        String words = value.isBoolean()
                ? (value.asBoolean() ? "Yes" : "No")
                : value.isTextual() ? value.asText() : value.toString();
        return new Option(value.toString(), title.asText(words));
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
