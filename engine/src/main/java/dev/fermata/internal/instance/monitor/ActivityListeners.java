package dev.fermata.internal.instance.monitor;

import com.google.inject.Inject;
import com.google.inject.Singleton;
import dev.fermata.internal.addon.shared.ActivityListener;
import dev.fermata.internal.api.view.SuspensionView;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.Snapshot;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.instance.trace.Traces;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notifies an instance's activity listeners. Without any, a commit or a step costs only a loop over an empty list. */
@Singleton
public final class ActivityListeners {
    private static final Logger LOG = LoggerFactory.getLogger(ActivityListeners.class);

    private final List<ActivityListener> listeners = new CopyOnWriteArrayList<>();

    @Inject
    ActivityListeners(WritePath writePath, Traces traces) {
        writePath.observe(this::committed);
        if (traces.isOn()) {
            writePath.observe(new EventSpans(traces));
        }
    }

    /** Returns what removes the listener again. */
    public Runnable add(ActivityListener listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    public boolean isEmpty() {
        return listeners.isEmpty();
    }

    public void stepRan(String workflow, String node, String kind, Duration time, boolean succeeded) {
        for (ActivityListener listener : listeners) {
            try {
                listener.stepRan(workflow, node, kind, time, succeeded);
            } catch (RuntimeException e) {
                LOG.error("A step could not be measured. Its result is not affected.", e);
            }
        }
    }

    private void committed(Committed commit) {
        for (ActivityListener listener : listeners) {
            for (Change change : commit.changes()) {
                report(change, listener);
            }
        }
    }

    private static void report(Change change, ActivityListener listener) {
        ExecutionRow execution = change.after().execution();
        Lineage lineage = execution.origin().lineage();
        Snapshot before = change.before();
        String workflow = execution.origin().definition().workflow();
        if (lineage == null || !lineage.branch()) {
            if (before == null) {
                listener.executionStarted(workflow);
            }
            if (execution.status().hasEnded()
                    && (before == null || !before.execution().status().hasEnded())) {
                listener.executionEnded(workflow, execution.status());
            }
        }
        for (SuspensionRow suspension : change.after().suspensions().values()) {
            SuspensionRow stored = change.stored(suspension);
            if (!suspension.isPending() && (stored == null || stored.isPending())) {
                listener.suspensionClosed(new SuspensionView(suspension));
            }
        }
    }
}
