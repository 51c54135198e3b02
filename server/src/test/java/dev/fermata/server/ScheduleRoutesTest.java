package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.Response;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleRoutesTest extends ApiTest {
    private static final String YEARLY = "\"cron\": \"@yearly\", \"zone\": \"UTC\"";

    private static String schedule(String name, String fields) {
        return "{\"name\": \"%s\", \"workflow\": \"expense\", \"input\": {\"amount\": 5}, %s}".formatted(name, fields);
    }

    private static Response delete(Client client, String path) {
        return client.send("DELETE", path, BodyPublishers.noBody());
    }

    @Test
    void aScheduleIsCreatedOnceAndReadAtItsLocation() {
        String body = schedule(
                "Früh am Tag",
                "\"every\": \"1d\", \"zone\": \"europe/berlin\", \"missedSlots\": \"ALL\", \"catchUpLimit\": 3, \"overlap\": \"Queue\"");

        String location =
                admin.post("/schedules", body).expect(201).header("Location").orElseThrow();

        Response read = admin.atRoot().get(location).expect(200);
        assertThat(Stream.of("/every", "/zone", "/missedSlots", "/catchUpLimit", "/overlap", "/input/amount")
                        .map(read::text))
                .containsExactly("PT24H", "Europe/Berlin", "all", "3", "queue", "5");
        admin.post("/schedules", body).expect(200);
        admin.post("/schedules", schedule("Früh am Tag", YEARLY)).expectProblem(409, "key-conflict", "Früh am Tag");
    }

    @Test
    void aRunGoesThroughStartableByAsTheCreatorAndShowsItsSlot() {
        admin.post("/schedules", schedule("rent", YEARLY)).expect(201);

        Response run = admin.post("/schedules/rent/run-now").expect(200);

        Response execution =
                admin.get("/executions/" + run.text("/executionId")).expect(200);
        assertThat(execution.text("/slot")).isEqualTo(run.text("/slot"));
        assertThat(execution.text("/state/submitter")).isEqualTo("admin");
    }

    @Test
    void aManualRunThatIsRepeatedWithItsKeyHappensOnce() {
        admin.post("/schedules", schedule("rent", YEARLY)).expect(201);
        Client repeating = admin.withHeader("Idempotency-Key", "march");

        Response first = repeating.post("/schedules/rent/run-now").expect(200);
        Response second = repeating.post("/schedules/rent/run-now").expect(200);
        admin.withHeader("Idempotency-Key", "april")
                .post("/schedules/rent/run-now")
                .expect(200);

        assertThat(second.text("/executionId")).isEqualTo(first.text("/executionId"));
        assertThat(admin.get("/schedules/rent/runs").items("slot")).hasSize(2);
    }

    @Test
    void anOperatorPausesBackfillsResumesAndDeletes() {
        admin.post("/schedules", schedule("rent", YEARLY)).expect(201);

        assertThat(admin.post("/schedules/rent/pause").expect(200).text("/paused"))
                .isEqualTo("true");
        assertThat(admin.get("/schedules/rent").text("/pausedBy")).isEqualTo("admin");
        assertThat(admin.post(
                                "/schedules/rent/backfill",
                                "{\"from\": \"2020-01-01T01:00:00+01:00\", \"to\": \"2022-01-01T00:00:00Z\"}")
                        .expect(200)
                        .json("/slots"))
                .hasSize(3);
        assertThat(admin.pages("/schedules/rent/runs?limit=2", "slot"))
                .containsExactly(
                        List.of("2022-01-01T00:00:00Z", "2021-01-01T00:00:00Z"), List.of("2020-01-01T00:00:00Z"));
        assertThat(admin.post("/schedules/rent/resume").expect(200).text("/nextSlot"))
                .isEqualTo(admin.get("/schedules/rent/preview").expect(200).text("/slots/0"));
        delete(admin, "/schedules/rent").expect(200);
        admin.get("/schedules/rent").expectProblem(404, "not-found", "rent");
    }

    @Test
    void schedulesAreListedByName() {
        Stream.of("c", "a", "b")
                .forEach(
                        name -> admin.post("/schedules", schedule(name, YEARLY)).expect(201));

        assertThat(admin.pages("/schedules?limit=2", "name")).containsExactly(List.of("a", "b"), List.of("c"));
    }

    @Test
    void aTimetableIsPreviewedBeforeThereIsASchedule() {
        Response preview = admin.get("/timetable/preview?cron=0+0+9+1+7+%3F+2080-2081&zone=Europe/Berlin&count=5")
                .expect(200);

        assertThat(preview.json("/slots").toString()).isEqualTo("[\"2080-07-01T07:00:00Z\",\"2081-07-01T07:00:00Z\"]");
        admin.get("/timetable/preview?every=1h&zone=UTC&count=1001").expectProblem(422, "invalid-input", "count");
        admin.get("/timetable/preview?every=1h&zone=UTC&count=many").expectProblem(422, "invalid-input", "count");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "cron": "61 * * * *", "zone": "UTC"              | 61 * * * *
            "cron": "0 0 30 2 *", "zone": "UTC"              | never fires
            "cron": "@daily", "zone": "Europe/Berln"         | Europe/Berlin
            "cron": "@daily"                                 | zone
            "cron": "@daily", "every": "1h", "zone": "UTC"   | either
            "every": "10ms", "zone": "UTC"                   | whole seconds
            "every": "1h", "zone": "UTC", "catchUpLimit": 0  | catchUpLimit
            "every": "1h", "zone": "UTC", "overlpa": "allow" | overlap
            """)
    void aWrongScheduleIsRefusedByName(String fields, String phrase) {
        admin.post("/schedules", schedule("rent", fields)).expectProblem(422, "invalid-input", phrase);

        assertThat(admin.get("/schedules").expect(200).items("name")).isEmpty();
    }

    @Test
    void theWorkflowMustAcceptTheInput() {
        admin.post("/schedules", schedule("rent", YEARLY).replace("amount", "submitter"))
                .expectProblem(422, "invalid-input", "input");
        admin.post("/schedules", schedule("rent", YEARLY).replace("expense", "private"))
                .expectProblem(403, "forbidden", "startableBy");
    }

    @Test
    void onlyTheTenantsAdminsGetAtSchedules() {
        admin.post("/schedules", schedule("rent", YEARLY)).expect(201);

        requester.post("/schedules", schedule("mine", YEARLY)).expect(403);
        requester.get("/schedules").expect(403);
        requester.get("/timetable/preview?every=1h&zone=UTC").expect(403);
        assertThat(otherAdmin.get("/schedules").expect(200).items("name")).isEmpty();
        Map.of(requester, 403, otherAdmin, 404).forEach((client, status) -> {
            Stream.of("", "/preview", "/runs")
                    .forEach(path -> client.get("/schedules/rent" + path).expect(status));
            Stream.of("pause", "resume", "run-now")
                    .forEach(action -> client.post("/schedules/rent/" + action).expect(status));
            client.post(
                            "/schedules/rent/backfill",
                            "{\"from\": \"2020-01-01T00:00:00Z\", \"to\": \"2021-01-01T00:00:00Z\"}")
                    .expect(status);
            delete(client, "/schedules/rent").expect(status);
        });
        assertNothingStored();
    }

    @Test
    void aScheduleInTroubleIsAWarningThatLeavesTheInstanceReady() {
        admin.post("/schedules", schedule("rent", YEARLY)).expect(201);
        server.database()
                .execute("update schedule set workflow = 'gone', next_slot = '2020-01-01Z' where tenant = ?", tenant);

        assertThat(admin.get("/schedules/rent").text("/overdue")).isEqualTo("true");
        assertThat(server.anonymous()
                        .atRoot()
                        .get("/health/ready")
                        .expect(200)
                        .json("/warnings")
                        .toString())
                .isEqualTo("[\"schedules\"]");
    }
}
