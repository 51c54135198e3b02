package dev.fermata.postgres.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.postgresql.PGStatement;

/** Bulk statements that go to the server in one round trip. Those that have no rows are left out. */
public final class Pipeline {
    private final List<String> statements = new ArrayList<>();
    private final List<String> arrays = new ArrayList<>();

    /** A transaction has few different times, and formatting one is slow. */
    private final Map<Instant, String> times = new HashMap<>();

    public <R> Pipeline add(BulkStatement<R> statement, List<R> rows) {
        if (!rows.isEmpty()) {
            statements.add(statement.sql());
            for (Function<R, ?> value : statement.values()) {
                arrays.add(literal(rows, value));
            }
        }
        return this;
    }

    /** The server skips the commit if a statement before it fails. */
    public Pipeline thenCommit() {
        statements.add("commit");
        return this;
    }

    /** Runs the statements, and returns the first column of whatever they return. */
    public List<String> run(Connection connection) throws SQLException {
        List<String> returned = new ArrayList<>();
        if (statements.isEmpty()) {
            return returned;
        }
        try (PreparedStatement pipeline = prepare(connection, String.join(";\n", statements))) {

            for (int i = 0; i < arrays.size(); i++) {
                // With a parameter of no type, the driver would split the pipeline at each statement that returns text.
                pipeline.setString(i + 1, arrays.get(i));
            }
            for (boolean hasRows = pipeline.execute();
                    hasRows || pipeline.getUpdateCount() >= 0;
                    hasRows = pipeline.getMoreResults()) {
                if (hasRows) {
                    readFirstColumn(pipeline, returned);
                }
            }
        }
        return returned;
    }

    /** Prepares statements that share a round trip, of which each must have ended before the next begins. */
    public static PreparedStatement prepare(Connection connection, String statements) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(statements);
        // With a pool's default fetch size, a query would take the rest of its locks only after the others had run.
        statement.setFetchSize(0);
        // The driver would plan each mix of statements five times on each connection before it let the server keep it.
        if (statement.isWrapperFor(PGStatement.class)) {
            PGStatement driver = statement.unwrap(PGStatement.class);
            driver.setPrepareThreshold(Math.min(driver.getPrepareThreshold(), 1));
        }
        return statement;
    }

    /**
     * An array as the server reads it, for a parameter that the statement casts. Nulls at its end are left out,
     * because the server fills the shorter arrays of a select list with them.
     */
    private <R> String literal(List<R> rows, Function<R, ?> column) {
        StringBuilder array = new StringBuilder().append('{');
        int end = 1;
        for (R row : rows) {
            Object value = column.apply(row);
            if (value == null) {
                array.append("NULL,");
            } else {
                end = append(array, value).length();
                array.append(',');
            }
        }
        array.setLength(end);
        return array.append('}').toString();
    }

    private StringBuilder append(StringBuilder array, Object value) {
        if (value instanceof Instant time) {
            return array.append(times.computeIfAbsent(time, Instant::toString));
        } else if (value instanceof UUID || value instanceof Number || value instanceof Boolean) {
            return array.append(value);
        }
        return array.append('"')
                .append(value.toString().replace("\\", "\\\\").replace("\"", "\\\""))
                .append('"');
    }

    private static void readFirstColumn(PreparedStatement statement, List<String> into) throws SQLException {
        try (ResultSet rows = statement.getResultSet()) {
            while (rows.next()) {
                into.add(rows.getString(1));
            }
        }
    }
}
