package dev.fermata.metrics;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.fermata.approval.Approvals;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.addon.shared.ActivityListener;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.metrics.Meters.Name;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Counts and times what this instance does. Every label is a name from a workflow's code, or a constant. */
final class ActivityMeters implements ActivityListener {
    private static final Name STARTED = new Name("fermata.executions.started", "Executions that have started");
    private static final Name ENDED = new Name("fermata.executions.ended", "Executions that have ended");
    private static final Name EXPIRED = new Name("fermata.suspensions.expired", "Suspensions that have expired");
    private static final Name DECIDED =
            new Name("fermata.decision.duration", "The time from the opening of a suspension until people decided it");
    private static final Name STEP = new Name("fermata.step.duration", "The time that an attempt at a step took");

    /** Not "node", which suggests a host, and which Kubernetes scrapes often set to one. */
    private static final String NODE = "workflow.node";

    private static final List<Duration> STEP_BUCKETS = List.of(
            ofMillis(5),
            ofMillis(25),
            ofMillis(100),
            ofMillis(500),
            ofSeconds(2),
            ofSeconds(10),
            ofMinutes(1),
            ofMinutes(10));
    private static final List<Duration> DECISION_BUCKETS =
            List.of(ofMinutes(1), ofMinutes(10), ofHours(1), ofHours(4), ofDays(1), ofDays(3), ofDays(7), ofDays(30));

    private static final Set<SuspensionStatus> VERDICTS =
            Set.of(SuspensionStatus.APPROVED, SuspensionStatus.REJECTED, SuspensionStatus.RETURNED);

    private final Meters meters;

    ActivityMeters(Meters meters, List<String> workflows) {
        this.meters = meters;
        Stream.concat(Stream.of(Approvals.WORKFLOW), workflows.stream()).forEach(this::beginAtZero);
    }

    @Override
    public void executionStarted(String workflow) {
        started(workflow).increment();
    }

    @Override
    public void executionEnded(String workflow, ExecutionStatus status) {
        ended(workflow, status).increment();
    }

    @Override
    public void stepRan(String workflow, String node, String kind, Duration time, boolean succeeded) {
        String result = succeeded ? "completed" : "failed";
        meters.timer(STEP, STEP_BUCKETS, "workflow", workflow, NODE, node, "kind", kind, "result", result)
                .record(time);
    }

    @Override
    public void suspensionClosed(Suspension suspension) {
        SuspensionStatus status = suspension.status();
        if (status == SuspensionStatus.EXPIRED) {
            expired(suspension.workflow(), suspension.timeoutBehavior()).increment();
        } else if (VERDICTS.contains(status)) {
            String[] tags = {"workflow", suspension.workflow(), NODE, suspension.node(), "verdict", EnumNames.of(status)
            };
            meters.timer(DECIDED, DECISION_BUCKETS, tags)
                    .record(Duration.between(
                            suspension.createdAt(), suspension.closedAt().orElseThrow()));
        }
    }

    /** Prometheus sees no increase in a counter that first appears at one. */
    private void beginAtZero(String workflow) {
        started(workflow);
        Stream.of(ExecutionStatus.values())
                .filter(ExecutionStatus::hasEnded)
                .forEach(status -> ended(workflow, status));
        Stream.of(TimeoutBehavior.values()).forEach(behavior -> expired(workflow, behavior));
    }

    private Counter started(String workflow) {
        return meters.counter(STARTED, "workflow", workflow);
    }

    private Counter ended(String workflow, ExecutionStatus status) {
        return meters.counter(ENDED, "workflow", workflow, "status", EnumNames.of(status));
    }

    private Counter expired(String workflow, TimeoutBehavior behavior) {
        return meters.counter(EXPIRED, "workflow", workflow, "timeout.behavior", EnumNames.of(behavior));
    }
}
