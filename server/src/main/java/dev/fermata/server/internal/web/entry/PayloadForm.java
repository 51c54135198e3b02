package dev.fermata.server.internal.web.entry;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.fermata.json.Json;
import dev.fermata.server.internal.web.display.Labels;
import dev.fermata.server.internal.web.entry.Control.Kind;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.Format;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Controls for editing a payload's values. A value whose control was not edited stays as it is. */
public final class PayloadForm {
    /** A field with more values than this is edited as JSON. */
    private static final int MAX_CONTROLS = 40;

    private static final int MAX_LINE_CHARACTERS = 80;

    private final JsonNode payload;
    private final List<Control> controls = new ArrayList<>();
    private final Map<String, String> originalTexts = new HashMap<>();

    private PayloadForm(Json payload) {
        this.payload = payload.as(JsonNode.class);
    }

    /** For the fields with these dotted paths. */
    public static PayloadForm ofFields(Json payload, List<String> fields) {
        PayloadForm form = new PayloadForm(payload);
        fields.stream()
                .filter(field -> fields.stream().noneMatch(outer -> field.startsWith(outer + ".")))
                .forEach(field -> form.addField(Splitter.on('.').splitToList(field)));
        return form;
    }

    public static PayloadForm ofWhole(Json payload) {
        PayloadForm form = new PayloadForm(payload);
        if (!payload.equals(Json.NULL)) {
            form.addField(List.of());
        }
        return form;
    }

    public List<Control> controls() {
        return List.copyOf(controls);
    }

    /**
     * The new values by their dotted paths, if there are any.
     *
     * @throws InvalidFieldsException if one cannot be read
     */
    public Optional<Json> readEdits(FormValues form) {
        Map<String, JsonNode> edits = new LinkedHashMap<>();
        changes(form).forEach((control, value) -> edits.put(control.dottedPath(), value));
        return edits.isEmpty() ? Optional.empty() : Optional.of(Json.of(edits));
    }

    /** Like {@link #readEdits}, but gives the whole payload with the new values in it. */
    public Optional<Json> readPayload(FormValues form) {
        Map<Control, JsonNode> changes = changes(form);
        JsonNode changed = payload.deepCopy();
        for (Map.Entry<Control, JsonNode> change : changes.entrySet()) {
            changed = replace(changed, change.getKey().path(), change.getValue());
        }
        return changes.isEmpty() ? Optional.empty() : Optional.of(Json.of(changed));
    }

    private Map<Control, JsonNode> changes(FormValues form) {
        InputErrors inputErrors = new InputErrors();
        Map<Control, JsonNode> changes = new LinkedHashMap<>();
        for (Control control : controls) {
            if (control.values(form).equals(control.initial())) {
                continue;
            }
            String original = originalTexts.get(control.name());
            if (original != null) {
                changes.put(control, TextNode.valueOf(BrowserText.edited(original, control.text(form))));
            } else {
                inputErrors
                        .read(control, form)
                        .ifPresentOrElse(
                                value -> changes.put(control, value),
                                () -> inputErrors.add(control, text("entry.needsValue")));
            }
        }
        inputErrors.throwIfAny();
        return changes;
    }

    private static JsonNode replace(JsonNode current, List<String> path, JsonNode value) {
        if (path.isEmpty()) {
            return value;
        }
        JsonNode part = replace(child(current, path.get(0)), path.subList(1, path.size()), value);
        if (current instanceof ArrayNode array) {
            array.set(Integer.parseInt(path.get(0)), part);
        } else {
            ((ObjectNode) current).set(path.get(0), part);
        }
        return current;
    }

    private static JsonNode child(JsonNode parent, String name) {
        return parent.isArray() ? parent.path(requireNonNullElse(Ints.tryParse(name), -1)) : parent.path(name);
    }

    private void addField(List<String> path) {
        JsonNode value = payload;
        List<String> labels = new ArrayList<>();
        for (String name : path) {
            labels.add(label(value, name));
            value = child(value, name);
        }
        if (!value.isMissingNode()) {
            add(value, path, labels, countValues(value) <= MAX_CONTROLS);
        }
    }

    private void add(JsonNode value, List<String> path, List<String> labels, boolean expand) {
        if (expand && !value.isEmpty()) {
            Stream<String> names = value.isArray()
                    ? IntStream.range(0, value.size()).mapToObj(String::valueOf)
                    : value.propertyStream().map(Map.Entry::getKey);
            names.forEach(
                    name -> add(child(value, name), append(path, name), append(labels, label(value, name)), true));
            return;
        }
        String text = value.isTextual() ? BrowserText.asPostedBack(value.asText()) : BrowserText.ofJson(value);
        Kind kind = switch (value.getNodeType()) {
            case STRING -> text.length() > MAX_LINE_CHARACTERS || text.contains("\n") ? Kind.LINES : Kind.LINE;
            case NUMBER -> Kind.NUMBER;
            case BOOLEAN -> Kind.ONE_OF;
            default -> Kind.JSON;
        };
        String name = "edit-" + controls.size();
        if (value.isTextual()) {
            originalTexts.put(name, value.asText());
        }
        controls.add(new Control(
                name,
                path,
                labels.isEmpty() ? text("entry.content") : Labels.verbatim(String.join(" · ", labels)),
                "",
                kind,
                Control.YES_OR_NO,
                List.of(text)));
    }

    private static String label(JsonNode parent, String name) {
        return parent.isArray() ? String.valueOf(requireNonNullElse(Ints.tryParse(name), -1) + 1) : Format.label(name);
    }

    private static long countValues(JsonNode value) {
        return value.isEmpty()
                ? 1
                : value.valueStream().mapToLong(PayloadForm::countValues).sum();
    }

    private static List<String> append(List<String> list, String last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
