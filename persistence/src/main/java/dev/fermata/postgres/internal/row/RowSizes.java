package dev.fermata.postgres.internal.row;

import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** SQL for a row's size in bytes. PostgreSQL keeps each text's length, so none is read or decompressed. */
public final class RowSizes {
    public static final String OF_EXECUTION = sumOf("state", "cue", "agenda");
    public static final String OF_PLAIN_SUSPENSION = sumOf("payload", "original_payload", "ask", "policy", "ballot");

    public static final Field<Long> EXECUTION_BYTES = DSL.field(OF_EXECUTION, Long.class);

    /** With its decisions. */
    public static final Field<Long> SUSPENSION_BYTES = DSL.field(
            "(" + OF_PLAIN_SUSPENSION + " + (select coalesce(sum(" + sumOf("comment", "answers", "edits")
                    + "), 0) from {0} where suspension_id = {1}))",
            Long.class,
            DECISION,
            SUSPENSION.ID);

    private RowSizes() {}

    private static String sumOf(String... columns) {
        return Stream.of(columns)
                .map(column -> "coalesce(octet_length(" + column + "), 0)")
                .collect(Collectors.joining(" + ", "(", ")"));
    }
}
