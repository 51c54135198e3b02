package dev.fermata.samples.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.embedded.LocalPostgres;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo as a process, on its own embedded database. */
class DemoSlowTest {
    @Test
    void aSuspendedExecutionSurvivesKill9AndFinishesAfterwards(@TempDir Path data) {
        try {
            String suspension = suspendAnExpenseAndKill(data);

            try (RunningDemo demo = RunningDemo.start("--data", data.toString(), "--no-seed")) {
                JsonNode approved = demo.as("demo-manager").post(suspension, "").expect(200);
                demo.jvm().awaitLine("hotel-1 +execution.completed .*booked");

                String history = "/executions/" + approved.get("executionId").asText() + "/history";
                List<String> types = demo.as("demo-requester").get(history).findValuesAsText("type");
                assertThat(types).containsOnlyOnce("execution.started", "suspension.created", "suspension.decided");

                demo.jvm().terminate();
                assertThat(demo.jvm().output())
                        .contains("PostgreSQL has stopped")
                        .doesNotContain("WARN", "ERROR");
                assertThat(data.resolve("pgdata/postmaster.pid")).doesNotExist();
            }
        } finally {
            // Stops the server that the kill left behind, should the second start have failed.
            LocalPostgres.start(data).close();
        }
    }

    private static String suspendAnExpenseAndKill(Path data) {
        try (RunningDemo demo = RunningDemo.start("--data", data.toString())) {
            String suspension = demo.curlPath();
            demo.jvm().kill();
            assertThat(data.resolve("pgdata/postmaster.pid")).exists();
            return suspension;
        }
    }
}
