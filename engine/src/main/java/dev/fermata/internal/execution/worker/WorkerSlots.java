package dev.fermata.internal.execution.worker;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Maps;
import dev.fermata.internal.background.Settings;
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

/** Counts this node's free workers and their memory, and shares them between claims and hand-offs. */
@Singleton
final class WorkerSlots {
    /** Bounds the memory of finished steps, and how many a crash can repeat, for each seat. */
    private static final int REPORTS_PER_SEAT = 2;

    /** How many more steps of each definition may run. */
    private final Map<DefinitionId, Integer> headroom = new HashMap<>();

    private final Set<DefinitionId> limited = new HashSet<>();

    /** Definitions with a step that found the line for a connection full. Until it is empty, they get only its room. */
    private final Set<DefinitionId> crowding = new HashSet<>();

    private final int total;
    private int free;
    private long freeBytes = Limits.SHARE_BYTES;
    private int reports;
    private int inLine;
    private int roomInLine;
    private boolean turnedAway;
    private boolean backlog;
    private boolean closed;

    @Inject
    WorkerSlots(Settings settings, WorkflowRegistry registry) {
        total = settings.workers();
        free = total;
        for (Definition<?> definition : registry.all()) {
            headroom.put(definition.id(), definition.concurrency().orElse(total));
            definition.concurrency().ifPresent(limit -> limited.add(definition.id()));
        }
    }

    /** Work that is handed off jumps the queue, so there are no hand-offs while there may be one. */
    synchronized boolean takeForHandOff(DefinitionId definition) {
        if (closed
                || backlog
                || free == 0
                || !headroom.containsKey(definition)
                || limited.contains(definition)
                || crowding.contains(definition)) {
            return false;
        }
        take(definition);
        return true;
    }

    /** Sets seats aside for a claim. With no backlog it leaves half, for hand-offs during the claim. */
    synchronized WorkStore.Quota reserveForClaim() {
        int reserved = closed || headroom.isEmpty() ? 0 : backlog ? free : (free + 1) / 2;
        free -= reserved;
        Map<DefinitionId, Integer> each =
                new HashMap<>(Maps.transformValues(headroom, room -> Math.min(room, reserved)));
        // A claim that is held to the line's room may leave work behind, which no commit will announce.
        turnedAway = !crowding.isEmpty();
        crowding.forEach(definition -> each.merge(definition, roomInLine, Math::min));
        return new WorkStore.Quota(reserved, each, freeBytes);
    }

    /** Returns whether another claim should follow at once. */
    synchronized boolean settle(WorkStore.Quota quota, List<DefinitionId> claimed) {
        free += quota.total();
        claimed.forEach(this::take);
        backlog = claimed.size() == quota.total();
        notifyAll();
        return backlog && free > 0 && !closed && !headroom.isEmpty();
    }

    /** Returns whether work may be waiting for this seat. */
    synchronized boolean release(DefinitionId definition) {
        free++;
        headroom.merge(definition, 1, Integer::sum);
        notifyAll();
        return backlog || limited.contains(definition) || turnedAway;
    }

    /** Returns whether a worker may give up its seat before its last report is committed. If so, it must end that. */
    synchronized boolean beginReport() {
        if (reports == REPORTS_PER_SEAT * total) {
            return false;
        }
        reports++;
        return true;
    }

    synchronized void endReport() {
        reports--;
        notifyAll();
    }

    /** Returns whether a worker may wait for a connection. If so, it must leave the line afterwards. */
    synchronized boolean joinLine(DefinitionId definition, int longest) {
        if (inLine == longest) {
            crowding.add(definition);
            turnedAway = true;
            return false;
        }
        roomInLine = longest - ++inLine;
        return true;
    }

    synchronized void leaveLine() {
        roomInLine++;
        if (--inLine == 0) {
            crowding.clear();
        }
    }

    /** Only claims take memory, and one at a time, so it needs no setting aside. */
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

    /** Returns whether every seat came free in time, with every report committed. */
    synchronized boolean awaitAllFree(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            while (!isAtRest() && deadline - System.nanoTime() > 0) {
                NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return isAtRest();
    }

    private boolean isAtRest() {
        return free == total && reports == 0;
    }

    private void take(DefinitionId definition) {
        free--;
        headroom.merge(definition, -1, Integer::sum);
    }
}
