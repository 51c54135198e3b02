package dev.fermata.testsupport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A loopback TCP proxy in front of the test database, for the faults that a network causes. */
@SuppressWarnings("AddressSelection") // Like the driver, it uses the first address of a host.
public final class FaultProxy implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int DEFAULT_PORT = 5432;
    private static final byte COMMAND_COMPLETE = 'C';
    private static final byte[] COMMIT_TAG = "COMMIT\0".getBytes(US_ASCII);

    private final URI database;
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Map<Socket, Socket> clientsByServer = new ConcurrentHashMap<>();
    private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
    private boolean cut;
    private volatile Duration loginDelay = Duration.ZERO;
    private @Nullable CompletableFuture<Void> replyToLose;

    private FaultProxy(URI database) throws IOException {
        this.database = database;
        this.listener = new ServerSocket(0, 128, InetAddress.getByName(HOST));
    }

    public static FaultProxy to(TestDatabase database) {
        try {
            FaultProxy proxy = new FaultProxy(URI.create(database.jdbcUrl().substring("jdbc:".length())));
            proxy.inBackground(proxy::acceptClients, proxy.listener);
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The database's URL by way of this proxy, unencrypted so that the proxy can read the replies. */
    public String jdbcUrl() {
        String query = database.getRawQuery() == null ? "" : database.getRawQuery() + "&";
        return "jdbc:postgresql://" + HOST + ":" + listener.getLocalPort() + database.getRawPath() + "?" + query
                + "sslmode=disable&gssEncMode=disable";
    }

    /** Drops every connection, and refuses new ones until {@link #restore()}. */
    public synchronized void cut() {
        cut = true;
        sockets.forEach(FaultProxy::drop);
        sockets.clear();
    }

    /**
     * Ends one session at the server, and leaves its client with neither an answer nor a reset.
     *
     * @param port the session's {@code inet_client_port()}
     */
    public synchronized void silence(int port) {
        clientsByServer.forEach((server, client) -> {
            if (!server.isClosed() && server.getLocalPort() == port) {
                silenced.add(client);
                drop(server);
            }
        });
    }

    /** Holds back the first reply on each new connection. The server's own post_auth_delay ends at any signal. */
    public FaultProxy delayingLogins(Duration delay) {
        loginDelay = delay;
        return this;
    }

    public synchronized void restore() {
        cut = false;
    }

    /**
     * Lets the next COMMIT, on whichever connection, take effect, and drops that connection before the client hears of
     * it. Statements in auto-commit mode send no COMMIT and pass untouched.
     *
     * @return completes once the reply has been lost
     */
    public synchronized CompletableFuture<Void> loseNextCommitReply() {
        if (replyToLose == null) {
            replyToLose = new CompletableFuture<>();
        }
        return replyToLose;
    }

    @Override
    public void close() {
        drop(listener);
        cut();
    }

    private void acceptClients() throws IOException {
        while (!listener.isClosed()) {
            link(listener.accept());
        }
    }

    // Synchronized so that no connection slips past a cut.
    private synchronized void link(Socket client) {
        if (cut) {
            drop(client);
            return;
        }
        try {
            Socket server = new Socket(database.getHost(), database.getPort() < 0 ? DEFAULT_PORT : database.getPort());
            sockets.removeIf(Socket::isClosed);
            sockets.add(client);
            sockets.add(server);
            clientsByServer.keySet().removeIf(Socket::isClosed);
            clientsByServer.put(server, client);
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            inBackground(() -> client.getInputStream().transferTo(server.getOutputStream()), client, server);
            inBackground(() -> relayReplies(server, client), client, server);
        } catch (IOException e) {
            drop(client);
        }
    }

    // The driver may send COMMIT as a prepared statement's name, so only the reply shows that there was one.
    private void relayReplies(Socket server, Socket client) throws IOException {
        try {
            Thread.sleep(loginDelay.toMillis());
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
        DataInputStream in = new DataInputStream(new BufferedInputStream(server.getInputStream()));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(client.getOutputStream()));
        while (true) {
            byte type = in.readByte();
            int length = in.readInt();
            byte[] body = in.readNBytes(length - Integer.BYTES);
            if (type == COMMAND_COMPLETE && Arrays.equals(body, COMMIT_TAG)) {
                CompletableFuture<Void> lost = takeReplyToLose();
                if (lost != null) {
                    drop(client);
                    lost.complete(null);
                    return;
                }
            }
            out.writeByte(type);
            out.writeInt(length);
            out.write(body);
            if (in.available() == 0) {
                out.flush();
            }
        }
    }

    private synchronized @Nullable CompletableFuture<Void> takeReplyToLose() {
        CompletableFuture<Void> taken = replyToLose;
        replyToLose = null;
        return taken;
    }

    private void inBackground(SocketWork work, Closeable... closeAfterwards) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException expected) {
                        // A closed socket is how this work ends.
                    } finally {
                        Arrays.stream(closeAfterwards)
                                .filter(socket -> !silenced.contains(socket))
                                .forEach(FaultProxy::drop);
                    }
                },
                "fault-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    private static void drop(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface SocketWork {
        void run() throws IOException;
    }
}
