package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.Response;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApprovalRoutesTest extends ApiTest {
    private static final String KEY = "\"key\": \"refund-8841\"";
    private static final String THEN_FINANCE =
            "\"escalations\": [{\"ask\": {\"groups\": [\"finance\"]}, \"timeout\": \"P1D\"}]";
    private static final int MORE_THAN_JETTY_HAS_THREADS = 260;

    @Test
    void aNewApprovalIsPendingAndHasItsSuspensionAlready() {
        Response approval = requestApproval();

        assertThat(approval.header("Location")).hasValue("/api/v1" + pathOf(approval));
        assertThat(approval.text("/status")).isEqualTo("pending");
        assertThat(approval.body()).contains("\"key\":null", "\"cause\":null", "\"payload\":null", "\"decisions\":[]");
        manager.get(suspensionOf(approval)).expect(200);
    }

    @Test
    void onlyAStarterMayAsk() {
        finance.post("/approvals", approval()).expectProblem(403, "forbidden", "starter");
        assertNothingStored();
    }

    @Test
    void anApprovalIsForAdminsItsRequesterAndThoseAsked() {
        Response approval = requestApproval(THEN_FINANCE);

        for (Client allowed : List.of(admin, requester, manager)) {
            assertThat(allowed.get(pathOf(approval)).expect(200).body()).isEqualTo(approval.body());
        }
        Response notAskedYet = finance.get(pathOf(approval) + "?wait=60s").expectProblem(404, "not-found");
        assertThat(otherAdmin.get(pathOf(approval)).body()).isEqualTo(notAskedYet.body());
    }

    @Test
    void anExecutionOfAnotherWorkflowIsNoApproval() {
        admin.get(start("expense", "{\"amount\": 1}").replace("executions", "approvals"))
                .expectProblem(404, "not-found");
    }

    @Test
    void aKeyMakesTheRequestSafeToRepeat() {
        Response first = requestApproval(KEY);

        assertThat(requester.post("/approvals", approval(KEY)).expect(200).body())
                .isEqualTo(first.body());
        requester.post("/approvals", approval(KEY, THEN_FINANCE)).expectProblem(409, "key-conflict");
        manager.post("/approvals", approval(KEY)).expectProblem(409, "key-conflict");
        otherAdmin.post("/approvals", approval(KEY)).expect(201);
    }

    @Test
    void anEscalationAsksTheNextLevelInstead() {
        Response first = requestApproval(THEN_FINANCE, "\"onTimeout\": \"autoReject\"");
        sweepAfter(Duration.ofHours(2));

        Response second = finance.get(pathOf(first)).expect(200);
        Response late = manager.post(suspensionOf(first) + "/approve").expectProblem(409, "too-late", "escalated");
        assertThat(late.text("/suspension/successorId")).isEqualTo(second.text("/suspensionId"));
        manager.get(pathOf(first)).expectProblem(404, "not-found");

        Response decided = finance.post(suspensionOf(second) + "/approve").expect(200);
        assertThat(decided.text("/level")).isEqualTo("1");
        assertThat(decided.text("/timeoutBehavior")).isEqualTo("autoReject");
        Response ended = awaitStatus(pathOf(first), "approved");
        assertThat(ended.text("/cause")).isEqualTo("person");
        assertThat(ended.text("/decisions/0/actor")).isEqualTo("finance-1");
    }

    @ParameterizedTest
    @CsvSource({"AutoApprove, approved, 1", "auto_reject, rejected, 1", "FAIL, failed, 0"})
    void silenceEndsAnApprovalAsItSays(String onTimeout, String status, int decisions) {
        Response approval = requestApproval("\"onTimeout\": \"" + onTimeout + "\"");
        sweepAfter(Duration.ofHours(2));

        Response ended = awaitStatus(pathOf(approval), status);
        assertThat(ended.text("/cause")).isEqualTo("timeout");
        assertThat(ended.json("/decisions")).hasSize(decisions);
    }

    @Test
    void aWaitThatRunsOutAnswersPending() {
        Response approval = requester.post("/approvals?wait=50ms", approval()).expect(201);

        assertThat(requester.get(pathOf(approval) + "?wait=PT0.05S").expect(200).text("/status"))
                .isEqualTo("pending");
    }

    @Test
    void aRequestCanWaitForItsOwnVerdict() {
        CompletableFuture<Response> waiting = requester.postAsync("/approvals?wait=PT60S", approval());
        List<String> asked = await().atMost(Client.AWAIT_TIMEOUT)
                .until(() -> manager.get("/suspensions").items("id"), ids -> !ids.isEmpty());
        assertThat(waiting).isNotDone();

        manager.post("/suspensions/" + asked.get(0) + "/reject").expect(200);

        assertThat(waiting.join().expect(201).text("/status")).isEqualTo("rejected");
    }

    @Test
    void waitsHoldNoThreadAndAllEndWithTheDecision() {
        Response approval = requestApproval();
        String path = pathOf(approval) + "?wait=60s";
        List<CompletableFuture<Response>> waits = server.whenReceived(
                MORE_THAN_JETTY_HAS_THREADS,
                () -> Stream.generate(() -> requester.getAsync(path))
                        .limit(MORE_THAN_JETTY_HAS_THREADS)
                        .toList());

        manager.post(suspensionOf(approval) + "/approve").expect(200);

        assertThat(waits).extracting(wait -> wait.join().text("/status")).containsOnly("approved");
    }

    @Test
    void aWaitDoesNotShowALevelThatTheCallerIsNotPartOf() {
        String approval = pathOf(requestApproval(THEN_FINANCE));
        CompletableFuture<Response> waiting = server.whenReceived(1, () -> manager.getAsync(approval + "?wait=60s"));

        sweepAfter(Duration.ofHours(2));
        finance.post(suspensionOf(finance.get(approval)) + "/approve").expect(200);

        waiting.join().expectProblem(404, "not-found");
    }

    @Test
    void aShutdownEndsWaitsAndStillTellsARequesterTheirId() {
        String approval = pathOf(requestApproval());
        List<CompletableFuture<Response>> waits;
        try (FermataServer closing = server.startAnother()) {
            Client client = requester.at(closing.uri());
            waits = server.whenReceived(
                    2,
                    () -> List.of(
                            client.getAsync(approval + "?wait=60s"),
                            client.postAsync("/approvals?wait=60s", approval())));
        }

        waits.get(0).join().expectProblem(503, "unavailable", "Ask again");
        assertThat(requester.get(pathOf(waits.get(1).join().expect(201))).text("/status"))
                .isEqualTo("pending");
    }

    private void sweepAfter(Duration time) {
        server.database().advanceClock(time);
        admin.post("/sweep").expect(200);
    }

    private static String pathOf(Response approval) {
        return "/approvals/" + approval.text("/id");
    }

    @Test
    void anIdempotencyKeyStandsInForTheKeyWithOrWithoutQuotes() {
        Client quoted = requester.withHeader("Idempotency-Key", "\"a\\\\b\"");
        Client bare = requester.withHeader("Idempotency-Key", "a\\b");
        Response first = quoted.post("/approvals", approval()).expect(201);

        assertThat(first.text("/key")).isEqualTo("a\\b");
        assertThat(bare.post("/approvals", approval()).expect(200).text("/id")).isEqualTo(first.text("/id"));
        bare.post("/approvals", approval("\"payload\": 1")).expectProblem(422, "key-reused", "Idempotency-Key");
        finance.withHeader("Idempotency-Key", "a\\b")
                .post("/approvals", approval())
                .expect(403);
        manager.withHeader("Idempotency-Key", "a\\b")
                .post("/approvals", approval())
                .expect(422);
        assertThat(bare.post("/approvals", approval("\"key\": \"own\""))
                        .expect(201)
                        .text("/key"))
                .isEqualTo("own");
    }

    @Test
    void aRepeatAfterAnErasureIsToldThatThereIsNothingToDo() {
        Client careful = requester.withHeader("Idempotency-Key", "once");
        String execution = "/executions/"
                + careful.post("/approvals", approval()).expect(201).text("/id");
        admin.post(execution + "/cancel").expect(200);
        admin.post(execution + "/erase").expect(200);

        careful.post("/approvals", approval()).expectProblem(422, "key-reused", "erased");
        requester.post("/approvals", approval("\"key\": \"once\"")).expectProblem(409, "key-conflict", "erased");
    }

    @Test
    void aTimeoutThatMayBeMonthsIsRefused() {
        requester
                .post("/approvals", approval().replace("PT1H", "3M"))
                .expectProblem(422, "invalid-input", "minutes or months");
        admin.post("/schedules", "{\"every\": \"3M\"}").expectProblem(422, "invalid-input", "minutes or months");
        assertNothingStored();
    }

    @Test
    void anIdempotencyKeyThatCannotBeReadIsRefused() {
        for (String value : List.of("\"open", "\"\"", "k".repeat(256))) {
            assertThat(requester
                            .withHeader("Idempotency-Key", value)
                            .post("/approvals", approval())
                            .expectProblem(422, "invalid-input")
                            .text("/detail"))
                    .contains("Idempotency-Key");
        }
        assertNothingStored();
    }
}
