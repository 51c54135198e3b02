package dev.fermata.server.internal.web.graph;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.display.Labels;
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

/**
 * The positions of a chart's boxes and arrows, in pixels, laid out from top to bottom. Sizes fit the English labels.
 */
public record ChartLayout(int width, int height, List<Box> boxes, List<Arrow> arrows) {
    /** The time for a layout grows faster than the chart, and a larger chart is unreadable anyway. */
    public static final int MAX_NODES = 200;

    private static final int NAME_CHARACTERS = 32;
    private static final int BRANCH_NAME_CHARACTERS = 25;
    private static final int CHARACTER_WIDTH = 8;
    private static final int BOX_HEIGHT = 44;
    private static final int LABEL_HEIGHT = 14;

    /** A node, an end, or the join of a parallel node's branches. A node's id is its name. */
    public record Box(String id, String name, Localizable kind, boolean round, int x, int y, int width, int height) {}

    public record Arrow(FlowChart.Link link, String target, String points, Localizable label, int labelX, int labelY) {}

    private record Shape(String id, String name, Localizable kind, boolean round) {}

    /** Synchronized because ELK does not promise to be thread-safe. */
    public static synchronized ChartLayout of(FlowChart chart) {
        LayoutMetaDataService.getInstance();
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(CoreOptions.DIRECTION, Direction.DOWN);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 20.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_LABEL, 5.0);
        root.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
        Map<String, Shape> shapes = new LinkedHashMap<>();
        chart.nodes()
                .forEach(node -> shapes.put(node.name(), new Shape(node.name(), node.name(), kindOf(node), false)));
        Map<Shape, ElkNode> nodes = new LinkedHashMap<>();
        Function<Shape, ElkNode> place = shape -> nodes.computeIfAbsent(shape, absent -> node(root, shape));
        shapes.values().forEach(shape -> nodes.put(shape, node(root, shape)));
        Set<String> joined = chart.edges().stream()
                .flatMap(link -> Stream.ofNullable(link.joins()))
                .collect(toSet());
        Map<FlowChart.Link, ElkEdge> edges = new LinkedHashMap<>();
        for (FlowChart.Link link : chart.edges()) {
            Shape from = joined.contains(link.from()) && !link.isBranch()
                    ? join(link.from())
                    : requireNonNull(shapes.get(link.from()));
            ElkEdge edge = ElkGraphUtil.createSimpleEdge(place.apply(from), place.apply(target(link, shapes)));
            if (!link.label().equals("next")) {
                String label = labelOf(link).toString();
                ElkGraphUtil.createLabel(label, edge)
                        .setDimensions(label.length() * (CHARACTER_WIDTH - 1.5), LABEL_HEIGHT);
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
                        .map(edge -> arrow(edge.getKey(), target(edge.getKey(), shapes), edge.getValue()))
                        .toList());
    }

    /** The ids of ends and joins begin with a line break, which no node's name has. */
    private static Shape target(FlowChart.Link link, Map<String, Shape> shapes) {
        if (link.outcome() != null) {
            return new Shape("\nend " + link.outcome(), link.outcome(), text("console.graph.end"), true);
        } else if (link.failure() != null) {
            return new Shape(
                    "\nfail " + link.failure().code(), link.failure().code(), text("console.graph.failure"), true);
        }
        return link.joins() != null ? join(link.joins()) : requireNonNull(shapes.get(link.to()));
    }

    /** The default is for a kind that a later release has stored. */
    private static Localizable kindOf(FlowChart.Vertex node) {
        return switch (node.kind()) {
            case "approval" -> text("console.graph.node.approval");
            case "batch" -> text("console.graph.node.batch");
            case "condition" -> text("console.graph.node.condition");
            case "forEach" -> text("console.graph.node.forEach");
            case "parallel" -> text("console.graph.node.parallel");
            case "send" -> text("console.graph.node.send");
            case "signal" -> text("console.graph.node.signal");
            case "sleep" -> text("console.graph.node.sleep");
            case "step" -> text("console.graph.node.step");
            case "subWorkflow" -> text("console.graph.node.subWorkflow");
            case "transactionalStep" -> text("console.graph.node.transactionalStep");
            default -> Labels.verbatim(Format.label(node.kind()));
        };
    }

    private static Localizable labelOf(FlowChart.Link link) {
        return switch (link.label()) {
            case "approved" -> text("console.graph.edge.approved");
            case "failed" -> text("console.graph.edge.failed");
            case "no" -> text("console.graph.edge.no");
            case "rejected" -> text("console.graph.edge.rejected");
            case "returned" -> text("console.graph.edge.returned");
            case "timedOut" -> text("console.graph.edge.timedOut");
            case "yes" -> text("console.graph.edge.yes");
            default ->
                link.isBranch()
                        ? text("console.graph.edge.branch", Text.truncate(link.branchName(), BRANCH_NAME_CHARACTERS))
                        : Labels.verbatim(Text.truncate(link.label(), NAME_CHARACTERS));
        };
    }

    private static Shape join(String parallel) {
        return new Shape("\njoin " + parallel, parallel, text("console.graph.join"), true);
    }

    private static ElkNode node(ElkNode root, Shape shape) {
        ElkNode node = ElkGraphUtil.createNode(root);
        int characters = Math.max(
                shape.kind().toString().length() - 2, Math.min(shape.name().length(), NAME_CHARACTERS));
        node.setDimensions(Math.max(characters + 4, 12) * (double) CHARACTER_WIDTH, BOX_HEIGHT);
        return node;
    }

    private static Box box(Shape shape, ElkNode node) {
        return new Box(
                shape.id(),
                Text.truncate(shape.name(), NAME_CHARACTERS),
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
            return new Arrow(link, target.id(), points, Localizable.EMPTY, 0, 0);
        }
        ElkLabel label = edge.getLabels().get(0);
        return new Arrow(
                link, target.id(), points, labelOf(link), (int) label.getX(), (int) label.getY() + LABEL_HEIGHT - 3);
    }

    private static String point(double x, double y) {
        return (int) x + "," + (int) y + " ";
    }
}
