package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Response;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuspensionRoutesTest extends ApiTest {
    @Test
    void aSuspensionShowsWhatIsAskedOfWhomAndUntilWhen() {
        Response approval = requestApproval("\"payload\": {\"amount\": 480}");

        Response suspension = manager.get(suspensionOf(approval)).expect(200);

        assertThat(suspension.text("/executionId")).isEqualTo(approval.text("/id"));
        assertThat(suspension.text("/title")).isEqualTo("Refund");
        assertThat(suspension.text("/payload/amount")).isEqualTo("480");
        assertThat(suspension.json("/ask")).hasToString("{\"users\":[\"manager\"],\"groups\":[]}");
        assertThat(suspension.text("/timeoutBehavior")).isEqualTo("fail");
        assertThat(Instant.parse(suspension.text("/expiresAt")))
                .isEqualTo(Instant.parse(suspension.text("/createdAt")).plus(Duration.ofHours(1)));
    }

    @ParameterizedTest
    @CsvSource({"/approve, approved", "/reject, rejected"})
    void anAssigneeDecidesAndARepeatIsRecordedOnce(String action, String verdict) {
        String suspension = suspensionOf(requestApproval());

        Response decided =
                manager.post(suspension + action, "{\"comment\": \"Checked\"}").expect(200);

        assertThat(decided.text("/status")).isEqualTo(verdict);
        assertThat(decided.text("/decisions/0/verdict")).isEqualTo(verdict);
        assertThat(decided.text("/decisions/0/actor")).isEqualTo("manager");
        assertThat(decided.text("/decisions/0/cause")).isEqualTo("person");
        assertThat(decided.text("/decisions/0/comment")).isEqualTo("Checked");
        assertThat(manager.post(suspension + action).expect(200).body()).isEqualTo(decided.body());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"override\": true}", "{\"override\": false, \"comment\": null}"})
    void anAdminWhoIsNotAskedIsRecordedAsOverriding(String body) {
        Response decided =
                admin.post(suspensionOf(requestApproval()) + "/approve", body).expect(200);

        assertThat(decided.text("/decisions/0/cause")).isEqualTo("override");
    }

    @Test
    void onlyAnAdminMayOverride() {
        String suspension = suspensionOf(requestApproval());

        manager.post(suspension + "/approve", "{\"override\": true}").expectProblem(403, "forbidden", "admin");
        finance.post(suspension + "/approve", "{\"override\": true}").expectProblem(404, "not-found");
        assertThat(manager.get(suspension).text("/status")).isEqualTo("pending");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/approve", "/reject"})
    void theRequesterMayLookButNotDecide(String action) {
        String suspension = suspensionOf(requestApproval());

        requester.post(suspension + action).expectProblem(403, "forbidden");
        assertThat(requester.get(suspension).expect(200).text("/status")).isEqualTo("pending");
    }

    @ParameterizedTest
    @CsvSource({"GET, ''", "POST, /approve", "POST, /reject"})
    void aSuspensionIsHiddenFromStrangersAndOtherTenantsEvenWhenClosed(String method, String action) {
        String pending = suspensionOf(requestApproval());
        String closed = suspensionOf(requestApproval());
        manager.post(closed + "/approve").expect(200);

        for (String suspension : List.of(pending, closed)) {
            Response ofStranger = finance.send(method, suspension + action, BodyPublishers.noBody());
            Response ofOtherTenant = otherAdmin.send(method, suspension + action, BodyPublishers.noBody());
            assertThat(ofStranger.expectProblem(404, "not-found").body()).isEqualTo(ofOtherTenant.body());
        }
        assertThat(manager.get(pending).text("/status")).isEqualTo("pending");
    }

    @Test
    void aDecisionAfterAnotherIsToldWhoCameFirst() {
        String suspension = suspensionOf(requestApproval());
        admin.post(suspension + "/reject").expect(200);

        Response lost =
                manager.post(suspension + "/approve").expectProblem(409, "already-closed", "rejected by \"admin\"");

        assertThat(lost.text("/suspension/status")).isEqualTo("rejected");
    }

    @Test
    void aDecisionAfterACancellationIsToldSo() {
        Response approval = requestApproval();
        requester.post("/executions/" + approval.text("/id") + "/cancel").expect(200);

        manager.post(suspensionOf(approval) + "/approve").expectProblem(409, "already-closed", "was cancelled");
    }

    @ParameterizedTest
    @CsvSource({"autoApprove, approved automatically", "autoReject, rejected automatically", "fail, execution failed"})
    void aDecisionAfterTheDeadlineIsTooLateEvenBeforeAnySweep(String onTimeout, String ending) {
        String suspension = suspensionOf(requestApproval("\"onTimeout\": \"" + onTimeout + "\""));
        server.database().advanceClock(Duration.ofHours(2));

        Response lost = manager.post(suspension + "/approve").expectProblem(409, "too-late", ending);

        assertThat(lost.text("/suspension/status")).isEqualTo("expired");
        manager.post(suspension + "/reject").expectProblem(409, "too-late", ending);
    }

    @Test
    void aListHasWhatTheCallerMaySeeSoonestDeadlineFirst() {
        ask("later", "{\"users\": [\"manager\"]}", "3h");
        ask("sooner", "{\"users\": [\"manager\"]}", "1h");
        ask("between", "{\"groups\": [\"finance\"]}", "2h");

        assertThat(admin.pages("/suspensions?limit=2", "title"))
                .containsExactly(List.of("sooner", "between"), List.of("later"));
        assertThat(requester.get("/suspensions").items("title")).containsExactly("sooner", "between", "later");
        assertThat(manager.get("/suspensions").items("title")).containsExactly("sooner", "later");
        assertThat(finance.get("/suspensions").items("title")).containsExactly("between");
        assertThat(otherAdmin.get("/suspensions").items("title")).isEmpty();
    }

    @Test
    void aListIsFilteredByStatusAndExecution() {
        Response pending = requestApproval();
        Response approved = requestApproval();
        manager.post(suspensionOf(approved) + "/approve").expect(200);

        assertThat(manager.get("/suspensions?status=PENDING").items("id"))
                .containsExactly(pending.text("/suspensionId"));
        assertThat(manager.get("/suspensions?executionId=" + approved.text("/id"))
                        .items("status"))
                .containsExactly("approved");
    }

    @Test
    void anAdminSweepsTheirOwnTenantOnly() {
        String ours = suspensionOf(requestApproval());
        String theirs = suspensionOf(otherAdmin.post("/approvals", approval()).expect(201));
        server.database().advanceClock(Duration.ofHours(2));

        requester.post("/sweep").expectProblem(403, "forbidden", "admin");
        assertThat(admin.post("/sweep").expect(200).body()).isEqualTo("{\"expired\":1,\"failed\":0}");

        assertThat(admin.get(ours).text("/status")).isEqualTo("expired");
        assertThat(otherAdmin.get(theirs).text("/status")).isEqualTo("pending");
    }

    private void ask(String title, String who, String timeout) {
        requester
                .post(
                        "/approvals",
                        "{\"title\": \"%s\", \"ask\": %s, \"timeout\": \"%s\"}".formatted(title, who, timeout))
                .expect(201);
    }
}
