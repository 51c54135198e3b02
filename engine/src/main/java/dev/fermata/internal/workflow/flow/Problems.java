package dev.fermata.internal.workflow.flow;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the problems of one workflow definition, so that all are reported at once. */
final class Problems {
    private final DefinitionId workflow;
    private final List<String> lines = new ArrayList<>();

    Problems(DefinitionId workflow) {
        this.workflow = workflow;
    }

    void add(@Nullable String node, String problem) {
        lines.add(workflow + (node == null ? "" : ", node " + Text.quote(node)) + ": " + problem);
    }

    void check(@Nullable String node, Runnable check) {
        try {
            check.run();
        } catch (InvalidInputException e) {
            add(node, String.valueOf(e.getMessage()));
        }
    }

    void throwIfAny() {
        if (!lines.isEmpty()) {
            throw new InvalidWorkflowException(lines);
        }
    }
}
