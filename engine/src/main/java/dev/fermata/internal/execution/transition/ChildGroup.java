package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Progress;
import dev.fermata.internal.workflow.definition.BatchNode;
import org.jspecify.annotations.Nullable;

/**
 * The children of one visit to one node. Stored as JSON.
 *
 * @param failFast whether the first child that fails, or leaves a parallel node, stops the others
 * @param reading null unless the node is a batch
 */
public record ChildGroup(
        String node,
        int pass,
        Stage stage,
        boolean failFast,
        Counts counts,
        @Nullable Reading reading) {
    /** Whether the parent still waits for these children. */
    public enum Stage {
        OPEN,
        /** The parent has come back to a batch, and waits for the retried items of its last visit to end. */
        REVISITED,
        /** The children have been sent a notice to stop. */
        STOPPING,
        CLOSED
    }

    /**
     * How far a batch has read.
     *
     * @param cursor null once the last page has been read
     * @param forgiven failures that an operator has accepted, and that no longer count against the threshold
     */
    public record Reading(BatchNode.Plan plan, @Nullable String cursor, int expected, int forgiven) {}

    /**
     * How many children have each status. Notices may be counted out of order, so one live count can be wrong for
     * a moment, but the sum of running, suspended and stalled is always right.
     */
    public record Counts(
            int queued, int running, int suspended, int stalled, int completed, int failed, int cancelled) {
        static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);

        static boolean countsSeparately(ExecutionStatus one, ExecutionStatus other) {
            return !NONE.plus(one, 1).equals(NONE.plus(other, 1));
        }

        int live() {
            return running + suspended + stalled;
        }

        int total() {
            return queued + live() + completed + failed + cancelled;
        }

        int failedOrStalled() {
            return failed + stalled;
        }

        Counts plusQueued(int n) {
            return new Counts(queued + n, running, suspended, stalled, completed, failed, cancelled);
        }

        Counts plus(ExecutionStatus status, int n) {
            return switch (status) {
                case RUNNING, WAITING ->
                    new Counts(queued, running + n, suspended, stalled, completed, failed, cancelled);
                case SUSPENDED -> new Counts(queued, running, suspended + n, stalled, completed, failed, cancelled);
                case STALLED -> new Counts(queued, running, suspended, stalled + n, completed, failed, cancelled);
                case COMPLETED -> new Counts(queued, running, suspended, stalled, completed + n, failed, cancelled);
                case FAILED -> new Counts(queued, running, suspended, stalled, completed, failed + n, cancelled);
                case CANCELLED -> new Counts(queued, running, suspended, stalled, completed, failed, cancelled + n);
            };
        }
    }

    public Progress progress() {
        int unread = hasMorePages() ? Math.max(0, requireNonNull(reading).expected() - counts.total()) : 0;
        return Progress.of(
                counts.queued() + unread,
                Math.max(0, counts.running()),
                Math.max(0, counts.suspended()),
                Math.max(0, counts.stalled()),
                counts.completed(),
                counts.failed(),
                counts.cancelled());
    }

    boolean hasMorePages() {
        return reading != null && reading.cursor() != null;
    }

    boolean isFinished() {
        return !hasMorePages() && counts.queued() == 0 && counts.live() == 0;
    }

    /** Whether a batch that its parent has already passed has items again, because its failed ones were retried. */
    boolean isRetrying() {
        return stage == Stage.CLOSED && !isFinished();
    }

    ChildGroup with(Stage newStage) {
        return new ChildGroup(node, pass, newStage, failFast, counts, reading);
    }

    ChildGroup with(Reading newReading) {
        return new ChildGroup(node, pass, stage, failFast, counts, newReading);
    }

    ChildGroup with(Counts newCounts) {
        ChildGroup counted = new ChildGroup(node, pass, stage, failFast, newCounts, reading);
        return reading == null ? counted : counted.accepting(Math.min(reading.forgiven(), newCounts.failedOrStalled()));
    }

    ChildGroup accepting(int failures) {
        Reading batch = requireNonNull(reading);
        return with(new Reading(batch.plan(), batch.cursor(), batch.expected(), failures));
    }
}
