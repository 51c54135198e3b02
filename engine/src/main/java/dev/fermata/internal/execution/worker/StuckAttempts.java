package dev.fermata.internal.execution.worker;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.Failure;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.FailureCodes;
import dev.fermata.internal.execution.write.GroupCommit;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes a worker wait for attempts that should have stopped but still run, since Java cannot kill them. The worker
 * keeps its lease and its slot, so no instance starts another attempt. A long wait stalls the execution and shows in
 * health.
 */
@Singleton
public final class StuckAttempts {
    private static final Logger LOG = LoggerFactory.getLogger(StuckAttempts.class);
    private static final Duration MAX_GRACE_PERIOD = Duration.ofSeconds(10);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final int NAMED_IN_HEALTH = 10;

    private static final Failure TIMED_OUT = Failure.of(
            FailureCodes.STEP_STUCK,
            "An attempt has timed out, and ignores its interrupt. The execution goes on when the attempt returns, or"
                    + " when the process that runs it has ended.");
    private static final Failure CANCELLED = Failure.of(
            FailureCodes.STEP_STUCK,
            "The execution is being cancelled, and its step is still running. It goes on when the step returns, or"
                    + " when the process that runs it has ended.");
    private static final Failure WITHOUT_LEASE = Failure.of(
            FailureCodes.STEP_STUCK,
            "An earlier attempt has lost its lease, and is still running. The execution goes on when the attempt"
                    + " returns, or when the process that runs it has ended.");

    private final Leases leases;
    private final GroupCommit groupCommit;
    private final Duration gracePeriod;
    private final int workers;
    private final Set<Lease> stuck = ConcurrentHashMap.newKeySet();

    /** The leases of running steps, and whether each one's execution has been stalled. */
    private final Map<Lease, Boolean> watched = new ConcurrentHashMap<>();

    @Inject
    StuckAttempts(Leases leases, GroupCommit groupCommit, EngineSettings engineSettings) {
        this.leases = leases;
        this.groupCommit = groupCommit;
        this.gracePeriod = Comparators.min(engineSettings.lease(), MAX_GRACE_PERIOD);
        this.workers = engineSettings.workers();
        leases.afterEachBeat(this::stallCancelled);
    }

    /** Names the executions for which a worker of this instance has been waiting too long. */
    public Optional<String> warning() {
        List<UUID> ids = allStuck().map(lease -> lease.executionId).sorted().toList();
        return ids.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Attempts that do not stop hold " + ids.size() + " of " + workers + " workers. Executions: "
                                + ids.stream()
                                        .limit(NAMED_IN_HEALTH)
                                        .map(String::valueOf)
                                        .collect(joining(", "))
                                + (ids.size() > NAMED_IN_HEALTH ? " and more." : "."));
    }

    /** Present if the instance has no worker left for anything else. */
    public Optional<String> problem() {
        return workers > 0 && allStuck().count() >= workers
                ? Optional.of("Attempts that do not stop hold every worker. Restart this instance's process.")
                : Optional.empty();
    }

    /** A step may run on its worker's thread, so the heartbeat has to notice if it outlasts a cancellation. */
    void watch(AttemptContext attempt) {
        if (!attempt.isUndo()) {
            watched.put(attempt.lease(), false);
        }
    }

    void unwatch(AttemptContext attempt) {
        watched.remove(attempt.lease());
    }

    /** Waits until an attempt that was interrupted has returned. */
    void awaitReturn(AttemptContext attempt) {
        attempt.thread()
                .ifPresent(thread -> await(attempt.lease(), TIMED_OUT, () -> {
                    Uninterruptibles.joinUninterruptibly(thread, POLL_INTERVAL);
                    return !thread.isAlive();
                }));
    }

    /** Waits for any attempt of these executions that is still running on a live instance after losing its lease. */
    void awaitEarlier(Lease lease, Set<UUID> executions) {
        await(lease, WITHOUT_LEASE, () -> {
            boolean over = lease.isLost() || !mayRunElsewhere(lease, executions);
            if (!over) {
                Threads.pause(POLL_INTERVAL);
            }
            return over;
        });
    }

    private Stream<Lease> allStuck() {
        return Stream.concat(
                        stuck.stream(), watched.keySet().stream().filter(lease -> lease.hasBeenClosingFor(gracePeriod)))
                .distinct();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A stall that misses its batch is offered again after the next beat.
    private void stallCancelled() {
        for (Lease lease : List.copyOf(watched.keySet())) {
            if (lease.hasBeenClosingFor(gracePeriod) && watched.replace(lease, false, true)) {
                LOG.warn("Execution {} is stuck. {}", lease.executionId, CANCELLED.message());
                groupCommit
                        .offer(new Command.Stuck(lease.executionId, lease.token(), CANCELLED))
                        .thenAccept(committed -> watched.replace(lease, committed));
            }
        }
    }

    private boolean mayRunElsewhere(Lease lease, Set<UUID> executions) {
        try {
            return leases.hasOtherAttempt(lease, executions);
        } catch (UnavailableException outage) {
            return true;
        }
    }

    private void await(Lease lease, Failure failure, BooleanSupplier isOver) {
        long stallAt = System.nanoTime() + gracePeriod.toNanos();
        boolean stalled = false;
        try {
            while (!isOver.getAsBoolean()) {
                if (!stalled && System.nanoTime() - stallAt >= 0) {
                    if (stuck.add(lease)) {
                        LOG.warn("Execution {} is stuck. {}", lease.executionId, failure.message());
                    }
                    stalled = lease.isLost() || tryToStall(lease, failure);
                }
            }
        } finally {
            stuck.remove(lease);
        }
    }

    private boolean tryToStall(Lease lease, Failure failure) {
        try {
            groupCommit.commit(new Command.Stuck(lease.executionId, lease.token(), failure));
            return true;
        } catch (RuntimeException e) {
            // Leaving the wait would release the lease.
            LOG.debug("Execution {} could not be marked as stalled, which is tried again.", lease.executionId, e);
            return false;
        }
    }
}
