package dev.fermata.internal.execution.worker;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.WorkRow;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.instance.cluster.PeerNotifier;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.WorkStore;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renews this instance's leases, and hands back those that no worker will use. */
@Singleton
public final class Leases implements Service, CommitObserver {
    private static final Logger LOG = LoggerFactory.getLogger(Leases.class);

    /** Short, because a heartbeat is also how a long step learns that another instance has cancelled it. */
    private static final Duration MAX_HEARTBEAT_INTERVAL = Duration.ofSeconds(1);

    private final WorkStore store;
    private final PeerNotifier peers;
    private final Duration leaseDuration;
    private final Duration interval;
    private final PollingLoop heartbeat;
    private final Set<Lease> held = ConcurrentHashMap.newKeySet();

    /** Tokens to hand back, each with a time to stop trying: a commit that was given up on may still arrive. */
    private final Map<UUID, Long> toHandBack = new ConcurrentHashMap<>();

    /** Leases whose steps outlast the shutdown, with their new tokens. */
    private final Map<Lease, UUID> kept = new ConcurrentHashMap<>();

    private final UUID instanceId = Ids.next();
    private volatile boolean hasMarks;
    private volatile Runnable afterBeat = () -> {};

    @Inject
    Leases(Storage storage, EngineSettings engineSettings, PeerNotifier peers, JobHealth jobHealth) {
        this.store = storage.work();
        this.peers = peers;
        this.leaseDuration = engineSettings.lease();
        this.interval = Comparators.min(leaseDuration.dividedBy(4), MAX_HEARTBEAT_INTERVAL);
        this.heartbeat = new PollingLoop("heartbeat", interval, jobHealth, this::beat);
    }

    Lease hold(UUID executionId, UUID token, long bytes) {
        Lease taken = new Lease(executionId, token, bytes);
        held.add(taken);
        return taken;
    }

    /** The task runs on the heartbeat's thread, and so must not block. */
    void afterEachBeat(Runnable task) {
        afterBeat = task;
    }

    void drop(Lease finished) {
        held.remove(finished);
    }

    /** For a token that may or may not have been committed, and that no worker holds. */
    void handBackLater(UUID token) {
        toHandBack.put(token, System.nanoTime() + leaseDuration.toNanos());
    }

    void abandonAll() {
        for (Lease running : held) {
            running.abandon();
            handBackLater(running.token());
        }
    }

    /** Whether a live instance, this one or another, runs an attempt of these executions under another lease. */
    boolean hasOtherAttempt(Lease own, Set<UUID> executions) {
        return held.stream()
                        .anyMatch(other -> !other.equals(own)
                                && other.isAttemptRunning()
                                && executions.contains(other.executionId))
                || store.isMarkedRunning(executions);
    }

    /** How long live instances need, after an outage, to renew the leases that expired during it. */
    Duration recoveryTime() {
        return interval.multipliedBy(5);
    }

    /** Notifies a running step at once when this instance has cancelled its execution. */
    @Override
    public void committed(Committed commit) {
        for (Change change : commit.changes()) {
            WorkRow before = change.before() == null ? null : change.before().work();
            UUID token = before == null ? null : before.token();
            WorkRow after = change.after().work();
            ExecutionRow execution = change.after().execution();
            if (token != null
                    && (execution.status() == ExecutionStatus.CANCELLED
                            || execution.cleanup().closing() != null)) {
                boolean stillHeld = after != null && token.equals(after.token());
                held.stream()
                        .filter(running -> running.executionId.equals(change.executionId()))
                        .forEach(stillHeld ? Lease::markClosing : running -> running.lose(token));
            }
        }
    }

    @Override
    public void start() {
        heartbeat.start();
    }

    @Override
    public void stop() {
        heartbeat.stop();
    }

