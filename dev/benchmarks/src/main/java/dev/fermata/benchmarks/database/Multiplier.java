package dev.fermata.benchmarks.database;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Fills Fermata's tables with copies of the executions in them, which is far quicker than running each. It reads the
 * tables and columns from the catalogue, so it needs no update after changes to the schema. No engine may be running.
 */
public final class Multiplier {
    private static final String TABLES = """
            select distinct table_name from information_schema.columns
            join information_schema.tables using (table_schema, table_name)
            where table_schema = 'fermata' and table_type = 'BASE TABLE'
              and (table_name = 'execution' or column_name in ('execution_id', 'suspension_id'))""";

    private static final String COLUMNS = """
             from information_schema.columns
            where table_schema = 'fermata' and table_name = ? and is_generated = 'NEVER' and is_identity = 'NO'
            order by ordinal_position""";

    // An id begins with 48 bits of time. Moving all ids and times back alike keeps references and index order intact.
    private static final String EARLIER_ID = """
            create function pg_temp.earlier(id uuid, ms bigint) returns uuid language sql immutable as $$
              select encode(
                substr(int8send(('x' || encode(substr(uuid_send(id), 1, 6), 'hex'))::bit(48)::bigint - ms), 3)
                  || substr(uuid_send(id), 7), 'hex')::uuid $$""";

    private static final String SHIFT = "{shift}";

    private Multiplier() {}

    public static void multiply(Sql sql, int times) {
        long spanMillis = 1_000
                + sql.number(
                        "select (extract(epoch from clock_timestamp() - min(created_at)) * 1000)::bigint from fermata.execution");
        sql.execute(EARLIER_ID);
        for (String table : sql.column(TABLES)) {
            String insert = setAside(sql, table);
            // Oldest first, as the engine would have written them.
            for (int copy = times - 1; copy >= 0; copy--) {
                sql.execute(insert.replace(SHIFT, Long.toString(copy * spanMillis)));
            }
        }
        sql.execute("discard temp");
        // Inserts that were reported only after the vacuum would trigger another, in the middle of a run.
        sql.execute("select pg_stat_force_next_flush()");
        sql.execute("vacuum analyze");
        sql.execute("checkpoint");
    }

    /** Moves a table's rows to a temporary one, and returns the statement that inserts one copy of them. */
    private static String setAside(Sql sql, String table) {
        List<String> names = sql.column("select quote_ident(column_name)" + COLUMNS, table);
        List<String> types = sql.column("select udt_name" + COLUMNS, table);
        String columns = String.join(", ", names);
        String values = IntStream.range(0, names.size())
                .mapToObj(i -> shifted(names.get(i), types.get(i)))
                .collect(joining(", "));
        sql.execute("create temp table seed_%s as select %s from fermata.%s order by %s"
                .formatted(table, columns, table, names.contains("execution_id") ? "execution_id, 1, 2" : "1"));
        sql.execute("truncate fermata." + table);
        return "insert into fermata.%s (%s) select %s from seed_%s".formatted(table, columns, values, table);
    }

    private static String shifted(String column, String type) {
        return switch (type) {
            case "uuid" -> "pg_temp.earlier(" + column + ", " + SHIFT + ")";
            case "timestamptz" -> column + " - interval '" + SHIFT + " ms'";
            default -> column;
        };
    }
}
