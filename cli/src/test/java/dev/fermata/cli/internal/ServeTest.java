package dev.fermata.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.json.Json;
import dev.fermata.testsupport.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;

/** One server with a user's jar, a schedule and queues, called by the client commands. */
class ServeTest {
    private static final String CONFIG = """
            jars: [shop.jar]
            oidc: {issuer: "${ISSUER}", audience: fermata, admins: boss, starters: shop, monitors: scraper}
            people:
              - {id: mia, groups: finance}
              - {id: sam, groups: finance, tenant: acme}
            schedules:
              - {name: restock, tenant: scheduled, workflow: refund, input: {order: "007", euros: 5}, every: 1h, zone: UTC}
            bindings:
              - workflow: refund
                keyedBy: /order
                sqs: &local
                  url: ${SQS}/refunds
                  region: eu-west-1
                  accessKeyId: local-key
                  secretAccessKey: local-secret
                  pollers: 1
              - {workflow: delivery, keyedBy: /order, sqs: {<<: *local, url: "${SQS}/parcels"}}
              - {workflow: delivery, signal: arrived, keyedBy: /order, sqs: {<<: *local, url: "${SQS}/arrivals"}}
            forwards:
              - {name: ends, events: execution.cancelled, sqs: {<<: *local, url: "${SQS}/ends"}}
            """;

    @TempDir
    static Path directory;

    private static TestDatabase database;
    private static SQSRestServer emulator;
    private static SqsClient sqs;
    private static TokenIssuer issuer;
    private static String queues;
    private static Shell.Serving server;
    private static Shell operator;
    private static Shell admin;
    private static Shell starter;
    private static Shell finance;

