package dev.fermata.execution;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Why a step, or a whole execution, did not succeed. Immutable, and can be a field of a workflow's state. */
public final class Failure {
    private final String code;
    private final String message;

    private Failure(String code, String message) {
        this.code = code;
        this.message = message;
    }

    /** A failure as a value, for a test of your own code. */
    @JsonCreator
    public static Failure of(@JsonProperty("code") String code, @JsonProperty("message") String message) {
        return new Failure(requireNonNull(code, "code"), requireNonNull(message, "message"));
    }

    /** A stable word for the kind of failure, such as {@code "timeout"}. docs/reference/workflows.md lists them. */
    @JsonProperty
    public String code() {
        return code;
    }

    /** What went wrong, for a person to read. */
    @JsonProperty
    public String message() {
        return message;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Failure that && code.equals(that.code) && message.equals(that.message);
    }

    @Override
    public int hashCode() {
        return Objects.hash(code, message);
    }

    @Override
    public String toString() {
        return code + ": " + message;
    }
}
