package dev.fermata.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.testsupport.TestDatabase;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;

/** Whom the configuration names: the members of groups, and the initiators of what it starts. */
class PeopleTest {
    private static final String CONFIG = """
            jars: [shop.jar]
            people:
              - {id: mia, groups: [finance, board]}
            completeGroups:
              - {name: board}
            schedules:
              - {name: rent, workflow: refund, input: {order: r, euros: 5}, initiator: olga, cron: "@yearly", zone: UTC}
            bindings:
              - workflow: refund
                initiator: /order
                sqs: {url: "${QUEUE}", region: eu-west-1, accessKeyId: local-key, secretAccessKey: local-secret}
            """;

    @TempDir
    static Path directory;

    private static TestDatabase database;
    private static SQSRestServer emulator;
    private static SqsClient sqs;
    private static String queue;
    private static Shell.Serving server;
    private static String token;

    @BeforeAll
    static void serve() throws Exception {
        emulator = SQSRestServerBuilder.withInterface("127.0.0.1")
                .withDynamicPort()
                .start();
        String endpoint =
                "http://127.0.0.1:" + emulator.waitUntilStarted().localAddress().getPort();
        sqs = SqsClient.builder()
                .endpointOverride(URI.create(endpoint))
                .region(Region.EU_WEST_1)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create("local-key", "local-secret")))
                .build();
        sqs.createQueue(created -> created.queueName("refunds"));
        queue = endpoint + "/000000000000/refunds";
        database = TestDatabase.create();
        Shell operator = Shell.in(directory)
                .on(database)
                .with("QUEUE", queue)
                .withShopJar()
                .configured(CONFIG);
        server = operator.serve();
        token = operator.run("token", "create", "root", "--role", "admin")
                .expect(0)
                .out()
                .strip();
    }

    @AfterAll
    static void stop() {
        server.close();
        sqs.close();
        emulator.stopAndWait();
        database.close();
    }

    @Test
    void onlyAGroupThatIsDeclaredCompleteCanBeAskedAsAWhole() {
        String allOf = """
                {"title": "Merger", "ask": {"groups": ["%s"]}, "quorum": "all", "timeout": "1h"}""";

        HttpResponse<String> partial = post("/approvals", allOf.formatted("finance"));

        assertThat(partial.statusCode()).isEqualTo(422);
        assertThat(partial.body()).contains("finance", "lists only some");
        assertThat(post("/approvals", allOf.formatted("finance").replace("\"all\"", "2"))
                        .statusCode())
                .as("two of a group of which one is listed")
                .isEqualTo(201);
        assertThat(post("/approvals", allOf.formatted("board")).statusCode()).isEqualTo(201);
    }

    @Test
    void aScheduleAndAQueueStartForTheirInitiators() {
        assertThat(post("/schedules/rent/run-now", "").statusCode()).isEqualTo(200);
        sqs.sendMessage(message -> message.queueUrl(queue).messageBody("{\"order\": \"ben\", \"euros\": 5}"));

        await().atMost(Shell.PATIENCE)
                .untilAsserted(() -> assertThat(database.column(String.class, """
                        select initiator || ' as ' || (state::json ->> 'requester') from execution
                        where workflow = 'refund'"""))
                        .containsExactlyInAnyOrder("olga as olga", "ben as ben"));
    }

    private static HttpResponse<String> post(String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + "/api/v1" + path))
                .header("Authorization", "Bearer " + token)
                .POST(BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient()
                .sendAsync(request, BodyHandlers.ofString())
                .join();
    }
}
