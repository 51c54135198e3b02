package dev.fermata.internal.instance.cluster;

import dev.fermata.error.FermataException;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.instance.monitor.BacklogWarnings;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.VersionStore;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Records which workflow versions this instance works on, with one statement every third of a lease. Only reports read
 * it: no claim depends on it.
 */
@Singleton
public final class VersionHeartbeat implements Service {
    private static final int RENEWALS_PER_LEASE = 3;

    private final UUID instanceId = Ids.next();
    private final VersionStore store;
    private final List<DefinitionId> versions;
    private final Duration lease;
    private final PollingLoop loop;

    @Inject
    VersionHeartbeat(Storage storage, WorkflowRegistry registry, EngineSettings engineSettings, JobHealth jobHealth) {
        this.store = storage.versions();
        this.versions = engineSettings.workers() == 0
                ? List.of()
                : registry.all().stream().map(Definition::id).toList();
        this.lease = engineSettings.lease();
        this.loop = new PollingLoop("presence", lease.dividedBy(RENEWALS_PER_LEASE), jobHealth, this::renew);
    }

    public UUID instanceId() {
        return instanceId;
    }

    /** Names the versions that have live executions, in any tenant, and no instance. */
    public Optional<String> warning() {
        return BacklogWarnings.sentence(
                "Live executions and no worker",
                limit -> store.stranded(instanceId, limit),
                " Register each on an instance, or move its executions.");
    }

    @Override
    public void start() {
        if (!versions.isEmpty()) {
            // Also deletes the records of killed instances, which would pile up if no instance ever stopped cleanly.
            store.release(instanceId);
            renew();
            loop.pauseFor(lease.dividedBy(RENEWALS_PER_LEASE));
            loop.start();
        }
    }

    @Override
    public void stop() {
        loop.stop();
        try {
            if (!versions.isEmpty()) {
                store.release(instanceId);
            }
        } catch (FermataException ignored) {
            // The record expires by itself.
        }
    }

    private void renew() {
        store.hold(instanceId, versions, lease);
    }
}
