package dev.fermata.internal.text;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.Utf8;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Validates input that must be stored exactly as given. Each check returns its value, or throws. The
 * argument {@code what} is the subject of the error: a field's name, or a {@link Localizable}. */
public final class Checks {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._:-]*(?<! )");
    private static final Instant EARLIEST = Instant.EPOCH;
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999999Z");

    private Checks() {}

    /** A name that a programmer chose: of a workflow, a node, an outcome or a subscription. */
    public static String name(Object what, @Nullable String name) {
        if (name == null
                || name.length() > Limits.NAME_CHARACTERS
                || !NAME.matcher(name).matches()) {
            throw new InvalidInputException(text("check.name", what, Text.quote(name), Limits.NAME_CHARACTERS));
        }
        return name;
    }

    /** An identifier from outside: a key, a tenant, a user or a group. */
    public static String key(Object what, @Nullable String key) {
        String given = notEmpty(what, key);
        requireStorable(what, given);
        int bytes = Utf8.encodedLength(given);
        if (bytes > Limits.KEY_BYTES) {
            throw new InvalidInputException(text("check.tooManyBytes", what, bytes, Limits.KEY_BYTES));
        }
        return given;
    }

    public static String title(@Nullable String title) {
        return freeText("title", notEmpty("title", title), Limits.TITLE_CHARACTERS);
    }

    public static @Nullable String comment(Object what, @Nullable String comment) {
        return comment == null ? null : freeText(what, comment, Limits.COMMENT_CHARACTERS);
    }

    /** A required comment. */
    public static String reason(Object what, @Nullable String reason) {
        return freeText(what, notEmpty(what, reason), Limits.COMMENT_CHARACTERS);
    }

    public static Duration duration(Object what, @Nullable Duration duration) {
        if (duration == null || duration.compareTo(Duration.ofMillis(1)) < 0) {
            throw new InvalidInputException(text("check.durationTooShort", what, duration));
        }
        if (duration.compareTo(Limits.LONGEST_WAIT) > 0) {
            throw new InvalidInputException(text("check.durationTooLong", what, duration));
        }
        return duration;
    }

    public static Instant instant(Object what, @Nullable Instant instant) {
        if (instant == null || instant.isBefore(EARLIEST) || instant.isAfter(LATEST)) {
            throw new InvalidInputException(text("check.instantRange", what, instant));
        }
        return instant;
    }

    public static int range(Object what, int value, int min, int max) {
        if (value < min || value > max) {
            throw new InvalidInputException(text("check.between", what, min, max, value));
        }
        return value;
    }

    private static String notEmpty(Object what, @Nullable String text) {
        if (text == null || text.isBlank()) {
            throw new InvalidInputException(text("check.empty", what));
        }
        return text;
    }

    private static String freeText(Object what, String text, int limit) {
        int characters = text.codePointCount(0, text.length());
        if (characters > limit) {
            throw new InvalidInputException(text("check.tooManyCharacters", what, characters, limit));
        }
        requireStorable(what, text);
        return text;
    }

    private static void requireStorable(Object what, String text) {
        if (!text.codePoints().allMatch(Text::isStorable)) {
            throw new InvalidInputException(text("check.unstorable", what));
        }
    }
}
