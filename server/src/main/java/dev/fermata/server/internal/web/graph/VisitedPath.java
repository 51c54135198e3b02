package dev.fermata.server.internal.web.graph;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.page.Page;
import dev.fermata.server.internal.web.display.Tone;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The nodes and edges that an execution and its parallel branches have been through, worked out from their events. */
public final class VisitedPath {
    private final FlowChart chart;
    private final Set<String> visited = new HashSet<>();
    private final Set<FlowChart.Link> taken = new HashSet<>();
    private final Map<String, Tone> current = new HashMap<>();

    public VisitedPath(FlowChart chart) {
        this.chart = chart;
    }

    public void follow(Execution execution, Page<Event> history) {
        String at = "";
        String exit = "";
        for (Event event : history.items()) {
            if (event.version() != execution.version()
                    || event.type().startsWith("undo.")
                    || event.node().isEmpty()) {
                continue;
            }
            String node = event.node().get();
            move(at, exit, node);
            at = node;
            exit = exit(event).orElse(event.type().startsWith("execution.") ? exit : "");
        }
        if (history.next().isEmpty()) {
            move(at, "", execution.node());
            end(execution, exit);
        }
        if (execution.status() != ExecutionStatus.COMPLETED) {
            current.put(execution.node(), Tone.of(execution.status()));
        }
    }

    public boolean took(ChartLayout.Arrow arrow) {
        return taken.contains(arrow.link())
                || (arrow.link().isBranch()
                        && visited.contains(arrow.link().from())
                        && visited.contains(arrow.target()));
    }

    /** The box's classes in the stylesheet. */
    public String css(ChartLayout chartLayout, ChartLayout.Box box) {
        Tone tone = current.get(box.id());
        if (tone != null) {
            return "current " + tone.css();
        }
        boolean reached = visited.contains(box.id())
                || chartLayout.arrows().stream()
                        .anyMatch(arrow -> arrow.target().equals(box.id()) && took(arrow));
        return reached ? "taken" : "untouched";
    }

    private void move(String from, String exit, String to) {
        visited.add(to);
        take(
                from,
                exit,
                link -> to.equals(link.to())
                        && (!from.equals(to) || link.label().equals(exit)));
    }

    private void end(Execution execution, String exit) {
        if (execution.status() == ExecutionStatus.COMPLETED) {
            take(
                    execution.node(),
                    exit,
                    link -> link.joins() != null
                            || execution
                                    .outcome()
                                    .filter(outcome -> outcome.equals(link.outcome()))
                                    .isPresent());
        } else if (execution.status() == ExecutionStatus.FAILED) {
            take(
                    execution.node(),
                    exit,
                    link -> link.failure() != null
                            && execution
                                    .error()
                                    .filter(error -> error.code()
                                            .equals(requireNonNull(link.failure())
                                                    .code()))
                                    .isPresent());
        }
    }

    /** Two edges can lead to the same place, and then the way in which the node was left tells them apart. */
    private void take(String from, String exit, Predicate<FlowChart.Link> fits) {
        chart.edges().stream()
                .filter(link -> link.from().equals(from) && fits.test(link))
                .min(Comparator.comparing(link -> !link.label().equals(exit)))
                .ifPresent(taken::add);
    }

    private static Optional<String> exit(Event event) {
        JsonNode data = event.data().as(JsonNode.class);
        return Optional.ofNullable(
                switch (event.type()) {
                    case "step.completed", "signal.consumed", "sleep.ended", "children.ended", "message.queued" ->
                        "next";
                    case "step.failed" -> data.hasNonNull("retryIn") ? null : "failed";
                    case "condition.evaluated" -> data.path("result").asBoolean() ? "yes" : "no";
                    case "suspension.decided", "suspension.reassigned" ->
                        data.path("status").asText(data.path("verdict").asText());
                    case "suspension.expired" ->
                        switch (data.path("timeoutBehavior").asText()) {
                            case "escalate" -> null;
                            case "autoApprove" -> "approved";
                            case "autoReject" -> "rejected";
                            default -> "timedOut";
                        };
                    default -> null;
                });
    }
}
