package dev.fermata.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.server.access.Estate;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.server.fixture.Forms;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.TestProvider;
import dev.fermata.server.fixture.TestServer;
import dev.fermata.server.generated.Bodies;
import dev.fermata.server.generated.Urls;
import dev.fermata.server.internal.http.Route;
import dev.fermata.server.internal.mail.LinkToken;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.testsupport.EdgeCaseGenerator;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Feeds {@link EdgeCaseGenerator} input to every route that the server has. None may fail or hang, and what one accepts
 * must read back as it was sent.
 */
class GeneratedInputSlowTest extends ApiTest {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";
    private static final Pattern PLACEHOLDER = Pattern.compile("([\\w-]+)/\\{\\w+}");

    /** The fields of bodies that are the caller's own words. */
    private static final Set<String> KEPT =
            Set.of("key", "title", "payload", "input", "comment", "reason", "answers", "form", "substitute", "to");

    /** The fields of forms that are. */
    private static final Set<String> KEPT_FROM_FORMS = Set.of("remark", "votersReason", "deadlineReason");

    private static final String APPROVAL = """
            {"title": "Refund", "ask": {"users": ["manager", "bob"]}, "timeout": "P1D", "correctionTime": "P1D",
             "payload": {"reference": "r", "amount": 1.50}, "editable": ["reference", "amount"],
             "form": {"type": "object", "properties": {"note": {"type": "string"}, "count": {"type": "integer"},
                      "day": {"type": "string", "format": "date"}, "fine": {"type": "boolean"}}}}""";

    private final Estate estate = new Estate(server, tenant);
    private final TestProvider provider = new TestProvider();
    private final Caller caller = Caller.of(tenant, Actor.of("manager").withRole(Role.ADMIN));
    private final FermataServer node = FermataServer.builder(
                    server.fermata(), Authenticator.ofTokens(Map.of("manager", caller)))
            .port(0)
            .secret(SECRET)
            .publicUrl(URI.create("https://approvals.invalid"))
            .openIdConnect(OpenIdConnect.issuedBy(URI.create(provider.issuer())).withClient(TestProvider.CLIENT, null))
            .start();
    private final CookieClient client = new CookieClient(node.uri());
    private final Map<String, String> names = new HashMap<>(Map.of("workflows", "invoice", "versions", "1"));
    private final Map<String, String> formFields = new TreeMap<>();
    private String csrf = "";

    @AfterEach
    void stopInstance() {
        node.close();
        provider.close();
    }

    @TestFactory
    Stream<DynamicTest> everyRoute() {
        signIn();
        openApproval();
        learnFormFields();
        // Reads come after writes, so that they have awkward things to show.
        List<String> order = List.of("POST", "GET", "DELETE");
        return Stream.concat(node.api.routes().stream(), node.pages.routes().stream())
                .sorted(Comparator.comparing(
                        route -> order.indexOf(route.method().name())))
                .map(route -> dynamicTest(route.method().name() + " " + route.path(), () -> feed(route)));
    }

    @Test
    void aDamagedLinkDecidesNothing() {
        openApproval();
        String pass = names.get("link");
        String form = "verdict=rejected&digest=" + suspension().payloadDigest();
        EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator("links");
        for (int i = 0; i < EdgeCaseGenerator.cases(60); i++) {
            String damaged = edgeCaseGenerator.damage(pass);
            if (!spellTheSameBytes(pass, damaged)) {
                Response page = client.send("POST", LinkToken.PATH + Urls.encode(damaged), form);
                assertThat(page.status()).as(damaged).isBetween(400, 499);
            }
        }
        assertThat(suspension().status()).isEqualTo(SuspensionStatus.PENDING);
        client.send("POST", LinkToken.PATH + pass, form).expect(303);
    }

