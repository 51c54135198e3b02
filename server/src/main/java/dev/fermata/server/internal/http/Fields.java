package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.error.TooLargeException;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a body's fields after it has been read, so that a misspelt field is reported as such and not as missing. */
public final class Fields {
    private Fields() {}

    public static <T> T required(String path, @Nullable T value) {
        if (value == null || value.equals(Json.NULL)) {
            throw new InvalidInputException(text("http.field.required", Text.quote(path)));
        }
        return value;
    }

    /** Empty for a field that is missing or null. */
    public static <T> Optional<T> given(@Nullable T value) {
        return Optional.ofNullable(value).filter(present -> !present.equals(Json.NULL));
    }

    public static boolean isSet(@Nullable Boolean flag) {
        return Boolean.TRUE.equals(flag);
    }

    /** Applies an optional field to the target, {@linkplain #checked naming the field} in any error. */
    public static <T, V> T applied(String path, @Nullable V value, T target, BiFunction<T, V, T> with) {
        return given(value)
                .map(present -> checked(path, () -> with.apply(target, present)))
                .orElse(target);
    }

    /** Adds the field's path to the message of a value that the engine refuses. */
    public static <T> T checked(String path, Supplier<T> value) {
        try {
            return value.get();
        } catch (TooLargeException e) {
            throw new TooLargeException(text("http.field.tooLarge", Text.quote(path), e.localizable()));
        } catch (InvalidInputException e) {
            throw invalid(path, e.localizable());
        }
    }

    public static InvalidInputException invalid(String path, Localizable reason) {
        return new InvalidInputException(text("http.field.invalid", Text.quote(path), reason));
    }
}
