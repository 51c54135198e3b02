package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import dev.fermata.Fermata;
import dev.fermata.error.NotFoundException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ApiTokensTest extends ApiTest {
    private final ApiTokens tokens = ApiTokens.of(server.fermata());
    private final Caller mia =
            Caller.of(tenant, Actor.of("mia").withGroups("finance", "a,\"b\"").withRole(Role.STARTER));

    @Test
    void aTokenOpensTheApiUntilItIsRevoked() {
        String secret = tokens.create(mia, "laptop").secret();
        try (FermataServer guarded =
                FermataServer.builder(server.fermata(), tokens).port(0).start()) {
            Client client = Client.of(guarded.uri()).withHeader("Authorization", "Bearer " + secret);
            client.post("/approvals", approval()).expect(201);

            tokens.revoke(tenant, tokens.findBySecret(secret).orElseThrow().id());

            client.get("/executions").expect(401);
        }
    }

    @Test
    void aTokenStandsForExactlyItsCaller() {
        String secret = tokens.create(mia, "laptop").secret();

        assertThat(tokens.authenticate(secret)).contains(mia);
        assertThat(tokens.authenticate(secret.substring(0, secret.length() - 1) + (secret.endsWith("0") ? "1" : "0")))
                .isEmpty();
        assertThat(tokens.authenticate("")).isEmpty();
        Caller unsure = Caller.of(tenant, mia.actor().withUnknownGroups());
        assertThat(tokens.authenticate(tokens.create(unsure, "phone").secret())).contains(unsure);
    }

    @Test
    void theSecretIsNotStoredOrPrinted() {
        NewApiToken created = tokens.create(mia, "laptop");
        String secret = created.secret();

        assertThat(created.toString()).contains(created.token().id().toString()).doesNotContain(secret);
        assertThat(server.database().column(String.class, "select t::text from api_token t where tenant = ?", tenant))
                .singleElement()
                .asString()
                .contains("laptop")
                .doesNotContain(secret.substring(secret.length() - 16));
    }

    @Test
    void aTokenExpiresByTheDatabasesClock() {
        String secret = tokens.create(mia, "audit", Duration.ofHours(1)).secret();
        assertThat(tokens.authenticate(secret)).isPresent();

        server.database().advanceClock(Duration.ofHours(1));

        assertThat(tokens.authenticate(secret)).isEmpty();
    }

    @Test
    void tokensAreListedAndRevokedWithinTheirTenant() {
        String first = tokens.create(mia, "first").secret();
        tokens.create(mia, "second");
        UUID id = tokens.findBySecret(first).orElseThrow().id();

        Page<ApiToken> page = tokens.list(tenant, PageRequest.first(1));
        assertThat(page.items()).extracting(ApiToken::label).containsExactly("second");
        assertThat(tokens.list(tenant, PageRequest.first(1).after(page.next().orElseThrow()))
                        .items())
                .extracting(ApiToken::id)
                .containsExactly(id);
        assertThat(tokens.list("other-" + tenant, PageRequest.first()).items()).isEmpty();
        assertThatThrownBy(() -> tokens.revoke("other-" + tenant, id)).isInstanceOf(NotFoundException.class);
        assertThat(tokens.authenticate(first)).isPresent();
    }

    @Test
    void revokingAgainKeepsTheFirstTime() {
        String secret = tokens.create(mia, "laptop").secret();
        UUID id = tokens.findBySecret(secret).orElseThrow().id();
        tokens.revoke(tenant, id);
        Instant revokedAt =
                tokens.findBySecret(secret).orElseThrow().revokedAt().orElseThrow();

        tokens.revoke(tenant, id);

        assertThat(tokens.findBySecret(secret).orElseThrow().revokedAt()).contains(revokedAt);
    }

    @Test
    void aProxyOfTheEngineServesAsTheEngineDoes() {
        Fermata proxy = Reflection.newProxy(
                Fermata.class, (self, method, arguments) -> method.invoke(server.fermata(), arguments));

        try (FermataServer proxied =
                FermataServer.builder(proxy, ApiTokens.of(proxy)).port(0).start()) {
            String secret = ApiTokens.of(proxy).create(mia, "laptop").secret();
            Client.of(proxied.uri())
                    .withHeader("Authorization", "Bearer " + secret)
                    .post("/approvals", approval())
                    .expect(201);
        }
    }
}
