package dev.fermata.benchmarks.engine;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.benchmarks.engine.FermataEngine.Ticket;
import dev.fermata.identity.Role;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import dev.fermata.server.FermataServer;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.util.Map;
import java.util.UUID;

/** Serves an instance on the loopback address and calls it. The client is a blocking one, which takes the least CPU. */
final class RestClient implements FermataEngine.Client {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String token = UUID.randomUUID().toString();
    private final FermataServer server;
    private final String workflow;

    RestClient(Fermata instance, Workflow<Ticket> workflow) {
        Caller caller = Caller.of(Tenant.DEFAULT, FermataEngine.APPROVER.withRole(Role.STARTER));
        this.server = FermataServer.builder(instance, Authenticator.ofTokens(Map.of(token, caller)))
                .port(0)
                .start();
        this.workflow = workflow.name();
    }

    @Override
    public UUID start(Ticket ticket) {
        try {
            byte[] execution = post("/executions", Map.of("workflow", workflow, "input", ticket));
            return UUID.fromString(JSON.readTree(execution).path("id").asText());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void approve(UUID suspension) {
        try {
            post("/suspensions/" + suspension + "/approve", Map.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }

    /** Throws on any status from 400. */
    private byte[] post(String path, Object body) throws IOException {
        HttpURLConnection request = (HttpURLConnection)
                server.uri().resolve("/api/v1" + path).toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestProperty("Authorization", "Bearer " + token);
        request.setRequestProperty("Content-Type", "application/json");
        request.setDoOutput(true);
        JSON.writeValue(request.getOutputStream(), body);
        try (InputStream response = request.getInputStream()) {
            return response.readAllBytes();
        }
    }
}
