package dev.fermata.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.testsupport.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookTest {
    private static final String SECRET = secretOf("a secret of thirty-two bytes ...");
    private static final String OLD_SECRET = secretOf("the secret that came before it .");

    private record Call(String path, Map<String, List<String>> headers, String body) {
        String field(String pointer) {
            return Json.parse(body).as(JsonNode.class).requiredAt(pointer).asText();
        }

        void verify(String secret) throws Exception {
            new com.standardwebhooks.Webhook(secret).verify(body, headers);
        }
    }

    private static TestDatabase database;
    private static Fermata fermata;

    private final Tenant tenant = fermata.tenant("a b/" + UUID.randomUUID());
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final Queue<HttpHandler> answers = new ConcurrentLinkedQueue<>();
    private final CountDownLatch released = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer receiver;
    private FermataServer server;

    @BeforeAll
    static void startEngine() {
        database = TestDatabase.migrated();
        fermata = Fermata.builder(PostgresStore.at(database.jdbcUrl()).withSchema(database.schema()))
                .pollInterval(Duration.ofMillis(50))
                .sweep(SweepSettings.every(Duration.ofMillis(100)))
                .start();
    }

    @AfterAll
    static void stopEngine() {
        fermata.close();
        database.close();
    }

    @BeforeEach
    void startReceiver() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.setExecutor(threads);
        receiver.createContext("/", exchange -> {
            Map<String, List<String>> headers = new HashMap<>();
            exchange.getRequestHeaders().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            HttpHandler answer = requireNonNullElse(answers.poll(), status(204));
            calls.add(new Call(exchange.getRequestURI().getPath(), headers, body));
            answer.handle(exchange);
            exchange.close();
        });
        receiver.start();
    }

    @AfterEach
    void stop() {
        released.countDown();
        if (server != null) {
            server.close();
        }
        fermata.unsubscribe("fermata:webhook:erp");
        fermata.unsubscribe("fermata:webhook:audit");
        receiver.stop(0);
        threads.shutdownNow();
    }

    @Test
    void postsCloudEventsInOrderThatTheSpecificationsLibraryVerifies() throws Exception {
        start(webhook("erp").withPreviousSecret(OLD_SECRET));
        Approval approval = request(ofHours(1));
        tenant.suspensions().approve(approval.suspension().id(), Actor.of("mia"), "Grüße 🎉 \"ok\"");
        awaitDelivered();

        assertThat(calls)
                .extracting(call -> call.field("/type"))
                .containsExactly(
                        "dev.fermata.execution.started",
                        "dev.fermata.suspension.created",
                        "dev.fermata.suspension.decided",
                        "dev.fermata.execution.completed");
        for (Call call : calls) {
            call.verify(SECRET);
            call.verify(OLD_SECRET);
            assertThatThrownBy(() -> call.verify(secretOf("x".repeat(32))))
                    .isInstanceOf(WebhookVerificationException.class);
            assertThat(call.headers().get("webhook-id")).containsExactly(call.field("/id"));
            assertThat(call.headers().get("content-type"))
                    .containsExactly("application/cloudevents+json; charset=utf-8");
            assertThat(call.field("/specversion")).isEqualTo("1.0");
            assertThat(new URI(call.field("/source"))).hasPath("/fermata/" + tenant.name());
            assertThat(call.field("/subject")).isEqualTo(approval.id().toString());
            assertThat(Instant.parse(call.field("/time"))).isBeforeOrEqualTo(database.now());
        }
        assertThat(Json.parse(calls.get(0).body())
                        .as(JsonNode.class)
                        .get("data")
                        .fieldNames())
                .toIterable()
                .contains(
                        "id",
                        "seq",
                        "type",
                        "at",
                        "tenant",
                        "executionId",
                        "workflow",
                        "version",
                        "key",
                        "node",
                        "actor",
                        "suspensionId",
                        "data");
        assertThat(calls.get(2).field("/data/actor")).isEqualTo("mia");
        assertThat(calls.get(2).field("/data/data/comment")).isEqualTo("Grüße 🎉 \"ok\"");
    }

    @Test
    void sendsOnlyTheChosenTypesOfTheChosenTenant() {
        start(created("erp"));
        fermata.approvals().request(ApprovalRequest.of("Another's", Assignees.user("mia"), ofDays(30)));
        request(ofHours(1));
        awaitDelivered();

        assertThat(calls).extracting(call -> call.field("/data/data/title")).containsExactly("Refund");
    }

    @Test
    void anErrorAndARedirectAreTriedAgainAtTheSameAddressWithTheSameId() throws Exception {
        answers.add(status(500));
        answers.add(exchange -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(307, -1);
        });
        start(created("erp"));
        request(ofHours(1));
        skipPausesUntilDelivered();

        assertThat(calls).extracting(Call::path).containsExactly("/erp", "/erp", "/erp");
        assertThat(calls).extracting(Call::body).containsOnly(calls.get(0).body());
        calls.get(2).verify(SECRET);
    }

    @Test
    void anAnswerThatNeverEndsTimesOutAndIsTriedAgain() {
        answers.add(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
            Uninterruptibles.awaitUninterruptibly(released);
        });
        start(created("erp").withTimeout(ofSeconds(1)));
        request(ofHours(1));
        skipPausesUntilDelivered();

        assertThat(calls).hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @CsvSource({"503, 600", "429,"})
    void aBusyReceiverIsSparedAndItsEventKept(int status, String retryAfter) {
        answers.add(exchange -> {
            if (retryAfter != null) {
                exchange.getResponseHeaders().add("Retry-After", retryAfter);
            }
            exchange.sendResponseHeaders(status, -1);
        });
        start(created("erp"));
        request(ofHours(1));

        await().atMost(Client.AWAIT_TIMEOUT).until(() -> {
            database.advanceClock(ofSeconds(2));
            return database.count("select count(*) from outbox where error like '%pause%'") == 1;
        });
        assertThat(calls).hasSize(1);
    }

    @Test
    void oneEventsBadGatewayHoldsUpNoOther() {
        answers.addAll(Collections.nCopies(8, status(502)));
        start(created("erp"));
        request(ofHours(1));
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> {
            database.execute("update outbox set due_at = clock() where token is null and failures < 8");
            return database.count("select count(*) from outbox where failures = 8") == 1;
        });
        assertThat(calls).hasSize(8);

        Approval healthy = request(ofHours(1));

        await().atMost(Client.AWAIT_TIMEOUT).until(() -> calls.size() == 9);
        assertThat(calls.get(8).field("/subject")).isEqualTo(healthy.id().toString());
    }

    @Test
    void badGatewaysForManyEventsPauseTheWebhookAndWhatWasNotPostedHasNotFailed() {
        answers.addAll(Collections.nCopies(100, status(502)));
        start(created("erp"));
        for (int i = 0; i < 5; i++) {
            request(ofHours(1));
        }
        await().atMost(Client.AWAIT_TIMEOUT)
                .until(() -> database.count("select count(*) from outbox where failures > 0") == 5);

        UUID spared = request(ofHours(1)).id();

        String postponed = "select failures from outbox where execution_id = ? and error like '%pause%'";
        await().atMost(Client.AWAIT_TIMEOUT)
                .until(() -> !database.column(Integer.class, postponed, spared).isEmpty());
        assertThat(database.column(Integer.class, postponed, spared)).containsExactly(0);
        assertThat(calls).extracting(call -> call.field("/subject")).doesNotContain(spared.toString());
    }

    @Test
    void goneStopsAllPostsUntilARestartAndLosesNoEvent() {
        answers.add(status(410));
        start(created("erp"));
        request(ofHours(1));
        String held = "select count(*) from outbox where error like 'The receiver answered 410%'";
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> database.count(held) == 1);
        request(ofHours(1));
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> database.count(held) == 2);
        assertThat(calls).hasSize(1);

        server.close();
        start(created("erp"));
        skipPausesUntilDelivered();
        assertThat(calls).hasSize(3);
    }

    @Test
    void theConsoleShowsAFailingWebhookToItsEventsTenantUntilItRecovers() {
        answers.addAll(Collections.nCopies(100, status(500)));
        start(created("erp"));
        request(ofHours(1));

        await().atMost(Client.AWAIT_TIMEOUT)
                .untilAsserted(() -> assertThat(overviewOf(tenant.name()))
                        .contains("fermata:webhook:erp", "<small>The receiver answered 500.</small>", "1 execution"));
        assertThat(overviewOf("another")).doesNotContain("fermata:webhook:erp");

        answers.clear();
        skipPausesUntilDelivered();
        assertThat(overviewOf(tenant.name())).contains("Nothing needs attention");
    }

    @Test
    void aSlowReceiverDelaysNeitherTheRequestNorAnyExpiryNorAnotherWebhook() {
        HttpHandler stuck = exchange -> {
            Uninterruptibles.awaitUninterruptibly(released);
            exchange.sendResponseHeaders(204, -1);
        };
        answers.addAll(List.of(stuck, stuck));
        start(created("erp").withTimeout(ofMinutes(1)), webhook("audit").withEvents(Event.SUSPENSION_EXPIRED));
        List<Approval> approvals = List.of(request(ofSeconds(2)), request(ofSeconds(2)));
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> calls.size() >= 2);

        database.advanceClock(ofSeconds(2));

        for (Approval approval : approvals) {
            Approval ended = tenant.approvals().await(approval.id(), Client.AWAIT_TIMEOUT);
            assertThat(ended.status()).isEqualTo(ApprovalStatus.REJECTED);
            assertThat(ended.cause()).contains(Cause.TIMEOUT);
        }
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> calls.size() == 4);
        assertThat(calls).extracting(Call::path).containsExactlyInAnyOrder("/erp", "/erp", "/audit", "/audit");
        assertThat(database.count("select count(*) from outbox where subscription like '%erp' and failures = 0"))
                .isEqualTo(2);
    }

    @Test
    void eventsAreKeptWhileNoServerRuns() {
        start(created("erp"));
        server.close();
        request(ofHours(1));

        start(created("erp"));
        awaitDelivered();

        assertThat(calls).hasSize(1);
    }

    @Test
    void wrongSettingsAreNamedWithoutTheirSecrets() {
        URI url = URI.create("http://127.0.0.1/hook");
        for (String secret : List.of("whsec_hunter2!", secretOf("hunter2"), secretOf("x".repeat(65)))) {
            assertThatThrownBy(() -> Webhook.of("erp", url, secret))
                    .hasMessageContaining("24 to 64 bytes")
                    .hasMessageNotContaining(secret);
        }
        for (String wrong :
                List.of("ftp://127.0.0.1/", "/hook", "http://me:hunter2@127.0.0.1/", "http://127.0.0.1:70000")) {
            assertThatThrownBy(() -> Webhook.of("erp", URI.create(wrong), SECRET))
                    .hasMessageContaining("URL of webhook \"erp\"")
                    .hasMessageNotContaining("hunter2");
        }
        assertThatThrownBy(() -> webhook("erp").withEvents("suspension.decidd"))
                .hasMessageContaining("suspension.decided");
        assertThatThrownBy(() -> webhook("erp").withTimeout(ofMinutes(2))).hasMessageContaining("one minute");
        assertThatThrownBy(() -> start(webhook("erp"), webhook("erp"))).hasMessageContaining("two webhooks");
    }

    private String overviewOf(String tenantName) {
        Caller admin = Caller.of(tenantName, Actor.of("admin").withRole(Role.ADMIN));
        return new CookieClient(server.uri())
                .signIn(ApiTokens.of(fermata).create(admin, "test").secret())
                .get("/console")
                .expect(200)
                .body();
    }

    private Webhook webhook(String name) {
        URI url = URI.create("http://127.0.0.1:" + receiver.getAddress().getPort() + "/" + name);
        return Webhook.of(name, url, SECRET).withTenant(tenant.name());
    }

    private Webhook created(String name) {
        return webhook(name).withEvents(Event.SUSPENSION_CREATED);
    }

    private void start(Webhook... webhooks) {
        FermataServer.Builder builder =
                FermataServer.builder(fermata, ApiTokens.of(fermata)).port(0);
        List.of(webhooks).forEach(builder::webhook);
        server = builder.start();
    }

    private Approval request(Duration timeout) {
        return tenant.approvals()
                .request(ApprovalRequest.of("Refund", Assignees.user("mia"), timeout)
                        .withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT))
                .value();
    }

    private static void awaitDelivered() {
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> database.count("select count(*) from outbox") == 0);
    }

    private static void skipPausesUntilDelivered() {
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> {
            database.execute("update outbox set due_at = due_at - interval '1 hour' where token is null");
            return database.count("select count(*) from outbox") == 0;
        });
    }

    private static HttpHandler status(int status) {
        return exchange -> exchange.sendResponseHeaders(status, -1);
    }

    private static String secretOf(String key) {
        return "whsec_" + Base64.getEncoder().encodeToString(key.getBytes(UTF_8));
    }
}
