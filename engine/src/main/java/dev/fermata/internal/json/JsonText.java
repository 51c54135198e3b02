package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.common.base.Utf8;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.MalformedJsonException;
import dev.fermata.error.TooLargeException;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** JSON as text. It is copied token by token, so a number is never parsed and keeps the digits it came with. */
public final class JsonText {
    /** Leaves room for the envelope, such as a request body, around a value of the greatest allowed depth. */
    private static final int PARSER_DEPTH = Limits.JSON_DEPTH + 10;

    private static final int LARGEST_EXPONENT_DIGITS = 4;

    private static final JsonFactory FACTORY = newFactory();

    private JsonText() {}

    static JsonFactory newFactory() {
        return new JsonFactoryBuilder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(PARSER_DEPTH)
                        .maxNumberLength(Limits.NUMBER_CHARACTERS)
                        .maxNameLength(Limits.JSON_BYTES)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(PARSER_DEPTH)
                        .build())
                .build();
    }

    /** Checks that the text is one JSON value, and drops a byte-order mark and the white space between tokens. */
    public static String compact(String text) {
        try (JsonParser parser = FACTORY.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            if (parser.nextToken() == null) {
                throw new MalformedJsonException(text("json.empty"));
            }
            String value = copyValue(parser);
            if (parser.nextToken() != null) {
                JsonLocation at = parser.currentLocation();
                throw new MalformedJsonException(text("json.trailing", at.getLineNr(), at.getColumnNr()));
            }
            return value;
        } catch (StreamConstraintsException e) {
            throw overConstraint();
        } catch (JsonProcessingException e) {
            JsonLocation at = requireNonNullElse(e.getLocation(), JsonLocation.NA);
            throw new MalformedJsonException(text("json.malformed", at.getLineNr(), at.getColumnNr(), firstClause(e)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isJson(String text) {
        try {
            compact(text);
            return true;
        } catch (MalformedJsonException e) {
            return false;
        }
    }

    /** Copies the value that starts at the parser's current token. */
    public static String copyValue(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                if (token.isNumeric()) {
                    generator.writeNumber(checkedNumber(parser.getText()));
                } else {
                    generator.copyCurrentEvent(parser);
                }
                depth += nesting(token);
            } while (depth > 0 && parser.nextToken() != null);
        }
        return escapeLoneSurrogates(text.toString());
    }

    /** Refuses a state or a payload that is too large or too deep to store. */
    public static String withinLimits(Object what, String json) {
        int bytes = Utf8.encodedLength(json);
        if (bytes > Limits.JSON_BYTES) {
            throw new TooLargeException(text("json.tooLarge", what, bytes, Limits.JSON_BYTES));
        }
        if (json.length() > 2 * Limits.JSON_DEPTH && depth(json) > Limits.JSON_DEPTH) {
            throw new InvalidInputException(text("json.tooDeep", what, Limits.JSON_DEPTH));
        }
        return json;
    }

    /** A digest that is the same for the same value, whatever the order of fields and the spelling of numbers. */
    public static String digest(String json) {
        return digest(json, Map.of());
    }

    /** Like {@link #digest(String)}, and whatever the order of sets. */
    static String sortedDigest(SetFinder.Written value) {
        UnaryOperator<List<String>> sort = members -> members.stream().sorted().toList();
        return digest(value.json(), Maps.transformValues(value.sets(), size -> sort));
    }

    /** First reorders the members of the arrays at the given JSON pointers. */
    static String digest(String json, Map<String, UnaryOperator<List<String>>> orders) {
        StringBuilder canonical = new StringBuilder();
        try (JsonParser parser = FACTORY.createParser(json)) {
            parser.nextToken();
            canonicalize(parser, orders, canonical);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Hashing.sha256().hashUnencodedChars(canonical).toString();
    }

    /** Works on tokens, because a tree can take thirty times the memory of its text. */
    private static void canonicalize(
            JsonParser parser, Map<String, UnaryOperator<List<String>>> orders, StringBuilder out) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, String> fields = new TreeMap<>();
            int start = out.append('{').length();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                canonicalize(parser, orders, out);
                fields.put(name, out.substring(start));
                out.setLength(start);
            }
            fields.forEach((name, value) ->
                    out.append(name.length()).append(':').append(name).append(value));
            out.append('}');
        } else if (token == JsonToken.START_ARRAY) {
            UnaryOperator<List<String>> order = orders.isEmpty()
                    ? null
                    : orders.get(parser.getParsingContext()
                            .getParent()
                            .pathAsPointer()
                            .toString());
            List<String> members = new ArrayList<>();
            int start = out.append('[').length();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                canonicalize(parser, orders, out);
                if (order != null) {
                    members.add(out.substring(start));
                    out.setLength(start);
                }
            }
            (order == null ? members : order.apply(members)).forEach(out::append);
            out.append(']');
        } else if (token == JsonToken.VALUE_STRING) {
            out.append('"').append(parser.getTextLength()).append(':').append(parser.getText());
        } else {
            out.append(token.isNumeric() ? parser.getDecimalValue().stripTrailingZeros() : parser.getText())
                    .append(';');
        }
    }

    /** The driver would turn half a surrogate pair into a question mark; as an escape it is plain ASCII. */
    public static String escapeLoneSurrogates(String json) {
        int i = 0;
        while (i < json.length() && !Character.isSurrogate(json.charAt(i))) {
            i++;
        }
        if (i == json.length()) {
            return json;
        }
        StringBuilder escaped = new StringBuilder(json.length());
        json.codePoints().forEach(c -> {
            if (Text.isStorable(c)) {
                escaped.appendCodePoint(c);
            } else {
                escaped.append(String.format("\\u%04X", c));
            }
        });
        return escaped.toString();
    }

    static InvalidInputException overConstraint() {
        return new InvalidInputException(text("json.overConstraint", Limits.JSON_DEPTH, Limits.NUMBER_CHARACTERS));
    }

    /** Jackson's message without its advice to programmers. */
    static String firstClause(JsonProcessingException e) {
        String message = requireNonNullElse(e.getOriginalMessage(), e.toString());
        return Text.truncate(message.split(" \\(start marker| \\(for | \\(not recognized|: enable|\\R", 2)[0], 300);
    }

    /** 1e999999999 is eleven characters here, and a gigabyte for whoever does arithmetic with it. */
    private static String checkedNumber(String number) {
        int exponent = Math.max(number.indexOf('e'), number.indexOf('E'));
        if (exponent >= 0
                && number.substring(exponent + 1).replaceFirst("^[+-]?0*", "").length() > LARGEST_EXPONENT_DIGITS) {
            throw new InvalidInputException(text("json.exponent", Text.quote(number)));
        }
        return number;
    }

    private static int depth(String json) {
        int deepest = 0;
        try (JsonParser parser = FACTORY.createParser(json)) {
            for (int depth = 0; parser.nextToken() != null; ) {
                depth += nesting(parser.currentToken());
                deepest = Math.max(deepest, depth);
            }
        } catch (IOException e) {
            throw overConstraint();
        }
        return deepest;
    }

    static int nesting(JsonToken token) {
        return token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    }
}
