package dev.fermata.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.io.file.PathUtils;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A real PostgreSQL server, run from binaries on the class path.
 *
 * <p>Commits are flushed to disk and text is UTF-8. The server listens on a free port of 127.0.0.1 and nowhere else,
 * and asks for a generated password. Thread-safe.
 *
 * <p>The programs are unpacked once, into {@code ~/.cache/fermata-postgres}. As root they need {@code unshare -U}. A
 * directory can be opened only by the major version of PostgreSQL that made it.
 */
public final class LocalPostgres implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LocalPostgres.class);

    private final ServerDirectory directory;
    private final Postmaster postmaster;
    private final int port;
    private final String password;
    private final boolean temporary;
    private boolean closed;

    private LocalPostgres(ServerDirectory directory, boolean temporary) throws IOException {
        this.directory = directory;
        this.temporary = temporary;
        this.password = directory.password();
        this.postmaster = new Postmaster(Binaries.unpack(), directory, temporary);
        postmaster.stopOrphans();
        postmaster.initialiseIfNew();
        this.port = freePort();
        postmaster.start(port);
    }

    /**
     * Starts a server that keeps its data, password and log in {@code directory}, which is created if need be.
     *
     * <p>No shutdown hook is registered, so that an application can finish its work before it calls {@link #close()}.
     * A server that was never closed, as after {@code kill -9}, runs on until the next start on the same directory
     * replaces it.
     *
     * @throws IllegalStateException if the directory is in use or the server does not start; the message says why
     */
    public static LocalPostgres start(Path directory) {
        return start(Objects.requireNonNull(directory, "directory"), false);
    }

    /**
     * Starts an empty server whose data is deleted when it is closed, or else when the JVM exits.
     *
     * @throws IllegalStateException if the server does not start; the message says why
     */
    public static LocalPostgres startTemporary() {
        Path directory;
        try {
            directory = Files.createTempDirectory("fermata-postgres-");
        } catch (IOException e) {
            throw new IllegalStateException("Cannot create a temporary directory for PostgreSQL: " + e, e);
        }
        try {
            LocalPostgres postgres = start(directory, true);
            Runtime.getRuntime().addShutdownHook(new Thread(postgres::close, "fermata-postgres-stop"));
            return postgres;
        } catch (RuntimeException e) {
            delete(directory);
            throw e;
        }
    }

    /**
     * Returns the JDBC URL of the server that runs in {@code directory}, whichever program started it, or nothing if
     * none does or this user cannot read the directory. It holds the password, and is good until that program
     * closes the server.
     */
    public static Optional<String> findRunning(Path directory) {
        try {
            Optional<Integer> port = new PidFile(directory.resolve(ServerDirectory.DATA)).portOfRunningServer();
            return port.isEmpty()
                    ? Optional.empty()
                    : Optional.of(jdbcUrl(port.get(), ServerDirectory.readPassword(directory)));
        } catch (IOException absentOrNotOurs) {
            return Optional.empty();
        }
    }

    private static LocalPostgres start(Path path, boolean temporary) {
        try {
            ServerDirectory directory = ServerDirectory.lock(path);
            try {
                return new LocalPostgres(directory, temporary);
            } catch (IOException | RuntimeException e) {
                directory.unlock();
                throw e;
            }
        } catch (IOException e) {
            throw new IllegalStateException("Cannot start PostgreSQL in " + path.toAbsolutePath() + ": " + e, e);
        }
    }

    /** Returns the JDBC URL. It holds the superuser's name and password, so keep it out of logs. */
    public String jdbcUrl() {
        return jdbcUrl(port, password);
    }

    private static String jdbcUrl(int port, String password) {
        return "jdbc:postgresql://%s:%s/postgres?user=%s&password=%s"
                .formatted(Postmaster.HOST, port, Postmaster.USER, password);
    }

    /** Returns a data source that opens a new connection on every request. */
    public DataSource dataSource() {
        PGSimpleDataSource dataSource = new PGSimpleDataSource();
        dataSource.setUrl(jdbcUrl());
        return dataSource;
    }

    /** Returns the port on 127.0.0.1, which is chosen anew at every start. */
    public int port() {
        return port;
    }

    /** Ends open connections, stops the server and frees its directory. Closing twice is harmless. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            postmaster.stop();
        } catch (IOException | IllegalStateException e) {
            LOG.warn("{} did not stop cleanly; it will recover at its next start", this, e);
        } finally {
            directory.unlock();
        }
        if (temporary) {
            delete(directory.path());
        }
    }

    /** Names the address and the directory, never the password. */
    @Override
    public String toString() {
        return "PostgreSQL on " + Postmaster.HOST + ":" + port + " in " + directory.path();
    }

    @SuppressWarnings("AddressSelection") // The host is a literal address.
    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(Postmaster.HOST))) {
            return socket.getLocalPort();
        }
    }

    private static void delete(Path directory) {
        try {
            PathUtils.deleteDirectory(directory);
        } catch (IOException e) {
            LOG.warn("Could not delete the temporary directory {}", directory, e);
        }
    }
}
