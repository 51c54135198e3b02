package dev.fermata.benchmarks.database;

import static java.util.stream.Collectors.joining;

import dev.fermata.embedded.LocalPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The PostgreSQL that every engine runs on. Closing it drops the databases that were made on it. */
public final class Server implements AutoCloseable {
    private static final Map<String, String> SETTINGS = Map.of(
            "shared_buffers", "1GB",
            "max_wal_size", "8GB",
            "shared_preload_libraries", "pg_stat_statements");

    private final Address address;
    private final Runnable stop;
    private boolean closed;

    /** Where the server is, and how this command's databases are named, so that it drops no others. */
    public record Address(String jdbcUrl, String prefix) {
        String urlOf(String database) {
            return jdbcUrl.replaceFirst("^(jdbc:postgresql://[^/]*/)[^?]*", "$1" + database);
        }

        @Override
        public String toString() {
            return prefix;
        }
    }

    private Server(String jdbcUrl, Runnable stop) {
        this.address = new Address(
                jdbcUrl, "fermata_benchmark_" + UUID.randomUUID().toString().substring(0, 8) + "_");
        this.stop = stop;
    }

    /** Starts a server in a temporary directory. */
    public static Server start() throws IOException {
        Path directory = Files.createTempDirectory("fermata-benchmarks-");
        // These settings are read only at start-up, hence the two starts.
        try (LocalPostgres first = LocalPostgres.start(directory);
                Sql sql = new Sql(first.jdbcUrl())) {
            SETTINGS.forEach((name, value) -> sql.execute("alter system set " + name + " = '" + value + "'"));
        }
        LocalPostgres postgres = LocalPostgres.start(directory);
        return new Server(postgres.jdbcUrl(), () -> {
            postgres.close();
            try {
                PathUtils.deleteDirectory(directory);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Uses a running server, unless figures from it would mislead. */
    public static Server at(String jdbcUrl) {
        require(
                jdbcUrl.matches("jdbc:postgresql://[^/?@]+/[^/?@]*(\\?.*)?"),
                "a URL like jdbc:postgresql://host:5432/postgres?user=name&password=secret");
        try (Sql sql = new Sql(jdbcUrl)) {
            require(sql.text("show is_superuser").equals("on"), "a superuser, to make databases and read statistics");
            require(sql.text("show fsync").equals("on"), "a server with fsync on");
            require(sql.text("show synchronous_commit").equals("on"), "a server with synchronous_commit on");
            require(
                    sql.text("show shared_preload_libraries").contains("pg_stat_statements"),
                    "a server with pg_stat_statements in shared_preload_libraries");
        }
        return new Server(jdbcUrl, () -> {});
    }

    public Address address() {
        return address;
    }

    /** The version and the settings that affect speed, as the server itself gives them. */
    public String describe() {
        try (Sql sql = new Sql(address.jdbcUrl())) {
            return sql.text("show server_version")
                    + Stream.of("fsync", "synchronous_commit", "shared_buffers", "max_wal_size")
                            .map(name -> ", " + name + " " + sql.text("show " + name))
                            .collect(joining());
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (Sql sql = new Sql(address.jdbcUrl())) {
            sql.column("select datname from pg_database where starts_with(datname, ?)", address.prefix())
                    .forEach(name -> sql.execute(Database.drop(name)));
        } finally {
            stop.run();
        }
    }

    private static void require(boolean met, String need) {
        if (!met) {
            throw new IllegalArgumentException("--jdbc-url needs " + need + ". Leave it out to have one started.");
        }
    }
}
