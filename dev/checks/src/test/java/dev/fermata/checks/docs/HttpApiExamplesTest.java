package dev.fermata.checks.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import dev.fermata.server.FermataServer;
import dev.fermata.testsupport.Http;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HttpApiExamplesTest extends ExampleTest {
    private final String shopToken = "shop-token";
    private final String annToken = "ann-token";
    private final int port = 0;

    @Test
    void anEmbeddedServerLetsTheShopAskAndFinanceSee() {
        try (Fermata fermata = Fermata.builder(store).start();
                FermataServer server = serve(fermata)) {
            new Http(server.uri(), shopToken).post("/approvals", """
                    {"title": "Refund", "ask": {"groups": ["finance"]}, "timeout": "4h"}""").expect(201);

            assertThat(new Http(server.uri(), annToken).get("/suspensions").findValuesAsText("title"))
                    .containsExactly("Refund");
        }
    }

    private FermataServer serve(Fermata fermata) {
        // spotless:off
        // example: docs/guides/server.md
        Authenticator authenticator = Authenticator.ofTokens(Map.of(
                shopToken, Caller.of(Tenant.DEFAULT, Actor.of("shop").withRole(Role.STARTER)),
                annToken, Caller.of(Tenant.DEFAULT, Actor.of("ann").withGroups("finance"))));

        FermataServer server = FermataServer.builder(fermata, authenticator).port(port).start();
        // end of example
        // spotless:on
        return server;
    }
}
