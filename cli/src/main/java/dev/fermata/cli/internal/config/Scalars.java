package dev.fermata.cli.internal.config;

import com.google.common.base.CharMatcher;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Times;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one value of the configuration. Strings and addresses may be secret, so no error quotes them. */
final class Scalars {
    private static final Map<String, Boolean> TRUTH =
            Map.of("true", true, "yes", true, "on", true, "false", false, "no", false, "off", false);

    private Scalars() {}

    static Object read(Class<?> type, String text, Path base) {
        String bare = CharMatcher.whitespace().trimFrom(text);
        if (type == String.class) {
            return text;
        } else if (type == Integer.class) {
            if (!bare.matches("[+-]?\\d{1,9}")) {
                throw new InvalidInputException(
                        Text.quote(text) + " is not a whole number of at most nine digits, without separators.");
            }
            return Integer.valueOf(bare);
        } else if (type == Boolean.class) {
            return Optional.ofNullable(TRUTH.get(bare.toLowerCase(Locale.ROOT)))
                    .orElseThrow(() -> new InvalidInputException(Text.quote(text) + " is neither true nor false."));
        } else if (type == Duration.class) {
            return Times.duration(bare);
        } else if (type == Instant.class) {
            return Times.instant(bare);
        } else if (type == Path.class) {
            return path(bare, base);
        } else if (type == URI.class) {
            return address(bare);
        }
        return Stream.of(type.getEnumConstants())
                .filter(constant -> EnumNames.spells(bare, (Enum<?>) constant))
                .findFirst()
                .orElseThrow(() ->
                        new InvalidInputException(Text.quote(text) + " is not one of " + EnumNames.all(type) + "."));
    }

    private static Path path(String text, Path base) {
        try {
            if (!text.isEmpty()) {
                return text.startsWith("~/")
                        ? Path.of(System.getProperty("user.home"), text.substring(2))
                        : base.resolve(text);
            }
        } catch (InvalidPathException e) {
            throw new InvalidInputException(Text.quote(text) + " is not a path: " + e.getReason() + ".");
        }
        throw new InvalidInputException("It must name a file or a folder.");
    }

    private static URI address(String text) {
        try {
            URI address = new URI(text);
            if (address.getHost() != null && text.matches("(?i)https?://.*")) {
                return address;
            }
        } catch (URISyntaxException ignored) {
            // The answer is the same.
        }
        throw new InvalidInputException("It must be an address that begins with https:// or http://.");
    }
}
