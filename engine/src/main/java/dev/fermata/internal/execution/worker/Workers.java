package dev.fermata.internal.execution.worker;

import dev.fermata.error.FermataException;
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
import dev.fermata.internal.execution.write.HandOff;
import dev.fermata.internal.instance.cluster.PeerNotifier;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.workflow.definition.DefinitionId;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds work for this instance's workers, by claim or by hand-off, and drains them at shutdown. */
@Singleton
public final class Workers implements Service, HandOff, CommitObserver {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

    /** An interrupted step gets this long to stop and be handed back. One that needs longer keeps its lease. */
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(1);

    private final WorkStore store;
    private final EngineSettings engineSettings;
    private final WorkerSlots slots;
    private final Leases leases;
    private final PeerNotifier peers;
    private final Provider<Worker> worker;
    private final PollingLoop claims;
    private final ExecutorService threads;
    private long noTakeoverUntil = System.nanoTime();
    private boolean outage;

    /** A worker reports through the write path, which hands off to this class; the provider breaks that cycle. */
    @Inject
    Workers(
            Storage storage,
            EngineSettings engineSettings,
            WorkerSlots slots,
            Leases leases,
            PeerNotifier peers,
            JobHealth jobHealth,
            Provider<Worker> worker) {
        this.store = storage.work();
        this.engineSettings = engineSettings;
        this.slots = slots;
        this.leases = leases;
        this.peers = peers;
        this.worker = worker;
        // One thread for each slot. Every iteration gets a new thread, because nothing else clears user code's
        // thread-locals. The previous thread starts it as it ends, so the committing threads never wait for that.
        this.threads = Threads.freshThreads("worker", Math.max(1, engineSettings.workers()));
        this.claims = new PollingLoop("claims", engineSettings.pollInterval(), jobHealth, this::claim);
    }

    @Override
    public void start() {
        peers.on(PeerNotifier.Topic.WORK, claims::wake);
        claims.start();
    }

    @Override
    public void stop() {
        slots.close();
        claims.stop();
        if (!slots.awaitAllFree(engineSettings.shutdownGrace())) {
            LOG.warn(
                    "Steps are still running after {}. Interrupting them and handing them back.",
                    engineSettings.shutdownGrace());
            leases.abandonAll();
            threads.shutdownNow();
        }
        Threads.awaitEnd(threads, TIME_TO_STOP);
        worker.get().stop();
        try {
            leases.handBackAtShutdown();
        } catch (FermataException e) {
            LOG.warn("Steps could not be handed back. Other instances will take them when their leases end.", e);
        }
    }

    @Override
    public void committed(Committed commit) {
        for (Change change : commit.changes()) {
            WorkRow work = change.after().work();
            if (work != null && work.token() == null && change.changesWork()) {
                claims.wakeIn(Duration.between(commit.now(), work.dueAt()));
                if (work.isClaimableAt(commit.now())) {
                    peers.announce(PeerNotifier.Topic.WORK);
                }
            }
        }
    }

    @Override
    public void mayCommitSoon() {
        claims.expectSoon();
    }

    @Override
    public Reservation reserve() {
        return new HandOffs();
    }

    /** Returns whether every worker became free in time, even one that has lost its lease. */
    public boolean awaitIdle(Duration timeout) {
        return slots.awaitAllFree(timeout);
    }

    private void claim() {
        WorkStore.Quota quota = slots.reserveForClaim();
        UUID token = Ids.next();
        List<WorkStore.Claimed> claimed = List.of();
        try {
            if (quota.total() > 0) {
                WorkStore.Claim claim = store.claim(quota, token, engineSettings.lease(), mayTakeOver());
                claimed = claim.work();
                claim.nextDueIn().ifPresent(claims::wakeIn);
                outage = false;
            }
        } catch (RuntimeException | Error e) {
            outage = true;
            if (claimed.isEmpty()) {
                leases.handBackLater(token);
            }
            throw e;
        } finally {
            // Only a dispatch frees a slot that was settled, so nothing that can throw may come between the two.
            boolean more = slots.settle(
                    quota, claimed.stream().map(Workers::definitionOf).toList());
            claimed.forEach(work -> dispatch(work, token));
            if (more) {
                claims.wake();
            }
        }
    }

    /** After an outage every lease looks abandoned. Taking them at once would repeat steps that are still running. */
    private boolean mayTakeOver() {
        if (outage) {
            noTakeoverUntil = System.nanoTime() + leases.recoveryTime().toNanos();
            return false;
        }
        return System.nanoTime() - noTakeoverUntil >= 0;
    }

    private void dispatch(WorkStore.Claimed work, UUID token) {
        Lease lease = leases.hold(work.execution().id(), token, work.bytes());
        if (lease.bytes > 0) {
            slots.takeBytes(lease.bytes);
        }
        dispatch(lease, work, 1);
    }

    private void dispatch(Lease lease, WorkStore.Claimed work, int iterations) {
        try {
            threads.execute(() -> run(lease, work, iterations));
        } catch (RejectedExecutionException shuttingDown) {
            drop(lease);
            leases.handBackLater(lease.token());
            release(work);
        } catch (OutOfMemoryError noThread) {
            drop(lease);
            release(work);
            LOG.error("No thread for execution {}. It goes on when its lease ends.", lease.executionId, noThread);
        }
    }

    private void run(Lease lease, WorkStore.Claimed work, int iterations) {
        Worker.Outcome outcome = Worker.Outcome.of(Optional.empty());
        try {
            outcome = worker.get().runIteration(lease, work, iterations);
        } finally {
            if (outcome.next().isPresent()) {
                dispatch(lease, outcome.next().get(), iterations + 1);
            } else {
                finish(lease, work, outcome.reported());
            }
        }
    }

    private void finish(Lease lease, WorkStore.Claimed work, CompletableFuture<?> reported) {
        boolean releasedEarly = !reported.isDone() && slots.beginReport();
        if (releasedEarly) {
            release(work);
        }
        Threads.whenDone(reported, () -> {
            drop(lease);
            if (releasedEarly) {
                slots.endReport();
            } else {
                release(work);
            }
        });
    }

    private void drop(Lease lease) {
        leases.drop(lease);
        if (lease.bytes > 0) {
            slots.releaseBytes(lease.bytes);
            claims.wake();
        }
    }

    private void release(WorkStore.Claimed work) {
        if (slots.release(definitionOf(work))) {
            claims.wake();
        }
    }

    private static DefinitionId definitionOf(WorkStore.Claimed work) {
        return work.execution().workDefinition();
    }

    private final class HandOffs implements Reservation {
        private final UUID token = Ids.next();
        private final List<WorkStore.Claimed> taken = new ArrayList<>();

        @Override
        public Change offer(Change change, Instant now) {
            WorkRow work = change.after().work();
            ExecutionRow execution = change.after().execution();
            // A large state waits for a claim, which knows whether there is memory for it.
            if (work == null
                    || !work.isClaimableAt(now)
                    || new WorkStore.Claimed(execution, work.attempts()).bytes() > 0
                    || !slots.takeForHandOff(execution.workDefinition())) {
                return change;
            }
            WorkRow leased = work.leased(token, now.plus(engineSettings.lease()));
            taken.add(new WorkStore.Claimed(execution, leased.attempts()));
            return change.withWork(leased);
        }

        @Override
        public void begin() {
            taken.forEach(work -> dispatch(work, token));
        }

        @Override
        public void cancel() {
            if (!taken.isEmpty()) {
                leases.handBackLater(token);
                taken.forEach(Workers.this::release);
            }
        }
    }
}
