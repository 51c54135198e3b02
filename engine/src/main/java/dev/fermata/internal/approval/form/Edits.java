package dev.fermata.internal.approval.form;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes the editable fields of a payload and keeps the exact text of the rest. Pure.
 *
 * <p>A path is dotted, with a number for an item of an array: {@code lines.0.amount}. What is inside an editable field
 * is editable too. Objects are merged, so an edit never adds a field to one or removes one; any other value is
 * replaced.
 */
public final class Edits {
    private static final Splitter DOTS = Splitter.on('.');
    private static final int SUGGESTIONS = 1_000;

    /** A new value for a field or, if {@code rest} has more of the path, for something inside it. */
    private record Edit(@Nullable String rest, Json value) {}

    /** Tells Jackson to keep the fields in order, and their values as text. */
    static final class Members extends LinkedHashMap<String, Json> {
        private static final long serialVersionUID = 1L;
    }

    private final List<List<String>> editable;
    private final FieldErrors errors = new FieldErrors();

    private Edits(List<String> editable) {
        this.editable = editable.stream().map(DOTS::splitToList).toList();
    }

    /** Throws {@link InvalidInputException} if there are too many paths, or one names nothing in the payload. */
    public static void checkFields(Json payload, List<String> editable) {
        Checks.range(text("form.subject.editableCount"), editable.size(), 0, Limits.EDITABLE_FIELDS);
        JsonNode root = payload.as(JsonNode.class);
        for (String field : editable) {
            String pointer = Checks.key(text("form.subject.editableField"), field)
                    .replace("~", "~0")
                    .replace("/", "~1")
                    .replace('.', '/');
            if (root.at("/" + pointer).isMissingNode()) {
                List<String> known = new ArrayList<>();
                collectPaths(root, "", known);
                throw new InvalidInputException(
                        text("form.editableMissing", Text.quote(field), Text.suggestion(field, known)));
            }
        }
    }

    /**
     * The payload with the edits, which are an object of new values, nested or with dotted keys. A value that equals
     * the current one is no change, and so is allowed for any field: a caller may send the whole payload back.
     *
     * @throws InvalidFieldsException if a field is unknown, not editable, given twice or given another type
     * @throws InvalidInputException if the result is too large or too deep for a payload
     */
    public static Json apply(Json payload, Json edits, List<String> editable) {
        Edits editor = new Edits(editable);
        Json edited = payload;
        if (isObject(edits)) {
            edited = editor.editInside(payload, List.of(), editsOf(edits).toList());
        } else {
            editor.errors.add(List.of(), text("form.problem.notAnObject", typeOf(edits)));
        }
        editor.errors.throwIfAny(summary -> text("form.editsInvalid", summary));
        JsonText.withinLimits(text("form.subject.editedPayload"), edited.toString());
        return edited;
    }

    private Json edit(Json current, List<String> path, List<Edit> edits) {
        List<Edit> merged = edits.stream()
                .flatMap(edit -> edit.rest() == null && isObject(edit.value()) && isObject(current)
                        ? editsOf(edit.value())
                        : Stream.of(edit))
                .toList();
        if (merged.stream().allMatch(edit -> edit.rest() != null)) {
            return editInside(current, path, merged);
        } else if (merged.size() > 1) {
            errors.add(path, text("form.problem.editedTwice"));
            return current;
        }
        return replace(current, path, merged.get(0).value());
    }

    private Json editInside(Json current, List<String> path, List<Edit> edits) {
        Map<String, Json> parts = partsOf(current);
        Map<String, List<Edit>> byPart = new LinkedHashMap<>();
        for (Edit edit : edits) {
            String rest = requireNonNull(edit.rest());
            int dot = parts.containsKey(rest) ? -1 : rest.indexOf('.');
            String name = dot < 0 ? rest : rest.substring(0, dot);
            if (parts.containsKey(name)) {
                byPart.computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(new Edit(dot < 0 ? null : rest.substring(dot + 1), edit.value()));
            } else {
                errors.add(child(path, rest), text("form.problem.notInPayload"));
            }
        }
        Map<String, Json> edited = new LinkedHashMap<>(parts);
        byPart.forEach((name, own) -> edited.put(name, edit(requireNonNull(parts.get(name)), child(path, name), own)));
        return edited.equals(parts) ? current : Json.of(isObject(current) ? edited : edited.values());
    }

    private Json replace(Json current, List<String> path, Json value) {
        if (JsonText.digest(current.toString()).equals(JsonText.digest(value.toString()))) {
            return current;
        } else if (editable.stream().noneMatch(field -> startsWith(path, field))) {
            errors.add(path, text("form.problem.notEditable"));
            return current;
        } else if (!current.equals(Json.NULL) && !typeOf(current).equals(typeOf(value))) {
            errors.add(path, text("form.problem.typeChanged", typeOf(current), typeOf(value)));
            return current;
        }
        return value;
    }

    private static Stream<Edit> editsOf(Json object) {
        return partsOf(object).entrySet().stream().map(field -> new Edit(field.getKey(), field.getValue()));
    }

    /** An object's fields, or an array's items by their numbers. */
    private static Map<String, Json> partsOf(Json value) {
        if (isObject(value)) {
            return value.as(Members.class);
        }
        Map<String, Json> parts = new LinkedHashMap<>();
        if (value.toString().startsWith("[")) {
            for (Json item : value.as(Json[].class)) {
                parts.put(String.valueOf(parts.size()), item);
            }
        }
        return parts;
    }

    private static void collectPaths(JsonNode node, String prefix, List<String> paths) {
        Stream<Map.Entry<String, JsonNode>> parts = node.isArray()
                ? IntStream.range(0, node.size()).mapToObj(i -> Map.entry(String.valueOf(i), node.get(i)))
                : node.propertyStream();
        parts.takeWhile(part -> paths.size() < SUGGESTIONS)
                .filter(part -> !part.getKey().contains(".")
                        && prefix.length() + part.getKey().length() <= Limits.KEY_BYTES)
                .forEach(part -> {
                    paths.add(prefix + part.getKey());
                    collectPaths(part.getValue(), prefix + part.getKey() + ".", paths);
                });
    }

    private static boolean isObject(Json value) {
        return value.toString().startsWith("{");
    }

    private static Localizable typeOf(Json value) {
        return switch (value.toString().charAt(0)) {
            case '{' -> text("form.type.object");
            case '[' -> text("form.type.array");
            case '"' -> text("form.type.string");
            case 't', 'f' -> text("form.type.boolean");
            case 'n' -> text("form.type.null");
            default -> text("form.type.number");
        };
    }

    private static boolean startsWith(List<String> path, List<String> prefix) {
        return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
    }

    private static List<String> child(List<String> path, String name) {
        return ImmutableList.<String>builder().addAll(path).add(name).build();
    }
}
