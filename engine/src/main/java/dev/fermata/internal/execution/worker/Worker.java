package dev.fermata.internal.execution.worker;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.approval.directory.ApprovalOpener;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.NodeOutcome;
import dev.fermata.internal.execution.transition.WorkRow;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.execution.write.GroupCommit;
import dev.fermata.internal.instance.monitor.LogFields;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Advances one leased execution, one iteration and one commit at a time, until it waits, ends or loses its lease. */
@Singleton
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    /** While other work waits, an execution gives up its worker after this many iterations in a row. */
    private static final int MAX_ITERATIONS_IN_A_ROW = 16;

    private static final Backoff DURING_OUTAGE = new Backoff(ofMillis(50), ofSeconds(1));

    /**
     * What remains to be done under the lease after an iteration.
     *
     * @param next the work for the next iteration, if the lease was kept
     * @param reported completes when the iteration's report has been committed
     */
    record Outcome(Optional<WorkStore.Claimed> next, CompletableFuture<Void> reported) {
        static Outcome of(Optional<WorkStore.Claimed> next) {
            return new Outcome(next, CompletableFuture.completedFuture(null));
        }
    }

    private final WorkflowRegistry registry;
    private final EngineSettings engineSettings;
    private final WorkerSlots slots;
    private final StepRunner steps;
    private final StateGrowth growth;
    private final GroupCommit groupCommit;
    private final Storage storage;
    private final ApprovalOpener opener;

    /** For last reports that missed their batch. One that waits for a lock must not hold up the others. */
    private final ExecutorService resends = Executors.newCachedThreadPool(Threads.named("report"));

    @Inject
    Worker(
            WorkflowRegistry registry,
            EngineSettings engineSettings,
            WorkerSlots slots,
            StepRunner steps,
            StateGrowth growth,
            GroupCommit groupCommit,
            ApprovalOpener opener,
            Storage storage) {
        this.opener = opener;
        this.storage = storage;
        this.registry = registry;
        this.engineSettings = engineSettings;
        this.slots = slots;
        this.steps = steps;
        this.growth = growth;
        this.groupCommit = groupCommit;
    }

    /**
     * Runs one iteration. If its report gives up the lease, the thread does not wait for the commit, because waking a
     * thread costs about as much as a statement. The lease stays held until the commit.
     *
     * @param iterations how many iterations in a row this makes under the lease
     */
    Outcome runIteration(Lease lease, WorkStore.Claimed work, int iterations) {
        ExecutionRow execution = work.execution();
        try (LogFields ignored = LogFields.of(execution.origin(), execution.node())) {
            try {
                return runIteration(work, new Reporter(lease, iterations));
            } catch (RuntimeException e) {
                logCommitFailure(lease, e);
                return Outcome.of(Optional.empty());
            }
        }
    }

    private Outcome runIteration(WorkStore.Claimed work, Reporter reporter) {
        Definition<?> definition = registry.get(work.execution().workDefinition());
        WorkerIteration<?> iteration = new WorkerIteration<>(
                new GraphTraversal<>(definition, work.execution(), storage, opener), work, steps, growth, reporter);
        WorkerIteration.End end;
        try (ThreadContext ignored = ThreadContext.save()) {
            end = slots.isClosed() ? iteration.handBack() : iteration.run();
        }
        return end.finish();
    }

    void stop() {
        steps.stop();
        resends.shutdownNow();
    }

    private CompletableFuture<Void> sendLastReport(Lease lease, Command.Advance advance) {
        if (lease.isAbandoned()) {
            return CompletableFuture.completedFuture(null);
        }
        return groupCommit
                .offer(advance)
                .thenCompose(committed -> committed
                        ? CompletableFuture.<Void>completedFuture(null)
                        : CompletableFuture.runAsync(
                                () -> commitWithRetries(lease, () -> groupCommit.commitAgain(advance)), resends))
                .whenComplete((nothing, failure) -> {
                    if (failure != null) {
                        logCommitFailure(lease, failure);
                    }
                });
    }

    /** Retries through an outage or a full heap, since giving up would run a finished step again. */
    private static CommandResult commitWithRetries(Lease lease, Supplier<CommandResult> commit) {
        for (int failures = 0; !lease.isAbandoned(); failures++) {
            try {
                return commit.get();
            } catch (UnavailableException | OutOfMemoryError e) {
                Threads.pause(DURING_OUTAGE.after(failures));
            }
        }
        return CommandResult.FENCED;
    }

    private static void logCommitFailure(Lease lease, Throwable failure) {
        if (!lease.isAbandoned()) {
            LOG.error(
                    "The progress of execution {} could not be stored. It goes on when its lease ends.",
                    lease.executionId,
                    failure);
        }
    }

    /** Builds and commits one iteration's report, and rotates the lease's token. */
    final class Reporter {
        final Lease lease;
        private final UUID nextToken = Ids.next();
        private final int iterations;
        /** Never reset, because a report whose reply was lost may have kept the lease, whatever the next one says. */
        private boolean mayKeepLease;

        private Reporter(Lease lease, int iterations) {
            this.lease = lease;
            this.iterations = iterations;
        }

        Command.Advance report(GraphTraversal<?> traversal, NodeOutcome next) {
            // A state that has outgrown the memory reserved for its lease has to be claimed again.
            boolean keep = !slots.isClosed()
                    && traversal.stateLength() <= lease.bytes + Limits.SMALL_BYTES
                    && (iterations < MAX_ITERATIONS_IN_A_ROW || !slots.hasBacklog());
            mayKeepLease |= keep && next instanceof NodeOutcome.Run;
            return traversal.toAdvance(
                    lease.token(),
                    nextToken,
                    next instanceof NodeOutcome.Run run && keep
                            ? new NodeOutcome.Run(run.registersUndo(), engineSettings.lease())
                            : next);
        }

        Outcome commit(GraphTraversal<?> traversal, NodeOutcome next) {
            Command.Advance advance = report(traversal, next);
            return mayKeepLease
                    ? outcomeOf(commitWithRetries(lease, () -> groupCommit.commit(advance)))
                    : new Outcome(Optional.empty(), sendLastReport(lease, advance));
        }

        Outcome outcomeOf(CommandResult result) {
            WorkRow work = result.snapshot() == null ? null : result.after().work();
            if (work == null || !nextToken.equals(work.token())) {
                return Outcome.of(Optional.empty());
            }
            lease.rotate(nextToken);
            return Outcome.of(Optional.of(new WorkStore.Claimed(result.after().execution(), work.attempts())));
        }
    }
}
