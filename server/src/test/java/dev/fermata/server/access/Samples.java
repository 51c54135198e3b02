package dev.fermata.server.access;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Stream;

/** Makes bodies that pass validation, so that what refuses a request is the check of its caller. */
public final class Samples {
    /** The key of the estate's execution. */
    static final String KEY = "order-1";

    /** For fields, by name, whose type alone does not make them valid. */
    private final JsonNode values = Json.parse("""
            {"workflow": "invoice", "key": "%s", "name": "paid", "input": {"reference": "r"}, "payload": {"reference": "r"},
             "ask": {"users": ["ann"]}, "voters": {"users": ["ann"]}, "timeout": "PT1H", "every": "P30D", "zone": "UTC",
             "from": "2020-01-01T00:00:00Z", "to": "2020-01-02T00:00:00Z", "until": "%s"}
            """.formatted(KEY, Instant.now().plus(Duration.ofDays(2))))
            .as(JsonNode.class);

    private final JsonNode document;

    private final String id;

    /** Every id in a body is the given one. */
    public Samples(Json openApi, String id) {
        this.id = id;
        this.document = openApi.as(JsonNode.class);
    }

    /** The required fields of the body that the OpenAPI document describes. */
    public String bodyFor(String method, String path) {
        JsonNode body = resolve(operation(method, path).path("requestBody"));
        JsonNode schema = body.path("content").path("application/json").path("schema");
        return schema.isMissingNode() ? "" : sample(schema).toString();
    }

    /** The required query parameters, after a question mark. */
    public String queryFor(String method, String path) {
        return operation(method, path)
                .path("parameters")
                .valueStream()
                .map(this::resolve)
                .filter(parameter -> parameter.path("in").asText().equals("query")
                        && parameter.path("required").asBoolean())
                .map(parameter -> parameter.path("name").asText() + "="
                        + valueOf(parameter.path("name").asText(), parameter.path("schema"))
                                .asText())
                .collect(joining("&", "?", ""));
    }

    private JsonNode operation(String method, String path) {
        return document.path("paths").path(path).path(method.toLowerCase(Locale.ROOT));
    }

    private JsonNode valueOf(String name, JsonNode schema) {
        return values.has(name) ? values.get(name) : sample(schema);
    }

    private JsonNode sample(JsonNode reference) {
        JsonNode schema = resolve(reference);
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (schema.has("enum")) {
            return schema.get("enum").get(0);
        }
        return switch (schema.path("type").asText("object")) {
            case "string" -> nodes.textNode(schema.path("format").asText().equals("uuid") ? id : "text");
            case "integer", "number" -> nodes.numberNode(1);
            case "boolean" -> nodes.booleanNode(true);
            case "array" -> nodes.arrayNode().add(sample(schema.path("items")));
            default -> {
                ObjectNode object = nodes.objectNode();
                JsonNode properties = schema.path("properties");
                // A schedule needs "every" or "cron", which its schema cannot say.
                Stream.concat(
                                schema.path("required").valueStream().map(JsonNode::asText),
                                Stream.of("every").filter(properties::has))
                        .forEach(name -> object.set(name, valueOf(name, properties.path(name))));
                yield object;
            }
        };
    }

    private JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? resolve(document.at(node.get("$ref").asText().substring(1))) : node;
    }
}