    private void feed(Route route) {
        String method = route.method().name();
        EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator(method + route.path());
        Bodies bodies = new Bodies(node.api.document().toJson(), method, route.path(), edgeCaseGenerator);
        boolean isApi = node.api.routes().contains(route);
        String cursor = isApi && route.parameters().contains("cursor") ? cursorOf(route) : "";
        for (int i = 0; i < EdgeCaseGenerator.cases(method.equals("POST") ? 12 : 5); i++) {
            if (route.path().endsWith("/resubmit")) {
                names.put(
                        "suspensions",
                        call("POST", "/api/v1/suspensions/" + openApproval() + "/return", "{\"comment\": \"c\"}")
                                .text("/successorId"));
            } else if (suspension().status() != SuspensionStatus.PENDING || (i == 0 && method.equals("POST"))) {
                openApproval();
            }
            String path = pathOf(route, edgeCaseGenerator.oneIn(6) ? edgeCaseGenerator : null);
            String id = names.get("suspensions");
            if (isApi) {
                String body = method.equals("GET") ? "" : bodies.nextBody(id);
                feedApi(method, path + bodies.nextQuery(id, cursor), body);
            } else {
                feedPage(method, path, edgeCaseGenerator);
            }
        }
    }

    private void feedApi(String method, String path, String body) {
        int eventsBefore = path.contains("/suspensions/") && !body.isBlank() ? eventsOfApproval() : -1;
        Response reply = call(method, path, body);
        // To ask someone who is asked already, for one, is accepted and changes nothing.
        if (reply.status() >= 300
                || (eventsBefore >= 0 && eventsBefore == eventsOfApproval())
                || body.isBlank()
                || path.matches(".*/(signals|backfill|bulk/.*)\\?.*")) {
            return;
        }
        JsonNode sent = Json.parse(body.replaceAll("\\p{Cs}", "?")).as(JsonNode.class);
        List<JsonNode> stored = readBack(reply, path);
        sent.forEachEntry((field, value) -> {
            if (KEPT.contains(field) && !value.isNull()) {
                assertThat(stored).as("%s after %s %s", field, path, body).anyMatch(found -> holds(found, value));
            }
        });
        if (path.startsWith("/api/v1/schedules?")) {
            // It might fire every second.
            call("DELETE", "/api/v1/schedules/" + Urls.encode(reply.text("/name")), "")
                    .expect(200);
        }
    }

    private void feedPage(String method, String path, EdgeCaseGenerator edgeCaseGenerator) {
        Map<String, String> fields = new TreeMap<>(formFields);
        fields.keySet().removeIf(name -> edgeCaseGenerator.oneIn(method.equals("GET") ? 2 : 8));
        fields.computeIfPresent("request", (name, old) -> names.get("requests"));
        fields.computeIfPresent("digest", (name, old) -> suspension().payloadDigest());
        fields.put("digest-" + names.get("requests"), suspension().payloadDigest());
        fields.computeIfPresent(
                "verdict", (name, old) -> edgeCaseGenerator.oneOf(List.of("approved", "rejected", "returned")));
        fields.replaceAll((name, usual) -> edgeCaseGenerator.oneIn(5) ? edgeCaseGenerator.insteadOf(usual) : usual);
        String form = fields.entrySet().stream()
                .map(field -> Urls.encode(field.getKey()) + "=" + Urls.encode(field.getValue()))
                .collect(joining("&"));
        if (method.equals("GET")) {
            call(method, path + "?" + form, "");
            return;
        }
        boolean isDamaged = edgeCaseGenerator.oneIn(10);
        boolean keepsWords = !isDamaged && path.matches("/requests/.*/(comment|voters|deadline)");
        int eventsBefore = keepsWords ? eventsOfApproval() : 0;
        call(method, path, "csrf=" + csrf + "&" + (isDamaged ? edgeCaseGenerator.damage(form) : form));
        if (path.equals("/sign-out") || path.equals("/sign-in")) {
            signIn();
        } else if (keepsWords && eventsOfApproval() > eventsBefore) {
            JsonNode events = history();
            assertThat(KEPT_FROM_FORMS.stream().filter(fields::containsKey).map(fields::get))
                    .as("%s after %s", events, form)
                    // Browsers send line breaks as CRLF, and space around what is typed means nothing.
                    .anyMatch(typed -> holds(
                            events, Json.of(typed.replace("\r\n", "\n").strip()).as(JsonNode.class)));
        }
    }

