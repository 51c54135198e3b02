package dev.fermata.server.internal.http;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a body's fields after it has been read, so that a misspelt field is reported as such and not as missing. */
public final class Fields {
    private Fields() {}

    public static <T> T required(String path, @Nullable T value) {
        if (value == null || value.equals(Json.NULL)) {
            throw new InvalidInputException("The field " + Text.quote(path) + " is required.");
        }
        return value;
    }

    /** Adds the field's path to the message of a value that the engine refuses. */
    public static <T> T checked(String path, Supplier<T> value) {
        try {
            return value.get();
        } catch (InvalidInputException e) {
            throw new InvalidInputException("The field " + Text.quote(path) + " is not valid: " + e.getMessage());
        }
    }
}
