package dev.fermata.postgres.internal.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * How rows of one kind map to a table's columns.
 *
 * <p>Its statements take one array for each column. Their text is therefore the same for any number of rows, and the
 * server keeps their plans.
 */
public final class Columns<R> {
    private record Column<R>(Field<?> field, Function<R, ?> value) {
        String name() {
            return '"' + field.getName() + '"';
        }
    }

    private final DSLContext renderer;
    private final Table<?> table;
    private final List<Column<R>> columns;

    private Columns(DSLContext renderer, Table<?> table, List<Column<R>> columns) {
        this.renderer = renderer;
        this.table = table;
        this.columns = columns;
    }

    public static <R> Columns<R> of(Database database, Table<?> table) {
        return new Columns<>(database.renderer(), table, List.of());
    }

    public <V> Columns<R> with(Field<V> field, Getter<R, V> value) {
        List<Column<R>> more = new ArrayList<>(columns);
        more.add(new Column<R>(field, value::get));
        return new Columns<>(renderer, table, List.copyOf(more));
    }

    /** Reads one column's value from a row. */
    @FunctionalInterface
    public interface Getter<R, V> {
        @Nullable
        V get(R row);
    }

    public BulkStatement<R> insert() {
        return statement("insert into " + table() + " (" + each(columns, "%s") + ") select * from " + given());
    }

    /** Inserts, or updates the row that has the same first column. */
    public BulkStatement<R> upsert() {
        return insert().wrappedIn("%s on conflict (" + columns.get(0).name() + ") do update set "
                + each(after(1), "%1$s = excluded.%1$s"));
    }

    /** Updates the rows that have the same first column. */
    public BulkStatement<R> update() {
        return updateBy(1);
    }

    /** Updates the rows that agree in so many of the first columns. */
    public BulkStatement<R> updateBy(int keys) {
        return statement("update " + table() + " as stored set " + each(after(keys), "%1$s = given.%1$s") + " from "
                + given() + where(keys));
    }

    /** Deletes the rows that agree in every column. */
    public BulkStatement<R> delete() {
        return statement("delete from " + table() + " as stored using " + given() + where(columns.size()));
    }

    private BulkStatement<R> statement(String sql) {
        return new BulkStatement<>(
                sql, columns.stream().<Function<R, ?>>map(Column::value).toList());
    }

    /** In a select list the arrays are walked side by side. In a from clause each would first be copied to a table. */
    private String given() {
        String arrays = columns.stream()
                .map(column -> "unnest(?::text::"
                        + column.field().getDataType().getCastTypeName(renderer.configuration()) + "[])")
                .collect(joining(", "));
        return "(select " + arrays + ") as given (" + each(columns, "%s") + ")";
    }

    private String table() {
        return renderer.render(table);
    }

    private String where(int keys) {
        return columns.stream()
                .limit(keys)
                .map(key -> "stored.%1$s = given.%1$s".formatted(key.name()))
                .collect(joining(" and ", " where ", ""));
    }

    private List<Column<R>> after(int keys) {
        return columns.subList(keys, columns.size());
    }

    private String each(List<Column<R>> some, String format) {
        return some.stream().map(column -> format.formatted(column.name())).collect(joining(", "));
    }
}
