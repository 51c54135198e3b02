package dev.fermata.postgres.internal.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jooq.Field;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns in a statement of constant text, read through plain JDBC. On the write path, building each query
 * and each record with jOOQ costs more than the server takes to answer.
 */
public final class Selection {
    private final List<Field<?>> columns;
    private final IdentityHashMap<Field<?>, Integer> indexes = new IdentityHashMap<>();
    private final Table<?> table;
    private final String select;

    public Selection(Table<?> table) {
        this.table = table;
        columns = List.of(table.fields());
        columns.forEach(column -> indexes.put(column, indexes.size()));
        select = columns.stream()
                .map(column -> '"' + column.getName() + '"')
                .collect(joining(", ", "select ", " from "));
    }

    /** {@code select} every column {@code from} the table. */
    public String sql(Database database) {
        return select + database.nameOf(table);
    }

    /** The rows that have one of the ids, in their order. */
    public <R> List<R> byId(Database database, Collection<UUID> ids, Function<ResultRow, R> reader) {
        return database.jdbc(connection -> {
            try (PreparedStatement statement =
                    connection.prepareStatement(sql(database) + " where id = any(?) order by id")) {
                statement.setArray(1, uuids(connection, ids));
                return read(statement.executeQuery(), reader);
            }
        });
    }

    /** Reads and closes a result that begins with the table's columns. */
    public <R> List<R> read(ResultSet result, Function<ResultRow, R> reader) throws SQLException {
        try (result) {
            List<R> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(reader.apply(row(result)));
            }
            return rows;
        }
    }

    private ResultRow row(ResultSet result) throws SQLException {
        Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns.get(i).getType() == Instant.class ? instant(result, i + 1) : result.getObject(i + 1);
        }
        return new ResultRow() {
            @Override
            public <T> T get(Field<T> column) {
                return column.getType().cast(values[requireNonNull(indexes.get(column))]);
            }
        };
    }

    public static @Nullable Instant instant(ResultSet result, int column) throws SQLException {
        OffsetDateTime time = result.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    public static Array uuids(Connection connection, Collection<UUID> ids) throws SQLException {
        return connection.createArrayOf("uuid", ids.toArray(UUID[]::new));
    }
}
