package dev.fermata.postgres.internal.sql;

import java.util.List;
import java.util.function.Function;

/** A statement of constant text that takes an array for each of the values, as text that it casts. */
public record BulkStatement<R>(String sql, List<Function<R, ?>> values) {
    /** Puts this statement in place of the template's {@code %s}. */
    public BulkStatement<R> wrappedIn(String template) {
        return new BulkStatement<>(template.replace("%s", sql), values);
    }
}
