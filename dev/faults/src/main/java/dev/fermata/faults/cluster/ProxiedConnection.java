package dev.fermata.faults.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fermata.faults.ledger.Ledger;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One connection through the proxy, message by message. A commit counts as made only when the server says so. */
final class ProxiedConnection {
    private static final int BUFFER = 32_768;
    private static final String READ_ONLY = "\0C25006\0";

    /** Knows whether it has more without asking the operating system. */
    private static final class Buffer extends BufferedInputStream {
        Buffer(Socket socket) throws IOException {
            super(socket.getInputStream(), BUFFER);
        }

        boolean isEmpty() {
            return pos >= count;
        }
    }

    private final Socket client;
    private final Socket server;
    private final Supplier<Proxy.@Nullable Cut> cuts;
    private final Ledger ledger;
    private volatile boolean writing;
    private volatile boolean inTransition;
    private volatile boolean clientClosed;
    private volatile Proxy.@Nullable Cut cut;

    ProxiedConnection(Socket client, Socket server, Supplier<Proxy.@Nullable Cut> cuts, Ledger ledger) {
        this.client = client;
        this.server = server;
        this.cuts = cuts;
        this.ledger = ledger;
    }

    void start() throws IOException {
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        Background.start("requests", () -> {
            try {
                relayRequests();
            } finally {
                // Closes one direction only, so that the server's remaining replies are still read.
                clientClosed = true;
                server.shutdownOutput();
            }
        });
        Background.start("replies", () -> {
            try (client;
                    server) {
                relayReplies();
            } finally {
                Proxy.Cut made = cut;
                if (made != null) {
                    made.done().complete(null);
                }
            }
        });
    }

    private void relayRequests() throws IOException {
        Buffer buffer = new Buffer(client);
        DataInputStream in = new DataInputStream(buffer);
        DataOutputStream out = outputTo(server);
        Requests requests = new Requests();
        // The start-up message has no type.
        write(out, readBody(in));
        out.flush();
        while (true) {
            byte type = in.readByte();
            byte[] body = readBody(in);
            Requests.Kind kind = requests.read(type, body);
            if (kind == Requests.Kind.TRANSITION) {
                inTransition = true;
                writing = true;
            } else if (kind == Requests.Kind.WRITE) {
                writing = true;
            }
            Proxy.Cut due = kind == Requests.Kind.COMMIT && writing ? cuts.get() : null;
            if (due != null) {
                cut = due;
                out.flush();
                if (due.moment() == Proxy.Moment.BEFORE) {
                    recordCut("commit withheld");
                    return;
                } else if (due.moment() == Proxy.Moment.DURING) {
                    client.shutdownOutput();
                    ledger.clock().sleep(due.delay());
                }
            }
            out.writeByte(type);
            write(out, body);
            if (buffer.isEmpty()) {
                out.flush();
            }
        }
    }

    private void relayReplies() throws IOException {
        Buffer buffer = new Buffer(server);
        DataInputStream in = new DataInputStream(buffer);
        DataOutputStream out = outputTo(client);
        boolean inTransaction = false;
        while (true) {
            byte type;
            byte[] body;
            try {
                type = in.readByte();
                body = readBody(in);
            } catch (IOException closed) {
                if ((inTransaction || writing) && !clientClosed) {
                    ledger.add("wire", "transaction broken");
                }
                out.flush();
                return;
            }
            if (type == 'Z') {
                inTransaction = body[0] != 'I';
                if (!inTransaction) {
                    writing = false;
                    inTransition = false;
                }
            } else if (type == 'E' && new String(body, ISO_8859_1).contains(READ_ONLY)) {
                ledger.add("wire", "write refused");
            }
            if (cut == null) {
                out.writeByte(type);
                write(out, body);
                if (buffer.isEmpty()) {
                    out.flush();
                }
            } else if (type == 'C' && Requests.textAt(body, 0).equals("COMMIT")) {
                recordCut("commit reply lost");
                return;
            } else if (type == 'Z') {
                // The transaction failed by itself.
                return;
            }
        }
    }

    /** Other transactions are cut too, but may have changed no row. */
    private void recordCut(String what) {
        if (inTransition) {
            ledger.add("wire", what);
        }
    }

    private static DataOutputStream outputTo(Socket socket) throws IOException {
        return new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), BUFFER));
    }

    private static byte[] readBody(DataInputStream in) throws IOException {
        byte[] body = new byte[in.readInt() - Integer.BYTES];
        in.readFully(body);
        return body;
    }

    private static void write(DataOutputStream out, byte[] body) throws IOException {
        out.writeInt(body.length + Integer.BYTES);
        out.write(body);
    }
}
