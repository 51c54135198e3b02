package dev.fermata.cli.internal;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.config.DatabaseConfig;
import dev.fermata.embedded.LocalPostgres;
import dev.fermata.error.FermataException;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.suspension.SweepSettings;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a command has started. It stops in the reverse order when the command ends, and on Ctrl-C or SIGTERM. */
final class RunningServices implements AutoCloseable {
    private final Deque<Runnable> stops = new ArrayDeque<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook = new Thread(this::stop, "fermata-stop");

    RunningServices() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** A stop waits for a start that is under way, so that nothing is left running. */
    synchronized <T> T start(Supplier<T> start, Consumer<T> stop) {
        if (closed.getCount() == 0) {
            throw new FermataException("Stopped before it had started.");
        }
        T started = start.get();
        stops.push(() -> stop.accept(started));
        return started;
    }

    /** For a server, which must own the embedded database: one that another process started could stop at any time. */
    PostgresStore ownStore(DatabaseConfig database, Path directory) {
        return database.store(() -> startPostgres(database.directoryOr(directory)));
    }

    /** For a short job, which joins the embedded database if a server is running it. */
    PostgresStore sharedStore(DatabaseConfig database, Path directory) {
        Path data = database.directoryOr(directory);
        return database.store(() -> LocalPostgres.findRunning(data).orElseGet(() -> startPostgres(data)));
    }

    /** An engine that runs no step and sweeps only when asked to. */
    Fermata idleEngine(Config config, Path directory) {
        return idleEngine(config, directory, builder -> {});
    }

    Fermata idleEngine(Config config, Path directory, Consumer<FermataBuilder> more) {
        FermataBuilder builder = Fermata.builder(sharedStore(config.database(), directory))
                .workers(0)
                .sweep(config.sweep().withBatchSize(SweepSettings.onDemand()));
        config.applyPeopleTo(builder);
        more.accept(builder);
        return start(builder::start, Fermata::close);
    }

    void awaitStop() throws InterruptedException {
        closed.await();
    }

    @Override
    public void close() {
        stop();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ignored) {
            // The JVM is already shutting down.
        }
    }

    private synchronized void stop() {
        try {
            while (!stops.isEmpty()) {
                stops.pop().run();
            }
        } finally {
            closed.countDown();
        }
    }

    private String startPostgres(Path data) {
        try {
            return start(() -> LocalPostgres.start(data), LocalPostgres::close).jdbcUrl();
        } catch (IllegalStateException e) {
            throw new FermataException(String.valueOf(e.getMessage()), e);
        }
    }
}