    /**
     * Closes the store once no step is running, which is usually at once. Until then a daemon thread renews the leases
     * of steps that ignore their interrupt, so that no other instance takes them over while this process lives.
     */
    public void closeAfterLastAttempt(Storage storage) {
        if (kept.isEmpty() && held.stream().noneMatch(Lease::isAttemptRunning)) {
            storage.close();
            return;
        }
        LOG.warn("Steps ignore their interrupt. Their executions wait until they return or this process ends.");
        Threads.named("last-attempts")
                .newThread(() -> {
                    try {
                        beatUntilNothingRuns();
                    } finally {
                        storage.close();
                    }
                })
                .start();
    }

    /** Hands back all but the leases whose steps are still running. */
    void handBackAtShutdown() {
        for (Lease running : held) {
            if (running.isAttemptRunning() && !running.isTakenOver()) {
                UUID token = Ids.next();
                if (store.keep(running.executionId, running.token(), token)) {
                    kept.put(running, token);
                } else {
                    toHandBack.remove(running.token());
                }
            }
        }
        handBack();
    }

    private void beatUntilNothingRuns() {
        long giveUpAt = System.nanoTime() + leaseDuration.toNanos();
        while (true) {
            try {
                renewKept();
                markAttemptsWithoutLease(running -> !kept.containsKey(running));
                if (kept.isEmpty() && !hasMarks) {
                    return;
                }
                giveUpAt = System.nanoTime() + leaseDuration.toNanos();
            } catch (RuntimeException e) {
                // The application may have closed its data source too, and by now the leases have expired.
                if (System.nanoTime() - giveUpAt > 0 || held.stream().noneMatch(Lease::isAttemptRunning)) {
                    LOG.warn("The leases of steps that outlasted the shutdown are left to expire.", e);
                    return;
                }
            }
            Threads.pause(interval);
        }
    }

    private void renewKept() {
        for (Map.Entry<Lease, UUID> entry : Map.copyOf(kept).entrySet()) {
            Lease last = entry.getKey();
            boolean running = last.isAttemptRunning();
            WorkStore.LeaseStatus status =
                    store.renew(Map.of(last.executionId, entry.getValue()), running ? leaseDuration : Duration.ZERO);
            if (!running || !status.lost().isEmpty()) {
                kept.remove(last);
            }
        }
    }

    /** Records for other instances which attempts are still running here without a lease. */
    private void markAttemptsWithoutLease(Predicate<Lease> isGone) {
        Set<UUID> executions = held.stream()
                .filter(running -> running.isAttemptRunning() && isGone.test(running))
                .map(running -> running.executionId)
                .collect(toSet());
        if (hasMarks || !executions.isEmpty()) {
            hasMarks = true;
            store.markRunning(instanceId, executions, leaseDuration);
            hasMarks = !executions.isEmpty();
        }
    }

    private void handBack() {
        Set<UUID> tokens = Set.copyOf(toHandBack.keySet());
        long now = System.nanoTime();
        if (!tokens.isEmpty()) {
            Set<UUID> done = store.release(tokens);
            toHandBack.keySet().removeAll(done);
            toHandBack.values().removeIf(until -> until - now < 0);
            if (!done.isEmpty()) {
                peers.announce(PeerNotifier.Topic.WORK);
            }
        }
    }

    private void beat() {
        Map<Lease, UUID> renewed = new HashMap<>();
        Map<UUID, UUID> tokens = new HashMap<>();
        for (Lease running : held) {
            UUID token = running.token();
            if (running.isOlderThan(interval) && !running.isLost()) {
                // After a takeover two workers here can hold one execution. The newer token is the live one.
                tokens.merge(running.executionId, token, (one, other) -> one.compareTo(other) > 0 ? one : other);
                renewed.put(running, token);
            }
        }
        if (!tokens.isEmpty()) {
            WorkStore.LeaseStatus status = store.renew(tokens, leaseDuration);
            renewed.forEach((running, token) -> {
                if (status.lost().contains(running.executionId) || !token.equals(tokens.get(running.executionId))) {
                    running.lose(token);
                } else if (status.closing().contains(running.executionId)) {
                    running.markClosing();
                }
            });
        }
        markAttemptsWithoutLease(Lease::isTakenOver);
        afterBeat.run();
        if (held.stream().noneMatch(Lease::isAbandoned)) {
            handBack();
        }
    }
}
