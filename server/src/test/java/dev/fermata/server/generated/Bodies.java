package dev.fermata.server.generated;

import static dev.fermata.testsupport.EdgeCaseGenerator.quoted;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.fermata.json.Json;
import dev.fermata.testsupport.EdgeCaseGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Makes a route's bodies and queries from the OpenAPI document. It starts from a sensible request and spoils a little
 * of it, since input that is wrong throughout would never get past the first check.
 */
public final class Bodies {
    /** For fields and parameters, by name, whose type alone does not make them sensible. */
    private static final JsonNode SENSIBLE = Json.parse("""
            {"workflow": "invoice", "input": {"reference": "r"}, "orStartWith": {"reference": "r"},
             "payload": {"reference": "r"}, "name": "paid", "zone": "Europe/Berlin", "cron": "0 9 * * *", "every": "P30D",
             "timeout": "2 working days", "duration": "PT1H", "remindAfter": "PT1H", "remindEvery": "PT1H", "wait": "1ms",
             "correctionTime": "P1D", "quorum": 1, "opens": "08:00", "closes": "16:30", "holidays": ["2040-12-24"],
             "users": ["ann"], "groups": ["board"], "exclude": {"users": ["eve"]}, "editable": ["reference"],
             "form": {"properties": {"note": {"type": "string", "maxLength": 9, "pattern": "^n+$"}}, "required": ["note"]},
             "payloadSchema": {"$defs": {"n": {"multipleOf": 1, "minimum": 0}}, "items": {"$ref": "#/$defs/n"}},
             "answers": {"note": "n"}, "edits": {"reference": "s"}, "onBehalfOf": "manager", "absent": "manager",
             "from": "2020-01-01T00:00:00Z", "to": "2020-03-01T00:00:00Z", "until": "2040-01-01T00:00:00Z"}
            """).as(JsonNode.class);

    /** Needed, although the schema cannot say so. */
    private static final Set<String> USUAL = Set.of("users", "every", "timeout", "calendar", "answers");

    private record Place(JsonNode value, Consumer<JsonNode> replace) {}

    private final JsonNode document;
    private final JsonNode operation;
    private final EdgeCaseGenerator edgeCaseGenerator;

    public Bodies(Json openApi, String method, String path, EdgeCaseGenerator edgeCaseGenerator) {
        this.document = openApi.as(JsonNode.class);
        this.operation = document.path("paths").path(path).path(method.toLowerCase(Locale.ROOT));
        this.edgeCaseGenerator = edgeCaseGenerator;
    }

    /** Empty where the route takes none. Every id in it is the given one. */
    public String nextBody(String id) {
        JsonNode schema = resolve(operation.path("requestBody")).at("/content/application~1json/schema");
        if (schema.isMissingNode()) {
            return operation.has("requestBody") || !edgeCaseGenerator.oneIn(4) ? "" : edgeCaseGenerator.json();
        }
        JsonNode body = sensible("", schema, id);
        for (int spoilt = edgeCaseGenerator.below(3); spoilt > 0 && !body.isEmpty(); spoilt--) {
            Place place = edgeCaseGenerator.oneOf(placesIn(body));
            place.replace().accept(JsonNodeFactory.instance.rawValueNode(new RawValue(insteadOf(place.value()))));
        }
        return edgeCaseGenerator.oneIn(10) ? edgeCaseGenerator.damage(body.toString()) : body.toString();
    }

    /** The cursor is one that the list has handed out, or empty. */
    public String nextQuery(String id, String cursor) {
        return operation
                .path("parameters")
                .valueStream()
                .map(this::resolve)
                .filter(parameter -> parameter.path("in").asText().equals("query"))
                .flatMap(parameter -> {
                    String name = parameter.path("name").asText();
                    if (name.equals("cursor")) {
                        return edgeCaseGenerator.oneIn(3)
                                ? Stream.empty()
                                : Stream.of("cursor=" + Urls.forged(cursor, edgeCaseGenerator));
                    } else if (!parameter.path("required").asBoolean() && !edgeCaseGenerator.oneIn(2)) {
                        return Stream.empty();
                    }
                    String usual = sensible(name, parameter.path("schema"), id).asText();
                    String value = edgeCaseGenerator.oneIn(2) ? edgeCaseGenerator.insteadOf(usual) : usual;
                    // A wait of seconds or a minute would be obeyed.
                    boolean isLongWait = name.equals("wait") && value.matches("(?s)\\s*1\\s*[sm]\\s*");
                    return isLongWait ? Stream.empty() : Stream.of(name + "=" + Urls.encode(value));
                })
                .collect(joining("&", "?", ""));
    }

    private String insteadOf(JsonNode usual) {
        if (usual.isTextual() && !edgeCaseGenerator.oneIn(5)) {
            return quoted(edgeCaseGenerator.insteadOf(usual.asText()));
        }
        return usual.isNumber() && !edgeCaseGenerator.oneIn(5) ? edgeCaseGenerator.number() : edgeCaseGenerator.json();
    }

    private JsonNode sensible(String name, JsonNode reference, String id) {
        JsonNode schema = resolve(reference);
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (SENSIBLE.has(name)) {
            return SENSIBLE.get(name).deepCopy();
        } else if (schema.has("enum")) {
            return schema.get("enum")
                    .get(edgeCaseGenerator.below(schema.get("enum").size()));
        }
        return switch (schema.path("type").asText("object")) {
            case "string" ->
                nodes.textNode(
                        switch (schema.path("format").asText()) {
                            case "uuid" -> id;
                            case "date-time" -> "2040-01-01T00:00:00Z";
                            default -> "text" + edgeCaseGenerator.below(1_000_000);
                        });
            case "integer", "number" -> nodes.numberNode(1);
            case "boolean" -> nodes.booleanNode(edgeCaseGenerator.oneIn(2));
            case "array" -> nodes.arrayNode().add(sensible("", schema.path("items"), id));
            default -> {
                ObjectNode object = nodes.objectNode();
                List<String> required = schema.path("required")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList();
                schema.path("properties").forEachEntry((field, part) -> {
                    if (required.contains(field) || edgeCaseGenerator.oneIn(4) != USUAL.contains(field)) {
                        object.set(field, sensible(field, part, id));
                    }
                });
                yield object;
            }
        };
    }

    private static List<Place> placesIn(JsonNode node) {
        List<Place> places = new ArrayList<>();
        if (node instanceof ObjectNode object) {
            object.forEachEntry((name, value) -> places.add(new Place(value, other -> object.set(name, other))));
        } else if (node instanceof ArrayNode array && !array.isEmpty()) {
            places.add(new Place(array.get(0), other -> array.set(0, other)));
        }
        node.forEach(child -> places.addAll(placesIn(child)));
        return places;
    }

    private JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? resolve(document.at(node.get("$ref").asText().substring(1))) : node;
    }
}
