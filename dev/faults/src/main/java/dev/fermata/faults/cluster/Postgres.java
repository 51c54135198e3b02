package dev.fermata.faults.cluster;

import dev.fermata.embedded.LocalPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The durable server of a run. Its port changes with each start, which the proxy hides from the instances. */
public final class Postgres implements AutoCloseable {
    private final Path directory;
    private volatile LocalPostgres server;
    private boolean closed;

    public Postgres(Path directory) {
        this.directory = directory;
        this.server = LocalPostgres.start(directory);
    }

    /** The server lives for seconds at a time. Its recovery must be short, and autovacuum must run in that time. */
    public void tune() {
        execute(
                "alter system set max_wal_size = '128MB'",
                "alter system set autovacuum_naptime = 3",
                "select pg_reload_conf()");
    }

    /** A connection that bypasses the proxy. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(server.jdbcUrl());
    }

    public synchronized void start() {
        if (!closed) {
            server = LocalPostgres.start(directory);
        }
    }

    /** A fast shutdown, which ends open transactions. */
    public synchronized void stop() {
        server.close();
    }

    /** Sends SIGKILL to the server and all its processes. */
    public synchronized void crash() {
        ProcessHandle postmaster = ProcessHandle.of(postmasterId()).orElseThrow();
        // Or it would fork again, or begin an orderly restart, before it is dead.
        Signals.send("STOP", postmaster.pid());
        List<ProcessHandle> processes =
                Stream.concat(postmaster.descendants(), Stream.of(postmaster)).toList();
        processes.forEach(ProcessHandle::destroyForcibly);
        // They are no children of this JVM, and may stay zombies, which have no command.
        while (processes.stream().anyMatch(process -> process.info().command().isPresent())) {
            LockSupport.parkNanos(1_000_000);
        }
        // Closing frees the directory. With this file, it would first wait for a zombie to shut down.
        pidFile().toFile().delete();
        server.close();
    }

    /** As after a failover to a standby, for every connection from its next transaction on. */
    public void setReadOnly(boolean readOnly) {
        execute("alter system set default_transaction_read_only = " + readOnly, "select pg_reload_conf()");
    }

    public void execute(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException("PostgreSQL refused one of " + List.of(statements) + ".", e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        server.close();
    }

    int port() {
        return server.port();
    }

    /** Unencrypted, so that the proxy can read along. */
    String jdbcUrlAt(int proxyPort) {
        return server.jdbcUrl().replace(":" + port() + "/", ":" + proxyPort + "/")
                + "&sslmode=disable&gssEncMode=disable";
    }

    private Path pidFile() {
        return directory.resolve("pgdata/postmaster.pid");
    }

    private long postmasterId() {
        try {
            return Long.parseLong(Files.readAllLines(pidFile()).get(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
