package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.TestServer;
import dev.fermata.testsupport.FaultProxy;
import dev.fermata.testsupport.TestDatabase;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OutageTest {
    private static final String APPROVAL = """
            {"key": "k", "title": "Refund", "ask": {"users": ["admin"]}, "timeout": "1h"}""";

    @Test
    void whileTheDatabaseIsAwayCallersAreToldToRetryAndAfterwardsItWorks() {
        TestDatabase database = TestDatabase.migrated();
        try (FaultProxy proxy = FaultProxy.to(database);
                TestServer server = new TestServer(database, proxy.jdbcUrl())) {
            Client admin = server.signIn("default", Actor.of("admin").withRole(Role.ADMIN));
            Client probe = server.anonymous().atRoot();
            String approve =
                    "/suspensions/" + admin.post("/approvals", APPROVAL).text("/suspensionId") + "/approve";

            proxy.cut();

            CompletableFuture<Response> readiness = probe.getAsync("/health/ready");
            List<CompletableFuture<Response>> calls = List.of(
                    readiness,
                    admin.getAsync("/executions"),
                    admin.postAsync("/approvals", APPROVAL),
                    admin.postAsync(approve, ""));
            assertThat(calls).map(CompletableFuture::join).allSatisfy(refused -> {
                assertThat(refused.expectProblem(503, "unavailable").header("Retry-After"))
                        .isPresent();
                assertThat(refused.body()).doesNotContain("jdbc", "127.0.0.1", "Exception", "I/O", "select");
            });
            assertThat(readiness.join().json("/parts")).map(JsonNode::asText).contains("database");
            probe.get("/health/live").expect(200);

            proxy.restore();

            await().atMost(Client.AWAIT_TIMEOUT).untilAsserted(() -> {
                probe.get("/health/ready").expect(200);
                admin.post(approve).expect(200);
            });
        }
    }
}
