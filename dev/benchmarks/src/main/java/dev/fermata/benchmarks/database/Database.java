package dev.fermata.benchmarks.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.util.UUID;

/** A new, empty database. Closing drops it, so that its vacuum and its dirty pages do not burden the next run. */
public final class Database implements AutoCloseable {
    private final Server.Address server;
    private final String name;
    private final Sql sql;

    public Database(Server.Address server) {
        this.server = server;
        this.name = server.prefix() + UUID.randomUUID().toString().substring(0, 8);
        onServer("create database " + name);
        this.sql = new Sql(jdbcUrl());
        sql.execute("create extension if not exists pg_stat_statements; set pg_stat_statements.track = 'none'");
    }

    public String jdbcUrl() {
        return server.urlOf(name);
    }

    /** For the harness's own statements, which are not counted. */
    public Sql sql() {
        return sql;
    }

    /** A pool for a peer, with the driver option that DBOS gives its own. */
    public HikariDataSource pool(int size) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(jdbcUrl());
        config.setMaximumPoolSize(size);
        config.addDataSourceProperty("reWriteBatchedInserts", "true");
        return new HikariDataSource(config);
    }

    @Override
    public void close() {
        sql.close();
        onServer(drop(name));
    }

    static String drop(String name) {
        return "drop database if exists " + name + " with (force)";
    }

    private void onServer(String statement) {
        try (Sql admin = new Sql(server.jdbcUrl())) {
            admin.execute(statement);
        }
    }
}
