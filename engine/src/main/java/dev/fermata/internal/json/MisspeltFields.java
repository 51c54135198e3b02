package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Text;
import java.util.List;
import java.util.Map;

/**
 * Jackson calls a constructor before it looks at unknown fields. So a constructor that requires a field complains that
 * it is missing, and the sender is never told that they misspelt it.
 */
final class MisspeltFields {
    private MisspeltFields() {}

    /** A hint about a field of the refused object that is close to a missing one, or else nothing. */
    static Localizable hintFor(ValueInstantiationException refusal, String json, JsonMapper mapper) {
        JsonNode object = refusedObject(refusal, json, mapper);
        List<String> known = mapper.getDeserializationConfig().introspect(refusal.getType()).findProperties().stream()
                .map(BeanPropertyDefinition::getName)
                .toList();
        List<String> missing = known.stream().filter(name -> !object.has(name)).toList();
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            Localizable suggestion = Text.suggestion(field.getKey(), missing);
            if (!known.contains(field.getKey()) && !suggestion.equals(Localizable.EMPTY)) {
                return text("json.misspeltField", Text.quote(field.getKey()), suggestion);
            }
        }
        return Localizable.EMPTY;
    }

    private static JsonNode refusedObject(ValueInstantiationException refusal, String json, JsonMapper mapper) {
        try {
            JsonNode node = mapper.readTree(json);
            for (JsonMappingException.Reference step : refusal.getPath()) {
                node = step.getFieldName() != null ? node.path(step.getFieldName()) : node.path(step.getIndex());
            }
            return node;
        } catch (JsonProcessingException brokenFurtherOn) {
            return mapper.missingNode();
        }
    }
}
