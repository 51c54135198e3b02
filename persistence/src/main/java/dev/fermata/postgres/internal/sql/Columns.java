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

    /** Adds a column. The first is the key by which rows are updated and deleted. */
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

    public BulkStatement<R> upsert() {
        return insert().wrappedIn(
                        "%s on conflict (" + key() + ") do update set " + each(others(), "%1$s = excluded.%1$s"));
    }

    public BulkStatement<R> update() {
        return statement("update " + table() + " as stored set " + each(others(), "%1$s = given.%1$s") + " from "
                + given() + " where stored." + key() + " = given." + key());
    }

    public BulkStatement<R> delete() {
        return statement("delete from " + table() + " as stored using " + given() + " where stored." + key()
                + " = given." + key());
    }

    private BulkStatement<R> statement(String sql) {
        return new BulkStatement<>(
                sql, columns.stream().<Function<R, ?>>map(Column::value).toList());
    }

    private String given() {
        String arrays = columns.stream()
                .map(column -> "?::" + column.field().getDataType().getCastTypeName(renderer.configuration()) + "[]")
                .collect(joining(", "));
        return "unnest(" + arrays + ") as given (" + each(columns, "%s") + ")";
    }

    private String table() {
        return renderer.render(table);
    }

    private String key() {
        return columns.get(0).name();
    }

    private List<Column<R>> others() {
        return columns.subList(1, columns.size());
    }

    private String each(List<Column<R>> some, String format) {
        return some.stream().map(column -> format.formatted(column.name())).collect(joining(", "));
    }
}
