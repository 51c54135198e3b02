package dev.fermata.checks.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.page.PageRequest;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.workflow.Workflow;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class SchedulesExamplesTest extends ExampleTest {
    record Report(LocalDate day) {}

    private final Workflow<Report> report = Workflow.define(
            "report",
            1,
            Report.class,
            flow -> flow.step("write", state -> state).end("written"));

    @Test
    void aDeclaredScheduleIsBackfilledWithAStateForEachSlot() {
        // spotless:off
        // example: docs/guides/schedules.md
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        ScheduleSpec nightly = ScheduleSpec.of("nightly-report", Timetable.cron("30 2 * * 1-5", berlin), report,
                slot -> new Report(LocalDate.ofInstant(slot, berlin)));

        Fermata fermata = Fermata.builder(store).register(report).schedule(nightly).start();
        // end of example
        try (fermata) {
            // example: docs/guides/schedules.md
            List<Instant> queued = fermata.schedules().backfill("nightly-report",
                    Instant.parse("2024-03-01T00:00:00Z"), Instant.parse("2024-03-05T00:00:00Z"));
            // end of example
            // spotless:on

            assertThat(queued).hasSize(2);
            Awaitility.await()
                    .atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(fermata.executions()
                                    .list(ExecutionQuery.all(), PageRequest.first())
                                    .items())
                            .map(execution ->
                                    execution.state().as(Report.class).day().toString())
                            .contains("2024-03-01", "2024-03-04"));
        }
    }
}
