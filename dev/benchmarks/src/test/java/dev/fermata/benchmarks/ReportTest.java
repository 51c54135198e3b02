package dev.fermata.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.benchmarks.EngineMain.Answer;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Latencies;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    private final Report report = new Report(Map.of());

    @Test
    void aRowHasMediansSpreadAndTheRatioToTheFirstColumn() {
        measured("A", 900, 100, 300);
        measured("B", 100, 200);

        assertThat(report.markdown()).contains("| Rate | 300 (100 to 900) | 150 (100 to 200) | 2.00 |");
        assertThat(report.hasFailures()).isFalse();
    }

    @Test
    void oneFailedRepetitionWithdrawsAllOfThatVariantsFigures() {
        measured("A", 300);
        measured("B", 100);
        report.resultsOf(Scenario.STORM, "B").add(new Answer(null, "One was lost"));

        assertThat(report.markdown()).contains("| Rate | 300 | failed |  |", "**B failed.** One was lost");
        assertThat(report.hasFailures()).isTrue();
    }

    @Test
    void thereIsNoRatioOfCircumstancesOrOfFiguresThatAreNotPositive() {
        report.resultsOf(Scenario.STORM, "A")
                .add(new Answer(
                        Figures.of(Figures.EXECUTIONS, 500)
                                .and(Figures.COMPILING, 2)
                                .and("Late", 4),
                        null));
        report.resultsOf(Scenario.STORM, "B")
                .add(new Answer(
                        Figures.of(Figures.EXECUTIONS, 100)
                                .and(Figures.COMPILING, 1)
                                .and("Late", -1),
                        null));

        assertThat(report.markdown())
                .contains(
                        "| Executions | 500 | 100 |  |",
                        "of the time | 2.00 | 1.00 |  |",
                        "| Late | 4.00 | -1.00 |  |");
    }

    @Test
    void onlyEnginesThatTakePartAreNamed() throws IOException {
        assertThat(enginesOf("--scenarios", "rest")).matches("Fermata \\d[^,]*");
        assertThat(enginesOf("--scenarios", "round-trips"))
                .contains("DBOS", "Flowable")
                .doesNotContain("db-scheduler", "null");
        assertThat(enginesOf("--scenarios", "storm")).contains("db-scheduler").doesNotContain("null");
    }

    @Test
    void percentilesGoByNearestRank() {
        Latencies latencies = new Latencies();
        for (int millis = 150; millis > 0; millis--) {
            latencies.add(Duration.ofMillis(millis));
        }

        assertThat(latencies.figures("Wait").values()).isEqualTo(Map.of("Wait, p50 ms", 75.0, "Wait, p99 ms", 149.0));
    }

    private static String enginesOf(String... arguments) throws IOException {
        return Conditions.versions(Options.parse(List.of(arguments)).products());
    }

    private void measured(String variant, double... rates) {
        for (double rate : rates) {
            report.resultsOf(Scenario.STORM, variant).add(new Answer(Figures.of("Rate", rate), null));
        }
    }
}
