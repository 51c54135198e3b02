package dev.fermata.samples.demo;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.embedded.LocalPostgres;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.server.FermataServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Starts the database, the engine and the server, and stops them in the reverse order. */
final class Demo implements AutoCloseable {
    private static final List<DemoSample> SAMPLES =
            List.of(new Expenses(), new Refunds(), new Payouts(), new Accesses());

    /** Shorter than the default, so that a demo that was killed in the middle of a step soon goes on. */
    private static final Duration LEASE = Duration.ofSeconds(10);

    /** The embedded PostgreSQL runs in {@code data} unless there is a {@code jdbcUrl}. */
    record Options(int port, Path data, @Nullable String jdbcUrl, boolean seed) {}

    private final Terminal terminal;
    private final Deque<Runnable> stops = new ArrayDeque<>();
    private final CountDownLatch closed = new CountDownLatch(1);

    Demo(Terminal terminal) {
        this.terminal = terminal;
    }

    /** If this fails halfway, {@link #close} stops what did start. */
    synchronized void start(Options options) throws SQLException {
        if (closed.getCount() == 0) {
            return;
        }
        String jdbcUrl = options.jdbcUrl() != null ? options.jdbcUrl() : startPostgres(options.data());
        Fermata fermata = startEngine(jdbcUrl, options.seed());
        FermataServer server = FermataServer.builder(fermata, DemoUsers.authenticator())
                .port(options.port())
                .demoSignIn(DemoUsers.tokens())
                .demoMailbox()
                .start();
        stops.push(server::close);

        List<DemoSample.Hint> hints = new ArrayList<>();
        if (options.seed()) {
            SAMPLES.forEach(sample -> hints.addAll(sample.seed(fermata)));
        }
        terminal.welcome(server.uri(), hints);
    }

    void awaitClose() throws InterruptedException {
        closed.await();
    }

    /** Waits for a start that is under way, so that nothing comes up after it. */
    @Override
    public synchronized void close() {
        while (!stops.isEmpty()) {
            stops.pop().run();
        }
        closed.countDown();
    }

    private String startPostgres(Path data) {
        terminal.say("Starting PostgreSQL in " + data.toAbsolutePath().normalize());
        LocalPostgres postgres = LocalPostgres.start(data);
        stops.push(() -> {
            postgres.close();
            terminal.say("PostgreSQL has stopped. Its data is kept for the next start.");
        });
        return postgres.jdbcUrl();
    }

    private Fermata startEngine(String jdbcUrl, boolean seed) throws SQLException {
        FermataBuilder builder = Fermata.builder(PostgresStore.at(jdbcUrl))
                .lease(LEASE)
                .directory(DemoUsers.directory())
                .subscribe("demo-terminal", terminal::show);
        SAMPLES.forEach(sample -> sample.register(builder));
        if (seed) {
            SAMPLES.forEach(sample -> sample.declareSchedules(builder));
        }
        Fermata fermata = builder.start();
        stops.push(fermata::close);

        try (Connection connection = DriverManager.getConnection(jdbcUrl)) {
            for (DemoSample sample : SAMPLES) {
                sample.createTables(connection);
            }
        }
        return fermata;
    }
}
