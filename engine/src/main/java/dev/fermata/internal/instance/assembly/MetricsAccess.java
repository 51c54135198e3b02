package dev.fermata.internal.instance.assembly;

import dev.fermata.Fermata;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.instance.monitor.ActivityListeners;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import jakarta.inject.Inject;

/** What the metrics need of a running node. */
public record MetricsAccess(ActivityListeners probes, JobHealth vitals, WorkflowRegistry registry, Storage storage) {
    @Inject
    public MetricsAccess {}

    public static MetricsAccess of(Fermata fermata) {
        return Engine.injectorOf(fermata).getInstance(MetricsAccess.class);
    }
}
