package dev.fermata.postgres.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Bulk statements that go to the server in one round trip. Those that have no rows are left out. */
public final class Pipeline {
    private final List<String> statements = new ArrayList<>();
    private final List<String> arrays = new ArrayList<>();

    public <R> Pipeline add(BulkStatement<R> statement, List<R> rows) {
        if (!rows.isEmpty()) {
            statements.add(statement.sql());
            for (Function<R, ?> value : statement.values()) {
                arrays.add(literal(rows, value));
            }
        }
        return this;
    }

    /** Runs the statements, and returns the first column of whatever they return. */
    public List<String> run(Connection connection) throws SQLException {
        List<String> returned = new ArrayList<>();
        if (statements.isEmpty()) {
            return returned;
        }
        try (PreparedStatement pipeline = connection.prepareStatement(String.join(";\n", statements))) {
            for (int i = 0; i < arrays.size(); i++) {
                pipeline.setObject(i + 1, arrays.get(i), Types.OTHER);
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

    /** An array as the server reads it, for a parameter whose type the statement gives. Neighbours are often the same. */
    private static <R> String literal(List<R> rows, Function<R, ?> column) {
        StringBuilder array = new StringBuilder(rows.size() * 16).append('{');
        Object previous = null;
        String element = "NULL";
        for (R row : rows) {
            Object value = column.apply(row);
            if (!Objects.equals(value, previous)) {
                previous = value;
                element = value == null
                        ? "NULL"
                        : '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
            }
            array.append(element).append(',');
        }
        array.setCharAt(array.length() - 1, '}');
        return array.toString();
    }

    private static void readFirstColumn(PreparedStatement statement, List<String> into) throws SQLException {
        try (ResultSet rows = statement.getResultSet()) {
            while (rows.next()) {
                into.add(rows.getString(1));
            }
        }
    }
}
