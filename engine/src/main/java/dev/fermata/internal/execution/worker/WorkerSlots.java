package dev.fermata.internal.execution.worker;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Maps;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts this instance's free workers and their memory, and shares them between claims and hand-offs. */
@Singleton
final class WorkerSlots {
    /** Bounds the memory that uncommitted reports hold, and how many finished steps a crash can repeat. */
    private static final int REPORTS_PER_SLOT = 2;

    /** How many more steps of each definition may run. */
    private final Map<DefinitionId, Integer> headroom = new HashMap<>();

    private final Set<DefinitionId> limited = new HashSet<>();

    /**
     * Definitions with a step that found the connection queue full. Until it is empty, claims for them are limited to
     * its free places.
     */
    private final Set<DefinitionId> throttled = new HashSet<>();

    private final int total;
    private int free;
    private long freeBytes = Limits.LARGE_BYTES_BUDGET;
    private int reports;
    private int connectionWaiters;
    private int freeQueuePlaces;
    private boolean workLeftBehind;
    private boolean backlog;
    private boolean closed;

    @Inject
    WorkerSlots(EngineSettings engineSettings, WorkflowRegistry registry) {
        total = engineSettings.workers();
        free = total;
        for (Definition<?> definition : registry.all()) {
            headroom.put(definition.id(), definition.concurrency().orElse(total));
            definition.concurrency().ifPresent(limit -> limited.add(definition.id()));
        }
    }

    /** A hand-off would overtake older work, so there is none while a backlog may exist. */
    synchronized boolean takeForHandOff(DefinitionId definition) {
        if (closed
                || backlog
                || free == 0
                || !headroom.containsKey(definition)
                || limited.contains(definition)
                || throttled.contains(definition)) {
            return false;
        }
        take(definition);
        return true;
    }

    /** Reserves slots for a claim. With no backlog it leaves half, for hand-offs during the claim. */
    synchronized WorkStore.Quota reserveForClaim() {
        int reserved = closed || headroom.isEmpty() ? 0 : backlog ? free : (free + 1) / 2;
        free -= reserved;
        Map<DefinitionId, Integer> byDefinition =
                new HashMap<>(Maps.transformValues(headroom, allowed -> Math.min(allowed, reserved)));
        // A claim that is limited by the connection queue may leave work behind, which no commit will announce.
        workLeftBehind = !throttled.isEmpty();
        throttled.forEach(definition -> byDefinition.merge(definition, freeQueuePlaces, Math::min));
        return new WorkStore.Quota(reserved, byDefinition, freeBytes);
    }

    /** Returns whether another claim should follow at once. */
    synchronized boolean settle(WorkStore.Quota quota, List<DefinitionId> claimed) {
        free += quota.total();
        claimed.forEach(this::take);
        backlog = claimed.size() == quota.total();
        notifyAll();
        return backlog && free > 0 && !closed && !headroom.isEmpty();
    }

    /** Returns whether work may be waiting for this slot. */
    synchronized boolean release(DefinitionId definition) {
        free++;
        headroom.merge(definition, 1, Integer::sum);
        notifyAll();
        return backlog || limited.contains(definition) || workLeftBehind;
    }

    /**
     * Returns whether a worker may free its slot before its last report is committed. If so, it must call {@link
     * #endReport}.
     */
    synchronized boolean beginReport() {
        if (reports == REPORTS_PER_SLOT * total) {
            return false;
        }
        reports++;
        return true;
    }

    synchronized void endReport() {
        reports--;
        notifyAll();
    }

    /** Returns whether a worker may wait for a connection. If so, it must leave the queue afterwards. */
    synchronized boolean joinConnectionQueue(DefinitionId definition, int maxWaiters) {
        if (connectionWaiters == maxWaiters) {
            throttled.add(definition);
            workLeftBehind = true;
            return false;
        }
        freeQueuePlaces = maxWaiters - ++connectionWaiters;
        return true;
    }

    synchronized void leaveConnectionQueue() {
        freeQueuePlaces++;
        if (--connectionWaiters == 0) {
            throttled.clear();
        }
    }

    /** Only claims take memory, and one at a time, so it need not be reserved in advance. */
    synchronized void takeBytes(long bytes) {
        freeBytes -= bytes;
    }

    synchronized void releaseBytes(long bytes) {
        freeBytes += bytes;
    }

    synchronized boolean hasBacklog() {
        return backlog;
    }

    synchronized boolean isClosed() {
        return closed;
    }

    synchronized void close() {
        closed = true;
    }

    /** Returns whether every slot became free in time, with every report committed. */
    synchronized boolean awaitAllFree(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            while (!isIdle() && deadline - System.nanoTime() > 0) {
                NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return isIdle();
    }

    private boolean isIdle() {
        return free == total && reports == 0;
    }

    private void take(DefinitionId definition) {
        free--;
        headroom.merge(definition, -1, Integer::sum);
    }
}
