package dev.fermata.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.reflect.Reflection;
import dev.fermata.Fermata;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.RawConnection;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.internal.api.ApiRoutes;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FermataServerTest extends ApiTest {
    private final Client probe = server.anonymous().atRoot();
    private final FermataServer.Builder builder = FermataServer.builder(server.fermata(), token -> Optional.empty());

    @Test
    void itListensOnLoopbackUntilItIsClosed() {
        FermataServer started = builder.port(0).start();
        assertThat(started.uri()).hasToString("http://127.0.0.1:" + started.port());
        probe.at(started.uri()).get("/health/live").expect(200);

        started.close();
        started.close();

        assertThatThrownBy(() -> probe.at(started.uri()).get("/health/live")).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aTakenPortIsNamed() {
        int taken = probe.server().getPort();

        assertThatThrownBy(() -> builder.port(taken).start())
                .isInstanceOf(FermataException.class)
                .hasMessageContaining("127.0.0.1:" + taken);
    }

    @Test
    void aWrongHostOrPortIsRefusedByItsSetter() {
        assertThatThrownBy(() -> builder.port(65_536)).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> builder.host("http://localhost")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> builder.host("localhost/api")).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void healthNeedsNoCredential() {
        assertThat(probe.get("/health/live").expect(200).text("/status")).isEqualTo("live");
        assertThat(probe.get("/health/ready").expect(200).text("/status")).isEqualTo("ready");
    }

    @Test
    void livenessFailsWhenTheEngineNeedsARestart() {
        Fermata engine = server.fermata();
        Fermata hung = Reflection.newProxy(
                Fermata.class,
                (proxy, method, arguments) ->
                        method.getName().equals("isLive") ? (Object) false : method.invoke(engine, arguments));
        try (FermataServer started =
                FermataServer.builder(hung, token -> Optional.empty()).port(0).start()) {
            probe.at(started.uri()).get("/health/live").expectProblem(503, "unavailable", "Restart");
        }
    }

    @Test
    void readinessTurnsFalseFirstAndLivenessHoldsThroughTheDrain() throws Exception {
        Caller starter = Caller.of(tenant, Actor.of("requester").withRole(Role.STARTER));
        FermataServer node = FermataServer.builder(server.fermata(), token -> Optional.of(starter))
                .port(0)
                .shutdownDelay(Duration.ofHours(1))
                .start();
        Client client = requester.at(node.uri());
        Thread closing = new Thread(node::close);
        try (RawConnection inFlight = new RawConnection(node.uri())) {
            inFlight.sendHead(
                            "POST /api/v1/approvals",
                            "any",
                            "Content-Length: " + approval().length(),
                            "Expect: 100-continue")
                    .readHead();

            closing.start();
            Response notReady = await().atMost(Client.AWAIT_TIMEOUT)
                    .until(() -> client.atRoot().get("/health/ready"), reply -> reply.status() == 503);
            assertThat(notReady.text("/parts/0")).isEqualTo("shutdown");
            client.post("/approvals", approval()).expect(201);

            closing.interrupt();
            await().atMost(Client.AWAIT_TIMEOUT)
                    .until(() -> client.get("/executions").status() == 503);
            client.atRoot().get("/health/live").expect(200);
            assertThat(inFlight.send(approval()).readHead()).contains(" 201 ");
        } finally {
            closing.interrupt();
            closing.join();
        }
    }

    @Test
    void theRootPointsToTheDocument() {
        String document = probe.get("/").expect(200).text("/openapi");

        assertThat(probe.get(document).expect(200).text("/info/title")).isEqualTo("Fermata");
    }

    @Test
    void anUnknownRouteIsAProblem() {
        admin.get("/execution").expectProblem(404, "not-found", "GET /api/v1/execution");
    }

    @Test
    void aWrongMethodIsAProblemThatNamesTheRightOnes() {
        assertThat(admin.get("/sweep").expectProblem(405, "method-not-allowed").header("Allow"))
                .hasValue("POST");
    }

    @Test
    void aHeadRequestHasTheStatusOfItsGet() {
        admin.send("HEAD", "/executions", BodyPublishers.noBody()).expect(200);
        server.anonymous().send("HEAD", "/executions", BodyPublishers.noBody()).expect(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v1/executions/%zz", "/api/v1/executions/%00", "/api/v1/executions/a b"})
    void aUrlThatCannotBeReadIsAProblem(String url) throws IOException {
        try (Socket socket = new Socket(probe.server().getHost(), probe.server().getPort())) {
            socket.getOutputStream()
                    .write(("GET " + url + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400")
                    .contains("application/problem+json", "\"code\":\"bad-request\"");
        }
    }

    @Test
    void theOpenApiDocumentHasExactlyTheRoutesAndQueryParametersThatAreServed() {
        JsonNode document = probe.get("/openapi.json").expect(200).json("");
        List<String> documented = new ArrayList<>();
        document.get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) ->
                        documented.add(signature(method, path, queryParameters(document, operation)))));

        List<String> served = ApiRoutes.of(server.fermata(), token -> Optional.empty()).routes().stream()
                .map(route -> signature(route.method().name(), route.path(), route.parameters().stream()))
                .toList();

        assertThat(document.get("openapi").asText()).isEqualTo("3.0.3");
        assertThat(documented)
                .containsExactlyInAnyOrderElementsOf(served)
                .contains("GET /api/v1/approvals/{id} [wait]");
    }

    private static Stream<String> queryParameters(JsonNode document, JsonNode operation) {
        return operation
                .path("parameters")
                .valueStream()
                .map(given -> given.has("$ref")
                        ? document.requiredAt(given.get("$ref").asText().substring(1))
                        : given)
                .filter(parameter -> parameter.get("in").asText().equals("query"))
                .map(parameter -> parameter.get("name").asText());
    }

    private static String signature(String method, String path, Stream<String> parameters) {
        return method.toUpperCase(Locale.ROOT) + " " + path + " "
                + parameters.sorted().toList();
    }
}
