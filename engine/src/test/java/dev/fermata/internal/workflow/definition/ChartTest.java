package dev.fermata.internal.workflow.definition;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChartTest {
    @Test
    void aKindThatANewerReleaseStoredIsDrawnAsAPlainBox() {
        Graph.NodeShape node = new Graph.NodeShape("hold", "future", "detail", Map.of("next", new Exit.End("done")));

        Chart chart = Chart.of(new DefinitionId("access", 1), new Graph.Shape("hold", List.of(node)));

        assertThat(chart.nodes()).containsExactly(new Chart.Box("hold", "future", null, null, false, null));
        assertThat(chart.toMermaid()).contains("n1[\"hold\"]");
    }
}
