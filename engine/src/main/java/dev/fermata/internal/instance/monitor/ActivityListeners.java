package dev.fermata.internal.instance.monitor;

import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.instance.trace.Traces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The probes on a node. Without any, a commit and a step each pay for a look at an empty list. */
@Singleton
public final class ActivityListeners {
    private static final Logger LOG = LoggerFactory.getLogger(ActivityListeners.class);

    private final List<ActivityListener> attached = new CopyOnWriteArrayList<>();

    @Inject
    ActivityListeners(WritePath writePath, Traces traces) {
        writePath.observe(this::committed);
        if (traces.isOn()) {
            writePath.observe(new EventSpans(traces));
        }
    }

    public void attach(ActivityListener activityListener) {
        attached.add(activityListener);
    }

    public void detach(ActivityListener activityListener) {
        attached.remove(activityListener);
    }

    public boolean isEmpty() {
        return attached.isEmpty();
    }

    public void stepRan(String workflow, String node, String kind, Duration time, boolean succeeded) {
        for (ActivityListener activityListener : attached) {
            try {
                activityListener.stepRan(workflow, node, kind, time, succeeded);
            } catch (RuntimeException e) {
                LOG.error("A step could not be measured. Its result stands.", e);
            }
        }
    }

    private void committed(Committed commit) {
        for (ActivityListener activityListener : attached) {
            for (Change change : commit.changes()) {
                activityListener.committed(change);
            }
        }
    }
}
