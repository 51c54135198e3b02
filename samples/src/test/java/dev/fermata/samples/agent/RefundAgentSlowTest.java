package dev.fermata.samples.agent;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import dev.fermata.server.FermataServer;
import dev.fermata.testkit.FermataTestKit;
import dev.fermata.testsupport.Http;
import dev.fermata.testsupport.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real script, in a process of its own. */
class RefundAgentSlowTest {
    private static final Path SCRIPT = Repository.ROOT.resolve("samples/agent/refund_agent.py");
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private record Agent(Process process, Path log) {
        /** The path of the suspension that it says it waits for. */
        String awaitQuestion() {
            await().atMost(PATIENCE).until(() -> Repository.read(log).endsWith("\n") || !process.isAlive());
            return assertThat(Repository.read(log))
                    .startsWith("Waiting")
                    .actual()
                    .replaceAll(".* ", "")
                    .strip();
        }

        String awaitExit(int code) throws InterruptedException {
            assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS)).isTrue();
            assertThat(process.exitValue()).as(Repository.read(log)).isEqualTo(code);
            return Repository.read(log);
        }

        void kill() {
            process.destroyForcibly().onExit().join();
        }
    }

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of();

    @TempDir
    Path logs;

    private final List<Agent> agents = new ArrayList<>();
    private FermataServer server;
    private Http manager;

    @BeforeEach
    void startServer() {
        Authenticator tokens = Authenticator.ofTokens(Map.of(
                "agent", Caller.of(Tenant.DEFAULT, Actor.of("agent").withRole(Role.STARTER)),
                "manager", Caller.of(Tenant.DEFAULT, Actor.of("manager"))));
        server = FermataServer.builder(kit.fermata(), tokens).port(0).start();
        manager = new Http(server.uri(), "manager");
    }

    @AfterEach
    void stopAll() {
        agents.forEach(Agent::kill);
        server.close();
    }

    @Test
    void anAgentThatWasKilledMeanwhileMakesTheCallAsTheReviewerEditedIt() throws InterruptedException {
        Agent first = start("agent");
        String suspension = first.awaitQuestion();
        assertThat(manager.get(suspension).at("/payload/amount").intValue()).isEqualTo(480);

        first.kill();
        Agent second = start("agent");
        assertThat(second.awaitQuestion()).isEqualTo(suspension);
        manager.post(suspension + "/approve", "{\"edits\": {\"amount\": 4800}}").expect(422);
        manager.post(suspension + "/approve", "{\"edits\": {\"amount\": 120}}").expect(200);

        String refund = second.awaitExit(0);
        assertThat(refund).contains("Refunded 120 EUR for order 8841");
        assertThat(refund)
                .as("one more run has the same idempotency key")
                .endsWith(start("agent").awaitExit(0));
        assertThat(manager.get("/suspensions").get("items")).hasSize(1);
    }

    @Test
    void fifteenMinutesOfSilenceMeansNo() throws InterruptedException {
        Agent agent = start("agent");
        String suspension = agent.awaitQuestion();

        kit.advance(Duration.ofMinutes(15).minusSeconds(1));
        assertThat(manager.get(suspension).get("status").asText()).isEqualTo("pending");
        kit.advance(Duration.ofSeconds(1));

        assertThat(agent.awaitExit(1))
                .contains("No refund: rejected, cause: timeout")
                .doesNotContain("Refunded");
    }

    @Test
    void aRefusedRequestIsNeitherAYesNorANo() throws InterruptedException {
        assertThat(start("manager").awaitExit(2)).contains("needs the role starter");
    }

    private Agent start(String token) {
        Path log = logs.resolve(agents.size() + ".log");
        ProcessBuilder python = new ProcessBuilder("python3", SCRIPT.toString(), "8841")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        python.environment()
                .putAll(Map.of("FERMATA_URL", server.uri().toString(), "FERMATA_TOKEN", token, "no_proxy", "*"));
        try {
            Agent agent = new Agent(python.start(), log);
            agents.add(agent);
            return agent;
        } catch (IOException e) {
            return abort("The agent needs python3 on the PATH: " + e.getMessage());
        }
    }
}
