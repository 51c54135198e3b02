package dev.fermata.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.WorkflowProvider;
import dev.fermata.identity.Role;
import dev.fermata.testsupport.ChildJvm;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.Workflow;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stops a real {@code fermata serve} process while it has a step, a long poll and a request under way. */
class SigtermTest {
    private static final String APPROVAL = """
            {"title": "Refund", "ask": {"users": ["mia"]}, "timeout": "1h"}""";

    /** Its one step runs until the file that its state names exists. */
    public static final class Held implements WorkflowProvider {
        record Gate(String file) {}

        @Override
        public List<Workflow<?>> workflows() {
            return List.of(Workflow.define(
                            "held",
                            1,
                            Gate.class,
                            flow -> flow.step("hold", Held::hold).end("done"))
                    .startableBy(Role.STARTER, Gate.class, (gate, caller) -> gate));
        }

        private static Gate hold(Gate gate) {
            System.out.println("The step runs.");
            await().atMost(Shell.PATIENCE).until(() -> Files.exists(Path.of(gate.file())));
            return new Gate("passed");
        }
    }

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path directory;

    private URI server;
    private String token;

    @Test
    void sigtermDrainsRequestsThenStepsAndEndsTheProcess() throws Exception {
        try (TestDatabase database = TestDatabase.create();
                ChildJvm process = serve(database)) {
            server = URI.create(process.awaitLine("ready at ").replaceFirst(".* ", ""));
            Path gate = directory.resolve("gate");
            assertThat(send("/api/v1/executions", "{\"workflow\": \"held\", \"input\": {\"file\": \"" + gate + "\"}}")
                            .join()
                            .statusCode())
                    .isEqualTo(201);
            process.awaitLine("The step runs");
            var longPoll = send("/api/v1/approvals?wait=60s", APPROVAL);
            await().atMost(Shell.PATIENCE).until(() -> database.count("select count(*) from suspension") == 1);

            CompletableFuture<Void> ended;
            try (Socket halfSent = new Socket(server.getHost(), server.getPort())) {
                BufferedReader answers = sendHeaders(halfSent);
                assertThat(answers.readLine()).contains(" 100 ");

                ended = CompletableFuture.runAsync(process::terminate, task -> new Thread(task).start());

                assertThat(longPoll.join().body()).contains("\"status\":\"pending\"");
                assertThat(send("/health/ready", null).join().body()).contains("\"status\":503", "shutdown");
                assertThat(send("/health/live", null).join().statusCode()).isEqualTo(200);
                assertThat(send("/api/v1/approvals", APPROVAL).join().headers().firstValue("Retry-After"))
                        .isPresent();
                halfSent.getOutputStream().write(APPROVAL.getBytes(UTF_8));
                assertThat(answers.lines()
                                .filter(line -> line.startsWith("HTTP/"))
                                .findFirst())
                        .hasValue("HTTP/1.1 201 Created");
            }
            await().atMost(Shell.PATIENCE)
                    .until(() -> send("/health/live", null)
                            .handle((reply, refused) -> refused != null)
                            .join());
            assertThat(ended).isNotDone();
            Files.createFile(gate);
            ended.join();

            assertThat(database.column(String.class, "select state from execution where workflow = 'held'"))
                    .containsExactly("{\"file\":\"passed\"}");
            assertThat(database.count("select count(*) from suspension")).isEqualTo(2);
            assertThat(process.output()).doesNotContain("WARN", "ERROR", "Exception");
        }
    }

    private ChildJvm serve(TestDatabase database) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(directory.resolve("held.jar")))) {
            jar.putNextEntry(new JarEntry("META-INF/services/" + WorkflowProvider.class.getName()));
            jar.write(Held.class.getName().getBytes(UTF_8));
        }
        Shell shell = Shell.in(directory).configured("""
                database: {url: "%s", schema: %s}
                engine: {shutdownGrace: 5m}
                jars: [held.jar]
                """.formatted(database.jdbcUrl(), database.schema()));
        token = shell.run("token", "create", "sam", "--role", "starter")
                .expect(0)
                .out()
                .strip();
        return ChildJvm.start(
                FermataCommand.class,
                "serve",
                "--port",
                "0",
                "--config",
                directory.resolve("fermata.yaml").toString());
    }

    private BufferedReader sendHeaders(Socket socket) throws IOException {
        socket.setSoTimeout((int) Shell.PATIENCE.toMillis());
        socket.getOutputStream()
                .write(("POST /api/v1/approvals HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                                + "\r\nExpect: 100-continue\r\nContent-Length: " + APPROVAL.length() + "\r\n\r\n")
                        .getBytes(UTF_8));
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    /** A GET if there is no body. */
    private CompletableFuture<HttpResponse<String>> send(String path, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.resolve(path))
                .timeout(Shell.PATIENCE)
                .header("Authorization", "Bearer " + token);
        return http.sendAsync(
                (body == null ? request : request.POST(BodyPublishers.ofString(body))).build(),
                BodyHandlers.ofString());
    }
}
