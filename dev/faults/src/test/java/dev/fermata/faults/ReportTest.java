package dev.fermata.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.faults.check.Figures;
import dev.fermata.faults.check.Figures.Tally;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void aShortRunFailsIfOnlyOneSideOfTheClusterWasHit() {
        Report database = shortRun(Map.of("kill", new Tally(2, 0), "crash", new Tally(8, 8)));
        Report instances = shortRun(Map.of("kill", new Tally(8, 8), "crash", new Tally(2, 0)));

        assertThat(database.markdown()).contains("FAILED. No violation, but no fault of an instance hit work");
        assertThat(instances.markdown()).contains("FAILED. No violation, but no fault of the database hit work");
    }

    @Test
    void aShortRunFailsIfMostFaultsMissed() {
        assertThat(shortRun(Map.of("kill", new Tally(5, 1), "crash", new Tally(5, 1)))
                        .hasPassed())
                .isFalse();
    }

    @Test
    void aShortRunNeedsOneHitOnEachSideThatItStruck() {
        assertThat(shortRun(Map.of("kill", new Tally(2, 0), "freeze", new Tally(2, 1), "crash", new Tally(4, 4)))
                        .hasPassed())
                .isTrue();
        assertThat(shortRun(Map.of("crash", new Tally(4, 4))).hasPassed()).isTrue();
    }

    private static Report shortRun(Map<String, Tally> faults) {
        Map<String, Long> counts = new HashMap<>(Map.of("Executions", 1_500L));
        Report.MUST_BE_SEEN.forEach(name -> counts.put(name, 1L));
        return new Report(Options.parse(), List.of(), new Figures(faults, counts), Duration.ofMinutes(1));
    }
}
