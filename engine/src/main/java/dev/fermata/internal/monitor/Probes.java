package dev.fermata.internal.monitor;

import dev.fermata.internal.trace.Traces;
import dev.fermata.internal.transition.Change;
import dev.fermata.internal.write.Committed;
import dev.fermata.internal.write.WritePath;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The probes on a node. Without any, a commit and a step each pay for a look at an empty list. */
@Singleton
public final class Probes {
    private static final Logger LOG = LoggerFactory.getLogger(Probes.class);

    private final List<Probe> attached = new CopyOnWriteArrayList<>();

    @Inject
    Probes(WritePath writePath, Traces traces) {
        writePath.observe(this::committed);
        if (traces.isOn()) {
            writePath.observe(new Milestones(traces));
        }
    }

    public void attach(Probe probe) {
        attached.add(probe);
    }

    public void detach(Probe probe) {
        attached.remove(probe);
    }

    public boolean isEmpty() {
        return attached.isEmpty();
    }

    public void stepRan(String workflow, String node, String kind, Duration time, boolean succeeded) {
        for (Probe probe : attached) {
            try {
                probe.stepRan(workflow, node, kind, time, succeeded);
            } catch (RuntimeException e) {
                LOG.error("A step could not be measured. Its result stands.", e);
            }
        }
    }

    private void committed(Committed commit) {
        for (Probe probe : attached) {
            for (Change change : commit.changes()) {
                probe.committed(change);
            }
        }
    }
}
