package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.access.Estate;
import dev.fermata.server.access.Samples;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.server.fixture.Forms;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.TestProvider;
import dev.fermata.server.internal.http.Route;
import java.net.URI;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Calls every route that the server has with no identity, with no role, as a monitor, and as the admin of another
 * tenant. A new route is held to the strictest rule. It fails here until it is guarded, or is listed below as meant to
 * be otherwise.
 */
class EveryRouteTest extends ApiTest {
    /** Needs no identity. */
    private static final Pattern OPEN = Pattern.compile(String.join(
            "|",
            "GET /(health/(live|ready)|openapi.json|assets/[\\w.]+)?",
            "(GET|POST) /sign-in",
            "(GET|POST) /link/\\{pass}",
            "GET /sign-in/oidc(/callback)?"));

    /** Needs no role, because it shows or changes only what is the caller's own. */
    private static final Set<String> FOR_ANYONE = Set.of(
            "GET /api/v1/executions",
            "GET /api/v1/suspensions",
            "GET /api/v1/substitutions",
            "POST /api/v1/substitutions",
            "GET /api/v1/inbox",
            "GET /api/v1/inbox/counts",
            "POST /api/v1/bulk/approve",
            "POST /api/v1/bulk/reject",
            "GET /inbox",
            "POST /inbox",
            "GET /requests",
            "GET /substitutions",
            "POST /sign-out");

    /** Spans tenants, so it is for monitors and for no admin. */
    private static final String METRICS = "GET /metrics";

    /** The code of a workflow belongs to no tenant. */
    private static final Map<String, String> SHARED = Map.of("workflows", "invoice", "versions", "1");

    private static final Pattern PLACEHOLDER = Pattern.compile("([\\w-]+)/\\{\\w+}");

    private record Session(CookieClient client, String form) {}

    private final Map<String, Session> sessions = new HashMap<>();
    private final Map<String, Caller> callers = Map.of(
            "owner", Caller.of(tenant, Actor.of("admin").withRole(Role.ADMIN)),
            "stranger", Caller.of(tenant, Actor.of("stranger")),
            "monitor", Caller.of(tenant, Actor.of("monitor").withRole(Role.MONITOR)),
            // With the name of the one who is asked.
            "foreigner",
                    Caller.of(UUID.randomUUID().toString(), Actor.of("manager").withRole(Role.ADMIN)));

    private final Estate estate = new Estate(server, tenant);
    private final TestProvider provider = new TestProvider();
    private final FermataServer node = FermataServer.builder(server.fermata(), Authenticator.ofTokens(callers))
            .port(0)
            .publicUrl(URI.create("https://approvals.invalid"))
            .openIdConnect(OpenIdConnect.issuedBy(URI.create(provider.issuer())).withClient(TestProvider.CLIENT, null))
            .start();
    private final Samples samples = new Samples(
            node.api.document().toJson(), estate.nameAfter("suspensions").orElseThrow());

    @AfterEach
    void stopInstance() {
        node.close();
        provider.close();
    }

    @TestFactory
    Stream<DynamicTest> everyRoute() {
        List<Route> routes = Stream.concat(node.api.routes().stream(), node.pages.routes().stream())
                .sorted(Comparator.comparing(route -> nameOf(route).matches("DELETE .*|.*/erase")))
                .toList();
        assertThat(routes).map(EveryRouteTest::nameOf).contains("GET /api/v1/executions", "GET /inbox");
        // The owner comes last, since their requests change things.
        return Stream.concat(
                routes.stream()
                        .map(route -> dynamicTest(nameOf(route) + " keeps others out", () -> keepsOthersOut(route))),
                routes.stream()
                        .filter(route -> !isOpen(route))
                        .map(route -> dynamicTest(nameOf(route) + " lets the owner in", () -> letsTheOwnerIn(route))));
    }

