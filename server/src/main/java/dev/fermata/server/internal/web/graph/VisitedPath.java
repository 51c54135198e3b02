package dev.fermata.server.internal.web.graph;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.event.data.EventData.ConditionEvaluated;
import dev.fermata.internal.event.data.EventData.StepFailed;
import dev.fermata.internal.event.data.EventData.SuspensionDecided;
import dev.fermata.internal.event.data.EventData.SuspensionExpired;
import dev.fermata.internal.event.data.EventData.SuspensionReassigned;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.page.Page;
import dev.fermata.server.internal.web.display.Tone;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The nodes and edges that an execution and its parallel branches have passed, derived from their events. */
public final class VisitedPath {

    private final FlowChart chart;
    private final Set<String> visited = new HashSet<>();
    private final Set<FlowChart.Link> taken = new HashSet<>();
    private final Map<String, Tone> current = new HashMap<>();

    public VisitedPath(FlowChart chart) {
        this.chart = chart;
    }

    public void follow(Execution execution, Page<Event> history) {
        String previous = "";
        String exit = "";
        for (Event event : history.items()) {
            if (event.version() != execution.version()
                    || event.type().startsWith("undo.")
                    || event.node().isEmpty()) {
                continue;
            }
            String node = event.node().get();
            move(previous, exit, node);
            previous = node;
            exit = requireNonNullElse(exit(event), event.type().startsWith("execution.") ? exit : "");
        }
        if (history.next().isEmpty()) {
            move(previous, "", execution.node());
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
    public String css(ChartLayout layout, ChartLayout.Box box) {
        Tone tone = current.get(box.id());
        if (tone != null) {
            return "current " + tone.css();
        }
        boolean reached = visited.contains(box.id())
                || layout.arrows().stream().anyMatch(arrow -> arrow.target().equals(box.id()) && took(arrow));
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

    /** Two edges can have the same target. The exit by which the node was left then chooses between them. */
    private void take(String from, String exit, Predicate<FlowChart.Link> fits) {
        chart.edges().stream()
                .filter(link -> link.from().equals(from) && fits.test(link))
                .min(Comparator.comparing(link -> !link.label().equals(exit)))
                .ifPresent(taken::add);
    }

    /** The label of the edge by which the event leaves its node, or null. A test lists the types that never do. */
    static @Nullable String exit(Event event) {
        return switch (event.type()) {
            case Event.STEP_COMPLETED,
                    Event.SIGNAL_CONSUMED,
                    Event.SLEEP_ENDED,
                    Event.CHILDREN_ENDED,
                    Event.MESSAGE_QUEUED -> "next";
            case Event.STEP_FAILED -> data(event, StepFailed.class).retryIn() == null ? "failed" : null;
            case Event.CONDITION_EVALUATED ->
                data(event, ConditionEvaluated.class).result() ? "yes" : "no";
            case Event.SUSPENSION_DECIDED ->
                EnumNames.of(data(event, SuspensionDecided.class).status());
            case Event.SUSPENSION_REASSIGNED ->
                EnumNames.of(data(event, SuspensionReassigned.class).status());
            case Event.SUSPENSION_EXPIRED ->
                switch (data(event, SuspensionExpired.class).timeoutBehavior()) {
                    case ESCALATE -> null;
                    case AUTO_APPROVE -> "approved";
                    case AUTO_REJECT -> "rejected";
                    case FAIL, BRANCH -> "timedOut";
                };
            default -> null;
        };
    }

    private static <T extends EventData> T data(Event event, Class<T> type) {
        return type.cast(requireNonNull(EventData.of(event)));
    }
}
