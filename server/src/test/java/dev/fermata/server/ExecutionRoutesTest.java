package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.Workflows;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutionRoutesTest extends ApiTest {
    private static final String CLAIM = "{\"amount\": 480}";
    private static final String KEYED_START =
            "{\"workflow\": \"expense\", \"key\": \"EXP-1\", \"input\": " + CLAIM + "}";

    @Test
    void aStartAnswersWithTheExecutionAndWhereItIs() {
        Response started = requester.post("/executions", KEYED_START).expect(201);

        assertThat(started.header("Location")).hasValue("/api/v1/executions/" + started.text("/id"));
        assertThat(started.text("/workflow")).isEqualTo("expense");
        assertThat(started.text("/key")).isEqualTo("EXP-1");
        assertThat(started.text("/state/submitter")).isEqualTo("requester");
        assertThat(started.text("/endedAt")).isNull();
    }

    @Test
    void anApprovedExecutionCompletesAndItsHistoryTellsHow() {
        String execution = start("expense", CLAIM);
        Response suspended = awaitStatus(execution, "suspended");
        manager.post(suspensionOf(suspended) + "/approve").expect(200);

        assertThat(awaitStatus(execution, "completed").text("/outcome")).isEqualTo("booked");
        Response history = requester.get(execution + "/history").expect(200);
        assertThat(history.items("type"))
                .containsExactly(
                        "execution.started",
                        "step.completed",
                        "suspension.created",
                        "suspension.decided",
                        "execution.completed");
        assertThat(history.text("/items/3/actor")).isEqualTo("manager");
        assertThat(history.text("/items/3/suspensionId")).isEqualTo(suspended.text("/suspensionId"));
        assertThat(requester.pages(execution + "/history?limit=2", "seq"))
                .containsExactly(List.of("1", "2"), List.of("3", "4"), List.of("5"));
    }

    @Test
    void theSameKeyAndInputGiveTheSameExecution() {
        String id = requester.post("/executions", KEYED_START).expect(201).text("/id");

        Response again = requester.post("/executions", KEYED_START).expect(200);

        assertThat(again.text("/id")).isEqualTo(id);
        assertThat(again.header("Location")).isEmpty();
    }

    @Test
    void aKeyConflictGivesNothingAway() {
        String id = requester.post("/executions", KEYED_START).expect(201).text("/id");

        Response otherInput = requester.post("/executions", KEYED_START.replace("480", "481"));
        Response otherCaller = manager.post("/executions", KEYED_START);

        assertThat(otherInput.expectProblem(409, "key-conflict").body())
                .doesNotContain(id)
                .isEqualTo(otherCaller.body());
    }

    @Test
    void anotherTenantMayUseTheSameKey() {
        String id = requester.post("/executions", KEYED_START).expect(201).text("/id");

        assertThat(otherAdmin.post("/executions", KEYED_START).expect(201).text("/id"))
                .isNotEqualTo(id);
    }

    @Test
    void onlyThoseWhomAWorkflowNamesMayStartIt() {
        finance.post("/executions", KEYED_START).expectProblem(403, "forbidden", "expense");
        admin.post("/executions", "{\"workflow\": \"private\", \"input\": {}}")
                .expectProblem(403, "forbidden", "private");
        assertNothingStored();
    }

    @ParameterizedTest
    @CsvSource({"GET, ''", "GET, /history", "POST, /cancel", "POST, /retry"})
    void anExecutionIsHiddenFromItsAssigneesAndFromOtherTenants(String method, String action) {
        String execution = start("expense", CLAIM);
        awaitStatus(execution, "suspended");

        Response ofAssignee = manager.send(method, execution + action, BodyPublishers.noBody());
        Response ofOtherTenant = otherAdmin.send(method, execution + action, BodyPublishers.noBody());

        assertThat(ofAssignee.expectProblem(404, "not-found").body()).isEqualTo(ofOtherTenant.body());
        assertThat(requester.get(execution).text("/status")).isEqualTo("suspended");
    }

    @Test
    void aListHasWhatTheCallerMaySee() {
        start("expense", CLAIM);
        manager.post("/executions", KEYED_START).expect(201);

        assertThat(admin.get("/executions").items("initiator")).containsExactly("manager", "requester");
        assertThat(requester.get("/executions").items("initiator")).containsExactly("requester");
        assertThat(finance.get("/executions").items("id")).isEmpty();
        assertThat(otherAdmin.get("/executions").items("id")).isEmpty();
    }

    @Test
    void aListIsFilteredByWorkflowStatusAndKey() {
        awaitStatus(start("echo", "{}"), "completed");
        requester.post("/executions", KEYED_START.replace("EXP-1", "a&b ü+")).expect(201);

        assertThat(admin.get("/executions?workflow=expense").items("workflow")).containsExactly("expense");
        assertThat(admin.get("/executions?status=Completed").items("workflow")).containsExactly("echo");
        assertThat(admin.get("/executions?key=a%26b+%C3%BC%2B").items("key")).containsExactly("a&b ü+");
        assertThat(admin.get("/executions?workflow=expense&status=completed").items("id"))
                .isEmpty();
    }

    @Test
    void aListComesInPagesNewestFirst() {
        Stream.of("a", "b", "c")
                .forEach(key -> requester
                        .post("/executions", KEYED_START.replace("EXP-1", key))
                        .expect(201));

        assertThat(requester.pages("/executions?limit=2", "key")).containsExactly(List.of("c", "b"), List.of("a"));
    }

    @Test
    void whoeverStartedAnExecutionMayCancelItOnce() {
        String execution = start("expense", CLAIM);
        awaitStatus(execution, "suspended");

        Response cancelled = requester
                .post(execution + "/cancel", "{\"reason\": \"Sent twice\"}")
                .expect(200);

        assertThat(cancelled.text("/status")).isEqualTo("cancelled");
        assertThat(requester.get(execution + "/history").body()).contains("Sent twice");
        Response again = admin.post(execution + "/cancel").expectProblem(409, "wrong-status", "is cancelled");
        assertThat(again.json("/execution")).isEqualTo(cancelled.json(""));
    }

    @Test
    void onlyAnAdminRetriesAndOnlyWhatHasStalled() {
        String execution = start("fragile", "{\"name\": \"" + tenant + "\"}");
        assertThat(awaitStatus(execution, "stalled").text("/error/message")).contains("The part is broken.");
        Workflows.MENDED.add(tenant);

        requester.post(execution + "/retry").expectProblem(403, "forbidden");
        admin.post(execution + "/retry").expect(200);

        assertThat(awaitStatus(execution, "completed").text("/error")).isNull();
        admin.post(execution + "/retry").expectProblem(409, "wrong-status", "is completed", "stalled");
    }
}
