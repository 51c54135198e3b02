package dev.fermata.execution;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.workflow.ItemPage;
import org.jspecify.annotations.Nullable;

/** How far the children of one node have come. Immutable, and can be a field of a workflow's state. */
public final class Progress {
    private final int left;
    private final int running;
    private final int suspended;
    private final int stalled;
    private final int completed;
    private final int failed;
    private final int cancelled;

    private Progress(int left, int running, int suspended, int stalled, int completed, int failed, int cancelled) {
        this.left = left;
        this.running = running;
        this.suspended = suspended;
        this.stalled = stalled;
        this.completed = completed;
        this.failed = failed;
        this.cancelled = cancelled;
    }

    /** Progress as a value, for a test of your own code. */
    @JsonCreator
    public static Progress of(
            @JsonProperty("left") int left,
            @JsonProperty("running") int running,
            @JsonProperty("suspended") int suspended,
            @JsonProperty("stalled") int stalled,
            @JsonProperty("completed") int completed,
            @JsonProperty("failed") int failed,
            @JsonProperty("cancelled") int cancelled) {
        return new Progress(left, running, suspended, stalled, completed, failed, cancelled);
    }

    /** Items not started. Unread ones count only if the source {@linkplain ItemPage#withTotal gives a total}. */
    @JsonProperty
    public int left() {
        return left;
    }

    /** Children that run, or wait for a timer or for children of their own. */
    @JsonProperty
    public int running() {
        return running;
    }

    @JsonProperty
    public int suspended() {
        return suspended;
    }

    @JsonProperty
    public int stalled() {
        return stalled;
    }

    /** Children that have completed, with whatever outcome. */
    @JsonProperty
    public int completed() {
        return completed;
    }

    @JsonProperty
    public int failed() {
        return failed;
    }

    @JsonProperty
    public int cancelled() {
        return cancelled;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Progress && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return completed + " completed, " + failed + " failed, " + cancelled + " cancelled, " + stalled + " stalled, "
                + suspended + " suspended, " + running + " running, " + left + " left";
    }
}
