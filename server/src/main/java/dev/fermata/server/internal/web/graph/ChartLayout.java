package dev.fermata.server.internal.web.graph;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.page.Format;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Where the boxes and arrows of a chart stand, top to bottom, in pixels. */
public record ChartLayout(int width, int height, List<Box> boxes, List<Arrow> arrows) {
    /** The layout's time grows faster than the chart, and nobody reads a larger one. */
    public static final int LIMIT_NODES = 200;

    private static final int NAME_CHARACTERS = 32;
    private static final int CHARACTER_WIDTH = 8;
    private static final int BOX_HEIGHT = 44;
    private static final int LABEL_HEIGHT = 14;

    /** A node, an ending, or the place where a parallel node's branches meet. Only a node is named by its id. */
    public record Box(String id, String name, String kind, boolean round, int x, int y, int width, int height) {}

    public record Arrow(FlowChart.Link link, String target, String points, String label, int labelX, int labelY) {}

    private record Shape(String id, String name, String kind, boolean round) {}

    /** Synchronized because ELK does not promise that layouts can run side by side. */
    public static synchronized ChartLayout of(FlowChart chart) {
        LayoutMetaDataService.getInstance();
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(CoreOptions.DIRECTION, Direction.DOWN);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 20.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_LABEL, 5.0);
        root.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
        Map<String, Shape> stops = new LinkedHashMap<>();
        chart.nodes()
                .forEach(node ->
                        stops.put(node.name(), new Shape(node.name(), node.name(), Format.label(node.kind()), false)));
        Map<Shape, ElkNode> nodes = new LinkedHashMap<>();
        Function<Shape, ElkNode> place = shape -> nodes.computeIfAbsent(shape, absent -> node(root, shape));
        stops.values().forEach(stop -> nodes.put(stop, node(root, stop)));
        Set<String> joined = chart.edges().stream()
                .flatMap(link -> Stream.ofNullable(link.joins()))
                .collect(toSet());
        Map<FlowChart.Link, ElkEdge> edges = new LinkedHashMap<>();
        for (FlowChart.Link link : chart.edges()) {
            Shape from = joined.contains(link.from()) && !link.isBranch()
                    ? join(link.from())
                    : requireNonNull(stops.get(link.from()));
            ElkEdge edge = ElkGraphUtil.createSimpleEdge(place.apply(from), place.apply(target(link, stops)));
            if (!link.label().equals("next")) {
                String words = link.label().equals("timedOut") ? "timed out" : Text.fit(link.label(), NAME_CHARACTERS);
                ElkGraphUtil.createLabel(words, edge)
                        .setDimensions(words.length() * (CHARACTER_WIDTH - 1.5), LABEL_HEIGHT);
            }
            edges.put(link, edge);
        }
        new LayeredLayoutProvider().layout(root, new BasicProgressMonitor());
        return new ChartLayout(
                (int) root.getWidth(),
                (int) root.getHeight(),
                nodes.entrySet().stream()
                        .map(node -> box(node.getKey(), node.getValue()))
                        .toList(),
                edges.entrySet().stream()
                        .map(edge -> arrow(edge.getKey(), target(edge.getKey(), stops), edge.getValue()))
                        .toList());
    }

    /** Ids that are not a node's begin with a line break, which no name has. */
    private static Shape target(FlowChart.Link link, Map<String, Shape> stops) {
        if (link.outcome() != null) {
            return new Shape("\nend " + link.outcome(), link.outcome(), "End", true);
        } else if (link.failure() != null) {
            return new Shape("\nfail " + link.failure().code(), link.failure().code(), "Failure", true);
        }
        return link.joins() != null ? join(link.joins()) : requireNonNull(stops.get(link.to()));
    }

    private static Shape join(String parallel) {
        return new Shape("\njoin " + parallel, parallel, "Join", true);
    }

    private static ElkNode node(ElkNode root, Shape shape) {
        ElkNode node = ElkGraphUtil.createNode(root);
        int characters =
                Math.max(shape.kind().length() - 2, Math.min(shape.name().length(), NAME_CHARACTERS));
        node.setDimensions(Math.max(characters + 4, 12) * (double) CHARACTER_WIDTH, BOX_HEIGHT);
        return node;
    }

    private static Box box(Shape shape, ElkNode node) {
        return new Box(
                shape.id(),
                Text.fit(shape.name(), NAME_CHARACTERS),
                shape.kind(),
                shape.round(),
                (int) node.getX(),
                (int) node.getY(),
                (int) node.getWidth(),
                (int) node.getHeight());
    }

    private static Arrow arrow(FlowChart.Link link, Shape target, ElkEdge edge) {
        ElkEdgeSection line = edge.getSections().get(0);
        String points = point(line.getStartX(), line.getStartY())
                + line.getBendPoints().stream()
                        .map(bend -> point(bend.getX(), bend.getY()))
                        .collect(joining())
                + point(line.getEndX(), line.getEndY());
        if (edge.getLabels().isEmpty()) {
            return new Arrow(link, target.id(), points, "", 0, 0);
        }
        ElkLabel label = edge.getLabels().get(0);
        return new Arrow(
                link, target.id(), points, label.getText(), (int) label.getX(), (int) label.getY() + LABEL_HEIGHT - 3);
    }

    private static String point(double x, double y) {
        return (int) x + "," + (int) y + " ";
    }
}
