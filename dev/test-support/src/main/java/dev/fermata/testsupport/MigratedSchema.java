package dev.fermata.testsupport;

import dev.fermata.migrations.internal.Migrator;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * A migrated schema that is reset after a test and handed to the next. Migrating and dropping one for each test would
 * cost the server more than the test itself does.
 *
 * @param structure the schema's {@link #STRUCTURE} just after the migration
 * @param reset the statements that restore what a test may change without changing the structure
 */
record MigratedSchema(String name, String structure, String reset) {
    /**
     * A digest that changes with any DDL in the schema, apart from replacing {@code clock()}, since DDL gives a catalog
     * row a new {@code xmin}. It also changes when queries could get other plans than on new tables: once a table has
     * statistics, or more than the ten pages that the planner assumes without them.
     */
    private static final String STRUCTURE = """
            with schema as (select oid, nspowner, nspacl from pg_namespace where nspname = current_schema()),
                relation as (select oid, xmin, reltuples from pg_class where relnamespace = (select oid from schema))
            select md5(string_agg(part, ',' order by part)) from (
                select schema::text from schema
                union all select concat(relation, pg_relation_size(oid) > 10 * 8192) from relation
                union all select concat(attrelid, attname, xmin) from pg_attribute
                    where attrelid = any(array(select oid from relation)) and attnum > 0
                union all select concat(oid, xmin) from pg_constraint where connamespace = (select oid from schema)
                union all select concat(oid, xmin) from pg_trigger where tgrelid in (select oid from relation)
                union all select concat(objid, '/', classid) from pg_depend
                    where refclassid = 'pg_namespace'::regclass and refobjid = (select oid from schema)
                union all select concat(oid, xmin) from pg_proc
                    where oid = any(array(select objid from pg_depend
                        where refclassid = 'pg_namespace'::regclass and refobjid = (select oid from schema)))
                    and (proname, pronargs) <> ('clock', 0)
            ) as parts (part)""";

    private static final Deque<MigratedSchema> SPARE = new ConcurrentLinkedDeque<>();

    static {
        if (!SharedServer.get().isTemporary()) {
            Runtime.getRuntime().addShutdownHook(new Thread(MigratedSchema::dropSpares));
        }
    }

    static MigratedSchema take() throws SQLException {
        MigratedSchema spare = SPARE.poll();
        if (spare != null) {
            return spare;
        }
        String name = TestDatabase.newSchemaName();
        new Migrator(SharedServer.get().newDataSource(), name).migrate();
        return SharedServer.get()
                .inSchema(name, session -> new MigratedSchema(name, structureOf(session), resetScript(session)));
    }

    /**
     * Resets the schema and keeps it for another test, unless this test changed its structure. It gets a new name, so
     * that a thread that outlives its test finds it gone.
     */
    void recycle() throws SQLException {
        SharedServer.get().inSchema(name, session -> {
            if (structure.equals(structureOf(session))) {
                String next = TestDatabase.newSchemaName();
                try (Statement statement = session.createStatement()) {
                    statement.execute("begin; set local lock_timeout = '30s'; %s; alter schema %s rename to %s; commit"
                            .formatted(reset, name, next));
                }
                SPARE.push(new MigratedSchema(next, structure, reset));
            }
            return name;
        });
    }

    private static String structureOf(Connection session) throws SQLException {
        return String.join("", column(session, STRUCTURE));
    }

    /** Statements that bring back the present rows, sequences and clock. They rely on the search path. */
    private static String resetScript(Connection session) throws SQLException {
        List<String> tables =
                column(session, "select quote_ident(tablename) from pg_tables where schemaname = current_schema()");
        // Waits for open transactions, as dropping the schema would.
        List<String> script = new ArrayList<>(List.of("lock table " + String.join(", ", tables)));
        for (String table : tables) {
            script.add("delete from " + table);
            column(session, "select quote_literal(stored::text) from " + table + " as stored")
                    .forEach(row -> script.add("insert into %1$s select (%2$s::%1$s).*".formatted(table, row)));
        }
        script.addAll(column(session, """
                select format('select setval(%L, %s, %L)',
                    quote_ident(sequencename), coalesce(last_value, start_value), last_value is not null)
                from pg_sequences where schemaname = current_schema()"""));
        script.addAll(column(
                session, "select replace(pg_get_functiondef('clock()'::regprocedure), current_schema() || '.', '')"));
        return String.join("; ", script);
    }

    private static List<String> column(Connection session, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = session.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private static void dropSpares() {
        SPARE.forEach(spare -> new TestDatabase(spare.name, null).close());
    }
}
