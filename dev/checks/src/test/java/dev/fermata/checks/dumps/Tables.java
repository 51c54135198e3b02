package dev.fermata.checks.dumps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.google.common.io.Resources;
import dev.fermata.testsupport.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Reads all of a schema's tables, whichever they are. */
final class Tables {
    private static final String HISTORY = "fermata_migration";

    /** The migrations' own table is in no script. */
    private static final String CREATE_HISTORY = """
            select 'create table fermata_migration (' || string_agg(
                concat_ws(' ', attname, format_type(atttypid, atttypmod), case when attnotnull then 'not null' end,
                    'default ' || pg_get_expr(adbin, adrelid)),
                ', ' order by attnum) || ', primary key (installed_rank));'
            from pg_attribute left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum)
            where attrelid = 'fermata_migration'::regclass and attnum > 0""";

    private static final String SEQUENCES = """
            select format('select setval(%L, %s);', sequencename, last_value)
            from pg_sequences where schemaname = current_schema and last_value is not null""";

    /** Gives paths such as {@code suspension.policy/levels[]/ask}. An event's have its type too. */
    private static final String JSON_FIELDS = """
            with recursive field (path, value) as (
                select '%1$s.' || cell.key || coalesce(' of ' || (to_jsonb(stored) ->> 'type'), ''), cell.value::jsonb
                from %1$s as stored, jsonb_each_text(to_jsonb(stored)) as cell
                where cell.key <> 'state' and cell.value ~ '^[[{]'
                union all
                select path || part.name, part.value from field, lateral (
                    select '/' || key, value
                    from jsonb_each(case when jsonb_typeof(field.value) = 'object' then field.value end)
                    union all
                    select '[]', value
                    from jsonb_array_elements(case when jsonb_typeof(field.value) = 'array' then field.value end)
                ) as part (name, value))
            select distinct path from field""";

    private Tables() {}

    static List<String> names(TestDatabase database) {
        return database.column(
                String.class, "select tablename from pg_tables where schemaname = current_schema order by 1");
    }

    /** Where each field of the stored JSON is. Users' states are left out. */
    static Set<String> jsonFields(TestDatabase database) {
        return names(database).stream()
                .flatMap(table -> database.column(String.class, JSON_FIELDS.formatted(table)).stream())
                .collect(toCollection(TreeSet::new));
    }

    /** The statements that make the schema again, with its rows as of one moment. */
    static String asSql(TestDatabase database) throws IOException, SQLException {
        List<String> lines = new ArrayList<>();
        for (String script : database.column(
                String.class, "select script from " + HISTORY + " where type = 'SQL' order by installed_rank")) {
            Resources.readLines(Resources.getResource("dev/fermata/migrations/sql/" + script), UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.strip().startsWith("--"))
                    .map(line -> line.replaceAll(" +", " "))
                    .forEach(lines::add);
        }
        lines.addAll(database.column(String.class, CREATE_HISTORY));
        // The scripts make rows of their own.
        lines.add("truncate " + String.join(", ", names(database)) + ";");
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("begin isolation level repeatable read; set local time zone 'UTC'");
            for (String table : names(database)) {
                try (ResultSet rows = statement.executeQuery("select * from " + table + " order by 1, 2")) {
                    insert(table, rows).ifPresent(lines::add);
                }
            }
        }
        lines.addAll(database.column(String.class, SEQUENCES));
        return String.join("\n", lines) + "\n";
    }

    private static Optional<String> insert(String table, ResultSet rows) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            columns.add(rows.getMetaData().getColumnName(i));
        }
        List<String> tuples = new ArrayList<>();
        while (rows.next()) {
            StringJoiner tuple = new StringJoiner(",", "(", ")");
            for (String column : columns) {
                String text = rows.getString(column);
                tuple.add(text == null ? "null" : "'" + text.replace("'", "''") + "'");
            }
            tuples.add(tuple.toString());
        }
        return tuples.isEmpty()
                ? Optional.empty()
                : Optional.of("insert into %s (%s) overriding system value values\n%s;"
                        .formatted(table, String.join(", ", columns), String.join(",\n", tuples)));
    }
}
