package dev.fermata.server.internal.web.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.internal.event.data.EventRecords;
import dev.fermata.server.internal.web.display.EventSamples;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class VisitedPathTest {
    /** The sample of step.failed will be retried, so it stays too. */
    private static final String STAYING = """
        execution.started execution.stalled execution.retried execution.moved execution.completed execution.failed
        execution.cancelled execution.unwinding execution.erased step.failed suspension.created suspension.reminded
        suspension.claimed suspension.released suspension.delegated suspension.rescheduled suspension.extended
        suspension.refreshed suspension.commented suspension.resubmitted suspension.cancelled level.skipped
        approval.voided signal.received sleep.started children.started items.retried items.cancelled undo.completed
        undo.failed undo.skipped""";

    /** For a new type, add its edge to VisitedPath.exit, or add the type to the list above. */
    @Test
    void everyTypeOfEventNamesItsEdgeOrIsKnownToStayAtItsNode() throws ReflectiveOperationException {
        List<String> withoutEdge = new ArrayList<>();
        for (String type : EventRecords.types()) {
            if (VisitedPath.exit(EventSamples.of(type)) == null) {
                withoutEdge.add(type);
            }
        }

        assertThat(withoutEdge).containsExactlyInAnyOrder(STAYING.split("\\s+"));
    }
}
