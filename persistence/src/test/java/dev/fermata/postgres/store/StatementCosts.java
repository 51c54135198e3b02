package dev.fermata.postgres.store;

import dev.fermata.embedded.LocalPostgres;
import dev.fermata.postgres.PostgresStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A PostgreSQL of its own, which counts the buffers that each statement reads. */
final class StatementCosts implements AutoCloseable {
    /** Keeps the test's own statements out of the counts. */
    private static final String UNCOUNTED = "set pg_stat_statements.track = 'none'; set search_path = fermata, public";

    record Cost(long calls, long buffers) {
        long perCall() {
            return buffers / calls;
        }
    }

    private final LocalPostgres server;
    private final Connection connection;

    StatementCosts(Path directory) throws SQLException {
        try (LocalPostgres first = LocalPostgres.start(directory);
                Connection setUp = DriverManager.getConnection(first.jdbcUrl());
                Statement statement = setUp.createStatement()) {
            statement.execute("alter system set shared_preload_libraries = 'pg_stat_statements'");
            // Statistics that changed in the middle of a measurement would make it differ from run to run.
            statement.execute("alter system set autovacuum = off");
            statement.execute("alter system set synchronous_commit = off");
        }
        server = LocalPostgres.start(directory);
        connection = DriverManager.getConnection(server.jdbcUrl());
        execute("create extension pg_stat_statements");
        execute(UNCOUNTED);
    }

    PostgresStore store() {
        return PostgresStore.at(server.jdbcUrl());
    }

    /** The cost of each statement that runs during the work, by its text. */
    Map<String, Cost> measure(Runnable work) {
        execute("select pg_stat_statements_reset()");
        work.run();
        Map<String, Cost> costs = new TreeMap<>();
        for (List<String> row : rows("""
                select regexp_replace(query, '\\s+', ' ', 'g'), sum(calls), sum(shared_blks_hit + shared_blks_read)
                from pg_stat_statements where query like '%"fermata".%' and calls > 0 group by 1""")) {
            costs.put(row.get(0), new Cost(Long.parseLong(row.get(1)), Long.parseLong(row.get(2))));
        }
        return costs;
    }

    void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    List<String> column(String sql) {
        return rows(sql).stream().map(row -> row.get(0)).toList();
    }

    long count(String from) {
        return Long.parseLong(column("select count(*) from " + from).get(0));
    }

    @Override
    public void close() throws SQLException {
        try (server) {
            connection.close();
        }
    }

    private List<List<String>> rows(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }
}
