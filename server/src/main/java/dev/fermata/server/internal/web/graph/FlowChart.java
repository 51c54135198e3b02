package dev.fermata.server.internal.web.graph;

import dev.fermata.execution.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A version's nodes and edges, read from {@link dev.fermata.workflow.Diagram#toJson}. */
public record FlowChart(List<Vertex> nodes, List<Link> edges) {
    public record Vertex(String name, String kind) {}

    /** Exactly one of the last four components is set, and says where the edge leads. */
    public record Link(
            String from,
            String label,
            @Nullable String to,
            @Nullable String outcome,
            @Nullable Failure failure,
            @Nullable String joins) {
        private static final String BRANCH = "branch ";

        boolean isBranch() {
            return label.startsWith(BRANCH);
        }

        String branchName() {
            return label.substring(BRANCH.length());
        }
    }

    public boolean hasKind(String kind) {
        return nodes.stream().anyMatch(node -> node.kind().equals(kind));
    }
}
