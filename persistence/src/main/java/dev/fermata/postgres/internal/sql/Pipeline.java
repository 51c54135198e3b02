package dev.fermata.postgres.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Bulk statements that go to the server in one round trip. Those that have no rows are left out. */
public final class Pipeline {
    private final List<String> statements = new ArrayList<>();
    private final List<String[]> arrays = new ArrayList<>();

    public <R> Pipeline add(BulkStatement<R> statement, List<R> rows) {
        if (!rows.isEmpty()) {
            statements.add(statement.sql());
            for (Function<R, ?> value : statement.values()) {
                arrays.add(rows.stream()
                        .map(value)
                        .map(each -> Objects.toString(each, null))
                        .toArray(String[]::new));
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
                pipeline.setArray(i + 1, connection.createArrayOf("text", arrays.get(i)));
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

    private static void readFirstColumn(PreparedStatement statement, List<String> into) throws SQLException {
        try (ResultSet rows = statement.getResultSet()) {
            while (rows.next()) {
                into.add(rows.getString(1));
            }
        }
    }
}
