package dev.fermata.internal.workflow.definition;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes a chart as a Mermaid flowchart. Ids are generated, so a user's name is only ever a quoted label. */
final class Mermaid {
    /**
     * What must be escaped: everything but letters, digits, single spaces, and hyphens within words. Mermaid interprets
     * Markdown, icons and HTML even inside quotes, and treats any line that contains "direction TB" as a statement.
     */
    private static final Pattern MARKUP = Pattern.compile(
            "[^\\p{L}\\p{M}\\p{N} -]|(?<![\\p{L}\\p{N}])-|-(?![\\p{L}\\p{N}])|(?<=direction) |(?<![^ ]) ");

    private final StringBuilder boxes = new StringBuilder("flowchart TD\n    start((start))\n");
    private final StringBuilder arrows = new StringBuilder();
    private final Map<List<String>, String> ids = new HashMap<>();

    private Mermaid() {}

    static String of(Chart chart) {
        Mermaid mermaid = new Mermaid();
        chart.nodes().forEach(mermaid::declare);
        mermaid.arrow("start", "", mermaid.node(chart.start()));
        chart.edges().forEach(mermaid::draw);
        return mermaid.boxes.toString() + mermaid.arrows;
    }

    private void declare(Chart.Box node) {
        NodeKind kind = NodeKind.named(node.kind()).orElse(NodeKind.STEP);
        box("node", node.name(), kind.mermaidShape, node.name());
        if (kind == NodeKind.PARALLEL) {
            box("join", node.name(), "[\\%s/]", node.name());
        }
    }

    private void draw(Chart.Edge edge) {
        String label = edge.label();
        if (label.startsWith(ParallelNode.BRANCH_LABEL)) {
            arrow(node(edge.from()), label.substring(ParallelNode.BRANCH_LABEL.length()), target(edge));
        } else {
            String from = ids.getOrDefault(List.of("join", edge.from()), node(edge.from()));
            arrow(from, label.equals("next") ? "" : label, target(edge));
        }
    }

    private String target(Chart.Edge edge) {
        if (edge.outcome() != null) {
            return box("end", edge.outcome(), "([%s])", edge.outcome());
        } else if (edge.failure() != null) {
            String code = edge.failure().code();
            return box("fail", code, "([%s])", "fails with " + code);
        } else if (edge.joins() != null) {
            return requireNonNull(ids.get(List.of("join", edge.joins())));
        }
        return node(requireNonNull(edge.to()));
    }

    private String node(String name) {
        return requireNonNull(ids.get(List.of("node", name)));
    }

    /** Returns the id of a box, and declares the box on first use. */
    private String box(String category, String name, String outline, String label) {
        return ids.computeIfAbsent(List.of(category, name), unknown -> {
            String id = "n" + (ids.size() + 1);
            boxes.append("    " + id + outline.replace("%s", quoted(label)) + "\n");
            return id;
        });
    }

    private void arrow(String from, String label, String to) {
        arrows.append("    " + from + (label.isEmpty() ? " --> " : " -->|" + quoted(label) + "| ") + to + "\n");
    }

    private static String quoted(String text) {
        return '"'
                + MARKUP.matcher(text).replaceAll(found -> "#" + found.group().codePointAt(0) + ";")
                + '"';
    }
}
