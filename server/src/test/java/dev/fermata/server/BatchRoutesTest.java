package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.Workflows;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BatchRoutesTest extends ApiTest {
    private final String broken = "broken-" + tenant;
    private String batch;

    @BeforeEach
    void runUntilOnlyTheBrokenPartIsLeft() {
        Workflows.MENDED.add("sound");
        batch = start("assembly", "{\"names\": [\"sound\", \"" + broken + "\", \"sound\"]}");
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> {
            JsonNode progress = requester.get(batch).json("/progress");
            return progress.path("completed").asInt() == 2
                    && progress.path("stalled").asInt() == 1;
        });
    }

    @Test
    void childrenAreListedForThoseWhoMayReadTheirParent() {
        String id = requester.get(batch).text("/id");

        assertThat(requester.pages(batch + "/children?limit=2", "parentId"))
                .containsExactly(List.of(id, id), List.of(id));
        Response stalled = admin.get(batch + "/children?status=stalled").expect(200);
        assertThat(stalled.items("id")).hasSize(1);
        assertThat(stalled.text("/items/0/state/name")).isEqualTo(broken);
        assertThat(stalled.text("/items/0/progress")).isNull();
        manager.get(batch + "/children").expectProblem(404, "not-found");
        otherAdmin.get(batch + "/children").expectProblem(404, "not-found");
    }

    @Test
    void anAdminRetriesTheFailedItems() {
        String retry = batch + "/retry-failed-items";
        Workflows.MENDED.add(broken);
        requester.post(retry).expectProblem(403, "forbidden");
        manager.post(retry).expectProblem(404, "not-found");
        otherAdmin.post(retry).expectProblem(404, "not-found");

        admin.post(retry).expect(200);

        assertThat(awaitStatus(batch, "completed").text("/progress/completed")).isEqualTo("3");
        admin.post(retry).expectProblem(409, "wrong-status", "failed or stalled items");
    }

    @Test
    void anExecutionShowsWhatItIsUnwindingTo() {
        assertThat(requester.get(batch).text("/unwindingTo")).isNull();

        requester.post(batch + "/cancel").expect(200);

        assertThat(awaitStatus(batch, "stalled").text("/unwindingTo")).isEqualTo("cancelled");
    }

    @Test
    void onlyAnAdminWithAReasonSkipsAStalledUndoAndNoCancellationDoes() {
        String skip = batch + "/skip-undo";
        String reason = "{\"reason\": \"Released by hand\"}";
        admin.post(skip, reason).expectProblem(409, "wrong-status", "An undo must have stalled");
        admin.post(batch + "/cancel").expect(200);
        assertThat(awaitStatus(batch, "stalled").text("/stalledUndoKey")).isNotNull();

        admin.post(batch + "/cancel").expectProblem(409, "wrong-status", "skip-undo");
        requester.post(skip, reason).expectProblem(403, "forbidden");
        otherAdmin.post(skip, reason).expectProblem(404, "not-found");
        admin.post(skip, "{}").expectProblem(422, "invalid-input", "reason");
        admin.post(skip, "{\"reason\": \"Mistaken\", \"undoKey\": \"another\"}")
                .expectProblem(409, "wrong-status", "stalledUndoKey");

        assertThat(admin.post(skip, reason).expect(200).text("/status")).isEqualTo("cancelled");
        assertThat(admin.get(batch + "/history").body()).contains("undo.skipped", "Released by hand");
    }
}
