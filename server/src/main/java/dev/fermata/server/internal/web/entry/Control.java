package dev.fermata.server.internal.web.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Limits;
import dev.fermata.json.Json;
import dev.fermata.server.internal.web.display.Labels;
import dev.fermata.server.internal.web.page.FormValues;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One control of a form, for one value inside a JSON document.
 *
 * @param name its name in the form
 * @param path the value's place in the document; empty for the whole
 * @param initial what it holds before anyone types: one text, or the values of the options that are chosen
 */
public record Control(
        String name,
        List<String> path,
        Localizable label,
        String hint,
        Kind kind,
        List<Option> options,
        List<String> initial) {
    public enum Kind {
        LINE,
        LINES,
        NUMBER,
        DATE,
        DATE_TIME,
        ONE_OF,
        SOME_OF,
        /** For any value that no other kind fits. */
        JSON
    }

    /** The value is JSON text. */
    public record Option(String value, Localizable label) {}

    static final List<Option> YES_OR_NO =
            List.of(new Option("true", Labels.yesOrNo(true)), new Option("false", Labels.yesOrNo(false)));

    private static final Pattern PLAIN_NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");

    /** The posted values if the form has this control, and otherwise the initial ones. */
    public List<String> values(FormValues form) {
        return form.has(name) ? form.all(name) : initial;
    }

    public String text(FormValues form) {
        return values(form).stream().findFirst().orElse("");
    }

    /** Whether an error under this dotted path is about this value or a part of it. */
    public boolean covers(String errorPath) {
        String own = dottedPath();
        return path.isEmpty() || errorPath.equals(own) || errorPath.startsWith(own + ".");
    }

    String dottedPath() {
        return String.join(".", path);
    }

    /**
     * What was typed, or nothing if it is blank.
     *
     * @throws InvalidInputException with a message to show beside the control
     */
    Optional<JsonNode> read(FormValues form) {
        List<String> chosen =
                form.all(name).stream().filter(value -> !value.isBlank()).toList();
        if (chosen.isEmpty()) {
            return Optional.empty();
        }
        String text = chosen.get(0).strip();
        return Optional.of(
                switch (kind) {
                    case LINE, DATE -> TextNode.valueOf(text);
                    case LINES -> TextNode.valueOf(chosen.get(0));
                    case DATE_TIME ->
                        TextNode.valueOf(form.time(name).orElseThrow().toString());
                    case NUMBER -> number(text);
                    case ONE_OF, JSON -> parse(text);
                    case SOME_OF ->
                        JsonNodeFactory.instance
                                .arrayNode()
                                .addAll(chosen.stream().map(Control::parse).toList());
                });
    }

    /** A comma is refused, because "1,500" is two different amounts to different readers. */
    private static JsonNode number(String text) {
        if (text.length() > Limits.NUMBER_CHARACTERS
                || !PLAIN_NUMBER.matcher(text).matches()) {
            throw new InvalidInputException(Localizable.text("entry.notANumber"));
        }
        return parse(new BigDecimal(text).toPlainString());
    }

    private static JsonNode parse(String json) {
        return Json.parse(json).as(JsonNode.class);
    }
}
