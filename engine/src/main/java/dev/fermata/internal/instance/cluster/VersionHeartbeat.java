package dev.fermata.internal.instance.cluster;

import static java.util.stream.Collectors.joining;

import dev.fermata.error.FermataException;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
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
 * Keeps on record which workflow versions this node works on, at one statement for each third of a lease. It serves
 * reports only: no claim depends on it.
 */
@Singleton
public final class VersionHeartbeat implements Service {
    private static final int RENEWALS_IN_A_LEASE = 3;
    private static final int NAMED_IN_HEALTH = 10;

    private final UUID node = Ids.next();
    private final VersionStore store;
    private final List<DefinitionId> held;
    private final Duration lease;
    private final PollingLoop loop;

    @Inject
    VersionHeartbeat(Storage storage, WorkflowRegistry registry, Settings settings, JobHealth jobHealth) {
        this.store = storage.versions();
        this.held = settings.workers() == 0
                ? List.of()
                : registry.all().stream().map(Definition::id).toList();
        this.lease = settings.lease();
        this.loop = new PollingLoop("presence", lease.dividedBy(RENEWALS_IN_A_LEASE), jobHealth, this::renew);
    }

    public UUID node() {
        return node;
    }

    /** Names the versions that have live executions, in any tenant, and no node. */
    public Optional<String> warning() {
        List<DefinitionId> stranded = store.stranded(node, NAMED_IN_HEALTH + 1);
        String names =
                stranded.stream().limit(NAMED_IN_HEALTH).map(String::valueOf).collect(joining(", "));
        return stranded.isEmpty()
                ? Optional.empty()
                : Optional.of("Live executions and no worker: " + names
                        + (stranded.size() > NAMED_IN_HEALTH ? " and more" : "")
                        + ". Register each on a node, or move its executions.");
    }

    @Override
    public void start() {
        if (!held.isEmpty()) {
            // Clears away the nodes that were killed, which may be the only way that nodes ever stop.
            store.release(node);
            renew();
            loop.rest(lease.dividedBy(RENEWALS_IN_A_LEASE));
            loop.start();
        }
    }

    @Override
    public void stop() {
        loop.stop();
        try {
            if (!held.isEmpty()) {
                store.release(node);
            }
        } catch (FermataException ignored) {
            // The record runs out by itself.
        }
    }

    private void renew() {
        store.hold(node, held, lease);
    }
}
