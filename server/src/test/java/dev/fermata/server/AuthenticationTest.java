package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.internal.api.ApiRoutes;
import dev.fermata.server.internal.http.Route;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class AuthenticationTest extends ApiTest {
    private static final Caller ANN = Caller.of("default", Actor.of("ann"));

    @Test
    void everyApiRouteAsksForAToken() {
        List<Route> routes =
                ApiRoutes.of(server.fermata(), token -> Optional.empty()).routes();

        assertThat(routes)
                .filteredOn(route -> route.path().startsWith("/api/"))
                .isNotEmpty()
                .allSatisfy(route -> {
                    String path = route.path()
                            .replaceAll("\\{\\w+}", UUID.randomUUID().toString());
                    Response refused =
                            server.anonymous().atRoot().send(route.method().name(), path, BodyPublishers.noBody());
                    assertThat(refused.expectProblem(401, "unauthenticated").header("WWW-Authenticate"))
                            .hasValue("Bearer realm=\"fermata\"");
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer s3cret", "Basic s3cret", "s3cret", "Bearer s3cret s3cret", "Bearer"})
    void aWrongCredentialIsRefusedAndNotRepeated(String authorization) {
        Response refused =
                server.anonymous().withHeader("Authorization", authorization).get("/executions");

        assertThat(refused.expectProblem(401, "unauthenticated").body()).doesNotContain("s3cret");
        assertThat(refused.header("WWW-Authenticate")).get().asString().startsWith("Bearer ");
    }

    @Test
    void letterCaseCountsInTheTokenButNotInTheScheme() {
        try (FermataServer fixed = serverWith(Authenticator.ofTokens(Map.of("s3cret", ANN)))) {
            Client client = Client.of(fixed.uri());

            client.withHeader("Authorization", "Bearer s3cret")
                    .get("/executions")
                    .expect(200);
            client.withHeader("Authorization", "Bearer S3CRET")
                    .get("/executions")
                    .expect(401);
            client.withHeader("Authorization", "bearer  s3cret")
                    .get("/executions")
                    .expect(200);
        }
    }

    @Test
    void aFixedTokenMatchesOnlyInFull() {
        Caller bob = Caller.of("other", Actor.of("bob"));
        Authenticator tokens = Authenticator.ofTokens(Map.of("s3cret", ANN, "s3cret-2", bob));

        assertThat(tokens.authenticate("s3cret")).hasValue(ANN);
        assertThat(tokens.authenticate("s3cret-2")).hasValue(bob);
        assertThat(Stream.of("", "s3cre", "s3cret-").flatMap(token -> tokens.authenticate(token).stream()))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "s3cret\n", "s3cret too"})
    void aFixedTokenThatNoHeaderCouldCarryIsRefusedAtOnce(String token) {
        assertThatThrownBy(() -> Authenticator.ofTokens(Map.of(token, ANN)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("ann")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void anAuthenticatorThatFailsLeaksNoTokenToTheResponseOrTheLog() {
        Logger log = (Logger) LoggerFactory.getLogger("dev.fermata.server");
        ListAppender<ILoggingEvent> logged = new ListAppender<>();
        logged.start();
        log.addAppender(logged);
        Authenticator broken = token -> {
            throw new IllegalStateException("Cannot check " + token, new IOException(token));
        };
        try (FermataServer failing = serverWith(broken)) {
            Response failed = Client.of(failing.uri())
                    .withHeader("Authorization", "Bearer s3cret")
                    .get("/executions");

            assertThat(failed.expectProblem(500, "internal-error").body()).doesNotContain("s3cret");
        } finally {
            log.detachAppender(logged);
        }
        assertThat(logged.list)
                .singleElement()
                .extracting(
                        event -> event.getFormattedMessage() + ThrowableProxyUtil.asString(event.getThrowableProxy()))
                .asString()
                .contains("GET /api/v1/executions", "IllegalStateException", "IOException", "AuthenticationTest")
                .doesNotContain("s3cret");
    }

    private static FermataServer serverWith(Authenticator authenticator) {
        return FermataServer.builder(server.fermata(), authenticator).port(0).start();
    }
}
