package dev.fermata.cli.internal.config;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.common.base.CharMatcher;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Times;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads single values in the spellings that people use. Strings and URLs may be secret, so no error quotes them. */
final class Scalars {
    static final SimpleModule MODULE = new SimpleModule()
            .addDeserializer(Integer.class, fromText(Scalars::integer))
            .addDeserializer(Boolean.class, fromText(Scalars::bool))
            .addDeserializer(Duration.class, fromText(Times::duration))
            .addDeserializer(Instant.class, fromText(Times::instant))
            .addDeserializer(URI.class, fromText(Scalars::httpUrl))
            .addDeserializer(Path.class, fromText(Path::of));

    private Scalars() {}

    /** Resolves a file name against the base, and spells an enum constant as Jackson expects it. */
    static String normalize(Class<?> type, String text, Path base) {
        String trimmed = CharMatcher.whitespace().trimFrom(text);
        if (type.isEnum()) {
            return Stream.of((Enum<?>[]) type.getEnumConstants())
                    .filter(constant -> EnumNames.matches(trimmed, constant))
                    .findFirst()
                    .orElseThrow(() ->
                            new InvalidInputException(Text.quote(text) + " is not one of " + EnumNames.all(type) + "."))
                    .name();
        }
        return type == Path.class ? resolve(trimmed, base).toString() : text;
    }

    private static Path resolve(String name, Path base) {
        if (name.isEmpty()) {
            throw new InvalidInputException("It must name a file or a folder.");
        }
        try {
            return name.startsWith("~/")
                    ? Path.of(System.getProperty("user.home"), name.substring(2))
                    : base.resolve(name);
        } catch (InvalidPathException e) {
            throw new InvalidInputException(Text.quote(name) + " is not a path: " + e.getReason() + ".");
        }
    }

    private static <T> JsonDeserializer<T> fromText(Function<String, T> parse) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                return parse.apply(CharMatcher.whitespace().trimFrom(parser.getText()));
            }
        };
    }

    private static Integer integer(String text) {
        if (!text.matches("[+-]?\\d{1,9}")) {
            throw new InvalidInputException(
                    Text.quote(text) + " is not a whole number of at most nine digits, without separators.");
        }
        return Integer.valueOf(text);
    }

    private static Boolean bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new InvalidInputException(Text.quote(text) + " is neither true nor false.");
        };
    }

    private static URI httpUrl(String text) {
        try {
            URI url = new URI(text);
            if (url.getHost() != null && text.matches("(?i)https?://.*")) {
                return url;
            }
        } catch (URISyntaxException ignored) {
            // Its message would quote the URL.
        }
        throw new InvalidInputException("It must be an address that begins with https:// or http://.");
    }
}
