package shop.full;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Tenant;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import dev.fermata.server.FermataServer;
import dev.fermata.testkit.FermataTestKit;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import shop.refunds.Refund;

class ServerTest {
    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(Refund.WORKFLOW);

    private final String token = UUID.randomUUID().toString();

    @Test
    void theManagerApprovesOverHttp() throws Exception {
        Caller mia = Caller.of(Tenant.DEFAULT, Actor.of("mia").withRole(Role.MONITOR));
        Authenticator authenticator = Authenticator.ofTokens(Map.of(token, mia));
        Execution refund = kit.start(Refund.WORKFLOW, new Refund(480, "mia"));
        UUID review = refund.suspensionId().orElseThrow();

        try (FermataServer server = FermataServer.builder(kit.fermata(), authenticator).port(0).start()) {
            assertTrue(call(server, "GET", "/api/v1/inbox").contains(review.toString()));
            assertTrue(call(server, "GET", "/metrics").contains("fermata_"));
            assertTrue(call(server, "GET", "/openapi.json").contains("/suspensions"));
            call(server, "POST", "/api/v1/suspensions/" + review + "/approve");
        }

        kit.runUntilIdle();
        assertEquals(Optional.of("paid"), kit.current(refund).outcome());
    }

    private String call(FermataServer server, String method, String path) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(server.uri().resolve(path))
                .header("Authorization", "Bearer " + token)
                .method(method, BodyPublishers.noBody())
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, BodyHandlers.ofString());
        assertEquals(200, response.statusCode(), response.body());
        return response.body();
    }
}
