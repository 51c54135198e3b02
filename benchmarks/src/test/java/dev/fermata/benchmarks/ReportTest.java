package dev.fermata.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.benchmarks.EngineMain.Answer;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Latencies;
import java.time.Duration;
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
    void oneFailedRepetitionWithdrawsAllOfThatEntrantsFigures() {
        measured("A", 300);
        measured("B", 100);
        report.resultsOf(Scenario.STORM, "B").add(new Answer(null, "One was lost"));

        assertThat(report.markdown()).contains("| Rate | 300 | failed |  |", "**B failed.** One was lost");
        assertThat(report.hasFailures()).isTrue();
    }

    @Test
    void percentilesGoByNearestRank() {
        Latencies latencies = new Latencies();
        for (int millis = 150; millis > 0; millis--) {
            latencies.add(Duration.ofMillis(millis));
        }

        assertThat(latencies.figures("Wait").values()).isEqualTo(Map.of("Wait, p50 ms", 75.0, "Wait, p99 ms", 149.0));
    }

    private void measured(String entrant, double... rates) {
        for (double rate : rates) {
            report.resultsOf(Scenario.STORM, entrant).add(new Answer(Figures.of("Rate", rate), null));
        }
    }
}
