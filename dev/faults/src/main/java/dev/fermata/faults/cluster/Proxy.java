package dev.fermata.faults.cluster;

import dev.fermata.faults.ledger.Ledger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The instances' only way to PostgreSQL, on loopback. It cuts connections on request, and records the failures that it
 * sees.
 */
public final class Proxy implements AutoCloseable {
    /** Where a transaction that writes is cut. */
    public enum Moment {
        /** The server never gets the COMMIT. */
        BEFORE,
        /**
         * The instance loses the connection first, and the COMMIT arrives later, perhaps after the instance's next try.
         */
        DURING,
        /** The server has committed, and the instance never hears of it. */
        AFTER
    }

    record Cut(Moment moment, Duration delay, CompletableFuture<Void> done) {}

    private final Postgres postgres;
    private final Ledger ledger;
    private final ServerSocket listener;
    private final AtomicReference<Cut> wanted = new AtomicReference<>();

    public Proxy(Postgres postgres, Ledger ledger) throws IOException {
        this.postgres = postgres;
        this.ledger = ledger;
        this.listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
        Background.start("proxy", this::accept);
    }

    public String jdbcUrl() {
        return postgres.jdbcUrlAt(listener.getLocalPort());
    }

    /**
     * Cuts the next COMMIT of a transaction that writes, on whichever connection.
     *
     * @param delay for how long a COMMIT is under way, if the cut comes during it
     * @return completes when both sides of that connection are closed
     */
    public CompletableFuture<Void> cut(Moment moment, Duration delay) {
        Cut cut = new Cut(moment, delay, new CompletableFuture<>());
        wanted.set(cut);
        return cut.done();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept() throws IOException {
        while (!listener.isClosed()) {
            Socket instance = listener.accept();
            try {
                Socket server = new Socket(InetAddress.getLoopbackAddress(), postgres.port());
                new ProxiedConnection(instance, server, () -> wanted.getAndSet(null), ledger).start();
            } catch (IOException down) {
                instance.close();
            }
        }
    }
}