    /** It also opens the pages that show the thing. */
    private List<JsonNode> readBack(Response reply, String path) {
        String thing = reply.header("Location").orElse(path.replaceFirst("/[\\w-]+\\?.*", ""));
        List<String> sources = new ArrayList<>();
        if (thing.equals("/api/v1")) {
            return List.of(reply.json(""));
        } else if (thing.contains("/approvals/")) {
            sources.add("/api/v1/suspensions/" + reply.text("/suspensionId"));
        } else if (thing.contains("/suspensions/")) {
            sources.add("/api/v1/executions/" + reply.text("/executionId") + "/history?limit=1000");
            sources.add("/api/v1/approvals/" + reply.text("/executionId"));
        } else if (thing.contains("/executions/")) {
            sources.add(thing + "/history");
        }
        sources.add(thing);
        for (String source : sources) {
            call("GET", source.replace("/api/v1/suspensions", "/requests").replace("/api/v1", "/console"), "");
        }
        return sources.stream()
                .map(source -> call("GET", source, "").expect(200).json(""))
                .toList();
    }

    private Response call(String method, String path, String body) {
        Response reply = client.send(method, path, body, "Authorization", "Bearer manager");
        assertThat(reply.status())
                .as("%s %s with %s, answered with %.300s", method, path, body, reply.body())
                .isLessThan(500);
        return reply;
    }

    private int eventsOfApproval() {
        return Math.toIntExact(server.database()
                .count(
                        "select count(*) from history where execution_id = ?",
                        UUID.fromString(names.get("executions"))));
    }

    private JsonNode history() {
        return call("GET", "/api/v1/suspensions/" + names.get("requests") + "/history?limit=1000", "")
                .json("/items");
    }

    private static boolean holds(JsonNode tree, JsonNode value) {
        return tree.equals(value) || tree.valueStream().anyMatch(child -> holds(child, value));
    }

    private String openApproval() {
        Response approval = call("POST", "/api/v1/approvals", APPROVAL).expect(201);
        String id = approval.text("/suspensionId");
        names.put("executions", approval.text("/id"));
        names.put("suspensions", id);
        names.put("requests", id);
        String link =
                LinkToken.pathFor(Sealer.of(SECRET), tenant, "manager", suspension(), TestServer.MANAGERS_ADDRESS);
        names.put("link", link.substring(LinkToken.PATH.length()));
        return id;
    }

    private Suspension suspension() {
        return server.fermata()
                .tenant(tenant)
                .suspensions()
                .find(UUID.fromString(names.get("requests")))
                .orElseThrow();
    }

    private void signIn() {
        client.send("POST", "/sign-in", "token=manager").expect(303);
        csrf = Forms.csrfIn(client.get("/substitutions"));
    }

    /** Every page gets the fields of all pages' forms and links, and takes those that it knows. */
    private void learnFormFields() {
        node.pages.routes().stream()
                .filter(route ->
                        route.method().name().equals("GET") && !route.path().startsWith("/assets"))
                .forEach(route -> formFields.putAll(Forms.fieldsIn(client.get(pathOf(route, null)))));
        assertThat(formFields).containsKeys("verdict", "substitute", "remark", "deadline");
        formFields.remove("csrf");
        formFields.putAll(Map.of("zone", "Europe/Berlin", "cursor", "", "from", "2020-01-01T00:00", "onBehalfOf", ""));
    }

    private String cursorOf(Route route) {
        JsonNode next =
                call("GET", pathOf(route, null) + "?limit=1", "").json("").path("next");
        return next.isTextual() ? next.asText() : "";
    }

    private String pathOf(Route route, EdgeCaseGenerator spoiler) {
        return PLACEHOLDER.matcher(route.path()).replaceAll(part -> {
            // Only the estate's execution waits for a signal.
            String name = names.containsKey(part.group(1)) && !route.path().endsWith("/signals")
                    ? names.get(part.group(1))
                    : estate.nameAfter(part.group(1)).orElseThrow();
            return "$1/" + Urls.encode(spoiler == null ? name : spoiler.insteadOf(name));
        });
    }

    /** Padding, and the spare bits of base64's last character, change nothing. */
    private static boolean spellTheSameBytes(String one, String other) {
        try {
            return Arrays.equals(
                    Base64.getUrlDecoder().decode(one), Base64.getUrlDecoder().decode(other.replaceFirst("/$", "")));
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }
}
