package dev.fermata.server;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.workflow.Workflow;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkflowRoutesTest extends ApiTest {
    private static final String EXPENSE = "/workflows/expense/versions/1";

    @Test
    void anAdminSeesEveryVersionWithTheirOwnTenantsCounts() {
        start("expense", "{\"amount\": 480}");

        assertThat(admin.get(EXPENSE).expect(200).body())
                .isEqualTo(
                        "{\"workflow\":\"expense\",\"version\":1,\"liveExecutions\":1,\"held\":true,\"stranded\":false}");
        assertThat(admin.pages("/workflows?limit=2", "workflow"))
                .startsWith(List.of("assembly", "echo"), List.of("expense", "fragile"));
        assertThat(admin.get("/workflows").items("liveExecutions")).containsOnlyOnce("1");
        assertThat(otherAdmin.get("/workflows").expect(200).items("liveExecutions"))
                .containsOnly("0");
        assertThat(otherAdmin.get(EXPENSE).expect(200).text("/liveExecutions")).isEqualTo("0");
    }

    @Test
    void aVersionThatThisInstanceLacksIsReportedAndDrawn() {
        Workflow<String> retired = Workflow.define(
                "year end",
                4,
                String.class,
                flow -> flow.sleep("wait", ofDays(1)).fail("late", "Too late."));
        PostgresStore store = PostgresStore.at(server.database().jdbcUrl())
                .withSchema(server.database().schema());
        try (Fermata gone = Fermata.builder(store).register(retired).start()) {
            gone.tenant(tenant).start(retired, "state");
        }
        String path = "/workflows/year%20end/versions/4";

        assertThat(admin.get(path).expect(200).text("/stranded")).isEqualTo("true");
        assertThat(otherAdmin.get(path).expect(200).text("/stranded")).isEqualTo("false");
        assertThat(admin.atRoot().get("/health/ready").expect(200).text("/warnings/0"))
                .isEqualTo("versions");
        for (Client reader : List.of(admin, otherAdmin)) {
            assertThat(reader.get(path + "/diagram").expect(200).body())
                    .isEqualTo(retired.diagram().toJson().toString());
            assertThat(reader.get(path + "/diagram?format=mermaid").expect(200).body())
                    .isEqualTo(retired.diagram().toMermaid());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/workflows", EXPENSE, EXPENSE + "/diagram", EXPENSE + "/diagram?format=mermaid"})
    void onlyAdminsMayLook(String path) {
        requester.get(path).expectProblem(403, "forbidden", "admin");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "expense/versions/2",
                "expense/versions/one",
                "expense/versions/99999999999",
                "nothing/versions/1"
            })
    void whatWasNeverRegisteredIsNotFound(String version) {
        for (String form : List.of("", "/diagram", "/diagram?format=mermaid")) {
            admin.get("/workflows/" + version + form).expectProblem(404, "not-found");
        }
    }
}
