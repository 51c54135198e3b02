package dev.fermata.benchmarks.workload;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.Caller;
import dev.fermata.server.FermataServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server and callers who repeat their requests. They keep no answer, since they share the server's heap. */
final class HttpLoad implements AutoCloseable {
    static final String GROUP = "reviewers";
    private static final int MILLIS_BETWEEN_CALLS = 200;

    private final FermataServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> callers = new ArrayList<>();
    private final LongAdder served = new LongAdder();
    private final LongAdder refused = new LongAdder();
    private final LongAdder bytes = new LongAdder();
    private volatile boolean stopped;

    /** Each has a token of its own, so that only the server's whole capacity holds them back. */
    final class Client {
        private final String token = UUID.randomUUID().toString();

        void get(String path) {
            send(path, null);
        }

        void post(String path, byte[] body) {
            send(path, body);
        }

        private void send(String path, byte @Nullable [] body) {
            try {
                HttpURLConnection request = (HttpURLConnection)
                        server.uri().resolve("/api/v1" + path).toURL().openConnection(Proxy.NO_PROXY);
                request.setRequestProperty("Authorization", "Bearer " + token);
                if (body != null) {
                    request.setRequestProperty("Content-Type", "application/json");
                    request.setDoOutput(true);
                    request.setFixedLengthStreamingMode(body.length);
                    try (OutputStream out = request.getOutputStream()) {
                        out.write(body);
                    }
                }
                count(path, request.getResponseCode());
                try (InputStream answer =
                        request.getResponseCode() < 400 ? request.getInputStream() : request.getErrorStream()) {
                    bytes.add(answer == null ? 0 : answer.transferTo(OutputStream.nullOutputStream()));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    HttpLoad(Fermata fermata) {
        server = FermataServer.builder(
                        fermata,
                        token -> Optional.of(Caller.of(
                                Tenant.DEFAULT,
                                Actor.of(token)
                                        .withGroups(GROUP)
                                        .withRole(Role.ADMIN)
                                        .withRole(Role.STARTER))))
                .port(0)
                .start();
    }

    void add(int count, Consumer<Client> call) {
        for (int i = 0; i < count; i++) {
            callers.add(threads.submit(() -> {
                for (Client client = new Client(); !stopped; Thread.sleep(MILLIS_BETWEEN_CALLS)) {
                    call.accept(client);
                }
                return null;
            }));
        }
    }

    /** Rethrows a caller's failure. */
    void stop() throws Exception {
        stopped = true;
        for (Future<?> caller : callers) {
            Expect.result(caller);
        }
    }

    Figures figures() {
        return Figures.of("Requests served", served.doubleValue())
                .and("Requests told to try again", refused.doubleValue())
                .and("MB of answers", bytes.doubleValue() / 1e6);
    }

    @Override
    public void close() {
        stopped = true;
        threads.shutdownNow();
        server.close();
    }

    /** A decision gets 409 if another caller or the deadline came first. */
    private void count(String path, int status) {
        if (status == 429 || status == 503) {
            refused.increment();
        } else if (status < 300 || status == 409) {
            served.increment();
        } else {
            throw new IllegalStateException(path + " was answered with " + status + ".");
        }
    }
}
