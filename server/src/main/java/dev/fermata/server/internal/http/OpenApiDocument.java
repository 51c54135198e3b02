package dev.fermata.server.internal.http;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.io.Resources;
import dev.fermata.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The OpenAPI document, put together from {@code common.yaml} and one file for each group of routes. */
public final class OpenApiDocument {
    private static final String FOLDER = "/dev/fermata/server/openapi/";
    private static final YAMLMapper YAML = YAMLMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final ObjectNode document = read("common.yaml");

    OpenApiDocument() {}

    void include(String file) {
        ObjectNode part = read(file);
        addAll(part.path("paths"), document.withObjectProperty("paths"), file);
        ObjectNode components = document.withObjectProperty("components");
        part.path("components")
                .forEachEntry((kind, entries) -> addAll(entries, components.withObjectProperty(kind), file));
    }

    public Json toJson() {
        return Json.of(document);
    }

    private static void addAll(JsonNode entries, ObjectNode target, String file) {
        entries.forEachEntry((name, entry) -> {
            if (target.putIfAbsent(name, entry) != null) {
                throw new IllegalStateException(file + " defines " + name + ", which another file has defined.");
            }
        });
    }

    private static ObjectNode read(String file) {
        try (InputStream yaml =
                Resources.getResource(OpenApiDocument.class, FOLDER + file).openStream()) {
            return YAML.readValue(yaml, ObjectNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + FOLDER + file, e);
        }
    }
}