    @BeforeAll
    static void serve() throws Exception {
        emulator = SQSRestServerBuilder.withInterface("127.0.0.1")
                .withDynamicPort()
                .start();
        URI endpoint = URI.create(
                "http://127.0.0.1:" + emulator.waitUntilStarted().localAddress().getPort());
        sqs = SqsClient.builder()
                .endpointOverride(endpoint)
                .region(Region.EU_WEST_1)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create("local-key", "local-secret")))
                .build();
        Stream.of("refunds", "parcels", "arrivals", "ends")
                .forEach(name -> sqs.createQueue(queue -> queue.queueName(name)));
        queues = endpoint + "/000000000000";
        database = TestDatabase.create();
        issuer = new TokenIssuer();
        operator = Shell.in(directory)
                .on(database)
                .with("SQS", queues)
                .with("ISSUER", issuer.url())
                .withShopJar()
                .configured(CONFIG);
        server = operator.serve();
        admin = signIn("root", "--role", "Admin");
        starter = signIn("sam", "--role", "starter");
        finance = signIn("mia", "--group", "staff");
    }

    @AfterAll
    static void stop() {
        server.close();
        sqs.close();
        issuer.close();
        emulator.stopAndWait();
        database.close();
    }

    @ParameterizedTest
    @CsvSource({"scraper, 200, 403, 403", "boss, 403, 200, 422", "shop, 403, 403, 422", "monitor, 403, 403, 403"})
    void aProvidersRolesAreThoseThatTheFileGrants(String role, int metrics, int schedules, int emptyApproval)
            throws Exception {
        String token = issuer.tokenWithRole(role);

        assertThat(statusOf("GET", "/metrics", token)).isEqualTo(metrics);
        assertThat(statusOf("GET", "/api/v1/schedules", token)).isEqualTo(schedules);
        assertThat(statusOf("POST", "/api/v1/approvals", token)).isEqualTo(emptyApproval);
    }

    @Test
    void aRefundIsStartedListedAndApproved() {
        String id = startRefund("approved");
        assertThat(startRefund("approved")).isEqualTo(id);
        String suspension =
                awaitStatus("approved", "suspended").path("suspensionId").asText();

        assertThat(finance.run("list", "suspensions", "--status", "pending")
                        .expect(0)
                        .out())
                .startsWith("ID ")
                .contains(suspension);
        assertThat(finance.run("show", suspension).expect(0).out()).containsPattern("status +pending");
        starter.run("approve", suspension).expect(3);
        finance.run("approve", suspension, "--payload-digest", "0".repeat(64)).expect(5, "payload");
        assertThat(finance.run("approve", suspension, "--comment", "@sam fine", "--json")
                        .expect(0)
                        .text("/decisions/0/comment"))
                .isEqualTo("@sam fine");

        assertThat(awaitStatus("approved", "completed").path("outcome").asText())
                .isEqualTo("paid");
        assertThat(starter.run("show", id, "--json").expect(0).text("/state/requester"))
                .isEqualTo("sam");
        assertThat(admin.run("reject", suspension, "--json")
                        .expect(5, "was approved by \"mia\"")
                        .text("/code"))
                .isEqualTo("already-closed");
    }

    @Test
    void anApprovalTakesAnswersAndEdits() throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder().POST(HttpRequest.BodyPublishers.ofString("""
                        {"title": "Desk", "payload": {"euros": 480}, "ask": {"users": ["mia"]}, "timeout": "1h",
                         "editable": ["euros"], "form": {"required": ["centre"]}}"""));
        String asked = send(starter, "/api/v1/approvals", request).body();
        String id =
                Json.parse(asked).as(JsonNode.class).required("suspensionId").asText();

        finance.run("approve", id).expect(2, "centre");
        finance.run("approve", id, "--answers", "{centre}").expect(2, "--answers");
        assertThat(finance.run("approve", id, "--answers", "{\"centre\": \"ops\"}", "--edits", "{\"euros\": 120.50}")
                        .expect(0)
                        .out())
                .containsPattern("status +approved")
                .doesNotContain("payload");
        assertThat(finance.run("show", id).expect(0).out())
                .containsPattern("payload.euros +120.50")
                .contains("\"answers\":{\"centre\":\"ops\"}");
    }

    @Test
    void aRefundIsRejected() {
        startRefund("rejected");

        finance.run(
                        "reject",
                        awaitStatus("rejected", "suspended")
                                .path("suspensionId")
                                .asText())
                .expect(0);

        assertThat(awaitStatus("rejected", "completed").path("outcome").asText())
                .isEqualTo("rejected");
    }

    @Test
    void anAdminErasesAnEndedExecutionAfterConfirming() {
        String id = startRefund("erased");
        admin.run("erase", id, "--yes").expect(5, "must have ended");
        finance.run(
                        "reject",
                        awaitStatus("erased", "suspended").path("suspensionId").asText())
                .expect(0);
        awaitStatus("erased", "completed");

        starter.run("erase", id, "--yes").expect(3);
        admin.run("erase", id).expect(2, "--yes");
        assertThat(admin.run("show", id).out()).contains("sam");
        assertThat(admin.run("erase", id, "--yes").expect(0).out())
                .contains("erasedAt")
                .doesNotContain("sam");
    }

    @Test
    void onlyAnOperatorsTokenReadsTheMetrics() throws Exception {
        assertThat(send(signIn("prometheus", "--role", "monitor"), "/metrics", HttpRequest.newBuilder())
                        .statusCode())
                .isEqualTo(200);
        assertThat(send(admin, "/metrics", HttpRequest.newBuilder()).statusCode())
                .isEqualTo(403);
    }

    @Test
    void aCancellationIsForwardedToItsQueue() {
        String id = startRefund("cancelled");

        starter.run("cancel", id, "--reason", "Sent twice").expect(0);

        await().atMost(Shell.PATIENCE)
                .until(() -> sqs.receiveMessage(from -> from.queueUrl(queues + "/ends")).messages().stream()
                        .anyMatch(message -> message.body().contains(id)));
    }

    @Test
    void skippingAnUndoTakesAReasonAndAnUndoThatHasStalled() {
        String id = startRefund("not-undoing");

        assertThat(admin.run("skip-undo", id).err()).contains("--reason");
        assertThat(admin.run("skip-undo", id, "--reason", "By hand").err()).contains("An undo must have stalled");
        assertThat(admin.run("skip-undo", id, "--reason", "By hand", "--undo-key", "k")
                        .err())
                .contains("stalledUndoKey");
    }

    @Test
    void messagesStartAndSignalWorkflows() {
        send("refunds", "{\"order\": \"queued\", \"euros\": 12}");
        send("parcels", "{\"order\": \"parcel\"}");
        assertThat(awaitStatus("queued", "suspended").at("/state/requester").asText())
                .isEqualTo("queue");
        awaitStatus("parcel", "suspended");

        send("arrivals", "{\"order\": \"parcel\"}");

        awaitStatus("parcel", "completed");
    }

    @Test
    void theScheduleAndTheProvidersListenerAreDeclared() {
        assertThat(database.column(String.class, "select name from schedule where tenant = 'scheduled'"))
                .containsExactly("restock");
        assertThat(database.column(String.class, "select name from subscription"))
                .contains("shop-audit");
    }

    @Test
    void eachFailureHasItsExitCode() throws IOException {
        startRefund("taken");

        starter.run("start", "refund", "--input", "{").expect(2);
        starter.run("start", "refund", "--input", "{\"order\": \"a\", \"euro\": 1}")
                .expect(2);
        starter.with("FERMATA_TOKEN", "").run("list").expect(3, "FERMATA_TOKEN");
        starter.with("FERMATA_TOKEN", "demo-admin").run("list").expect(3, "not valid");
        starter.run("show", UUID.randomUUID().toString()).expect(4);
        starter.run("start", "refund", "--key", "taken", "--input", "{\"order\": \"b\", \"euros\": 2}")
                .expect(5);
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            starter.run("list", "--url", "http://127.0.0.1:" + reserved.getLocalPort())
                    .expect(6, "Nothing answers");
        }
    }

    @Test
    void usersTextCannotSteerTheTerminal() {
        String key = "a\u001B[2Jb\nc&d";
        startRefund(key);

        assertThat(starter.run("list", "--key", key).expect(0).out().lines())
                .hasSize(2)
                .last()
                .asString()
                .endsWith("a\\u001b[2Jb\\u000ac&d");
    }

    @Test
    void aRevokedTokenStopsWorkingAtOnce() throws IOException {
        Shell.Ended created = operator.run(
                        "token", "create", "ben", "--tenant", "acme", "--expires-in", "90d", "--json")
                .expect(0);
        Files.writeString(directory.resolve("token"), created.text("/token") + "\r\n");
        starter.run("list", "--token-file", "token").expect(0);

        operator.run("token", "revoke", created.text("/id")).expect(4);
        operator.run("token", "revoke", created.text("/id"), "--tenant", "acme").expect(0);

        starter.run("list", "--token-file", "token").expect(3);
        assertThat(operator.run("token", "list", "--tenant", "acme").expect(0).out())
                .containsPattern("ben .* revoked")
                .doesNotContain(created.text("/token"));
    }

    private static Shell signIn(String user, String option, String value) {
        String token =
                operator.run("token", "create", user, option, value).expect(0).out();
        return Shell.in(directory).with("FERMATA_URL", server.url() + "/").with("FERMATA_TOKEN", token);
    }

    private static String startRefund(String key) {
        return starter.typing("{\"order\": \"o-1\", \"euros\": 480}")
                .run("start", "refund", "--key", key, "--input-file", "-", "--json")
                .expect(0)
                .text("/id");
    }

    private static HttpResponse<String> send(Shell as, String path, HttpRequest.Builder request) throws Exception {
        request.uri(URI.create(server.url() + path))
                .header(
                        "Authorization",
                        "Bearer " + as.variables().get("FERMATA_TOKEN").strip());
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static void send(String queue, String body) {
        sqs.sendMessage(message -> message.queueUrl(queues + "/" + queue).messageBody(body));
    }

    private static JsonNode awaitStatus(String key, String status) {
        return await().atMost(Shell.PATIENCE)
                .until(
                        () -> admin.run("list", "--key", key, "--json")
                                .expect(0)
                                .json()
                                .at("/items/0"),
                        execution -> execution.path("status").asText().equals(status));
    }

    private static int statusOf(String method, String path, String token) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + path))
                .header("Authorization", "Bearer " + token)
                .method(method, BodyPublishers.noBody())
                .build();
        return HttpClient.newHttpClient()
                .send(request, BodyHandlers.discarding())
                .statusCode();
    }
}