    private void keepsOthersOut(Route route) {
        List<String> before = estate.rows();
        Response anonymous = callAsOutsider(route, null);
        Response stranger = callAsOutsider(route, "stranger");
        Response monitor = callAsOutsider(route, "monitor");
        Response foreigner = callAsOutsider(route, "foreigner");

        if (!FOR_ANYONE.contains(nameOf(route))) {
            assertThat(estate.rows())
                    .as("the tenant's rows after %s", nameOf(route))
                    .isEqualTo(before);
        } else {
            assertThat(estate.rows())
                    .as("the tenant's rows after %s", nameOf(route))
                    .containsAll(before);
        }
        if (isOpen(route)) {
            return;
        }
        assertThat(isAskedToSignIn(anonymous))
                .as("%s asks for an identity", nameOf(route))
                .isTrue();
        if (!FOR_ANYONE.contains(nameOf(route))) {
            assertThat(stranger.status())
                    .as("%s for someone with no role: %.300s", nameOf(route), stranger.body())
                    .isIn(403, 404);
        }
        if (nameOf(route).equals(METRICS)) {
            monitor.expect(200);
            foreigner.expect(403);
            call(route, "owner").expect(403);
        } else if (!FOR_ANYONE.contains(nameOf(route))) {
            assertThat(monitor.status()).as("%s for a monitor", nameOf(route)).isEqualTo(stranger.status());
        }
        if (PLACEHOLDER.matcher(route.path()).results().anyMatch(part -> !SHARED.containsKey(part.group(1)))) {
            assertThat(foreigner.status())
                    .as("%s for another tenant: %.300s", nameOf(route), foreigner.body())
                    .isEqualTo(404);
        }
    }

    /** Shows that the others were refused for who they are, and not for a wrong id. */
    private void letsTheOwnerIn(Route route) {
        Response owner = call(route, "owner");

        assertThat(owner.status())
                .as("%s for the owner: %.300s", nameOf(route), owner.body())
                .isNotIn(401, 404)
                .isLessThan(500);
        assertThat(owner.body()).doesNotContain("earlier sign-in");
    }

    private Response callAsOutsider(Route route, String token) {
        Response response = call(route, token);
        assertThat(response.status()).as("%s for %s", nameOf(route), token).isLessThan(500);
        assertThat(response.body())
                .as("%s for %s", nameOf(route), token)
                .doesNotContain(estate.secretsBeyond(
                        pathOf(route) + (nameOf(route).startsWith("GET") ? "" : estate.formFields())));
        return response;
    }

    private Response call(Route route, String token) {
        CookieClient client = new CookieClient(node.uri());
        String method = route.method().name();
        if (node.api.routes().contains(route)) {
            String[] headers = token == null ? new String[0] : new String[] {"Authorization", "Bearer " + token};
            return client.send(
                    method,
                    pathOf(route) + samples.queryFor(method, route.path()),
                    samples.bodyFor(method, route.path()),
                    headers);
        }
        Session session = token == null ? new Session(client, "") : sessions.computeIfAbsent(token, this::signIn);
        if (route.path().equals("/sign-out")) {
            sessions.remove(token);
        }
        return session.client().send(method, pathOf(route), method.equals("GET") ? "" : session.form());
    }

    private Session signIn(String token) {
        CookieClient client = new CookieClient(node.uri());
        client.send("POST", "/sign-in", "token=" + token).expect(303);
        String csrf = Forms.csrfIn(client.get("/inbox"));
        return new Session(client, "csrf=" + csrf + "&" + estate.formFields());
    }

    private String pathOf(Route route) {
        return PLACEHOLDER
                .matcher(route.path())
                .replaceAll(part -> "$1/"
                        + estate.nameAfter(part.group(1))
                                .or(() -> Optional.ofNullable(isOpen(route) ? "unknown" : SHARED.get(part.group(1))))
                                .orElseThrow(() -> new AssertionError(nameOf(route)
                                        + " is not covered. Give the Estate one of its \"" + part.group(1) + "\".")));
    }

    private static boolean isAskedToSignIn(Response response) {
        return response.status() == 401
                || (response.status() == 303
                        && response.header("Location").orElseThrow().startsWith("/sign-in"));
    }

    private static boolean isOpen(Route route) {
        return OPEN.matcher(nameOf(route)).matches();
    }

    private static String nameOf(Route route) {
        return route.method().name() + " " + route.path();
    }
}
