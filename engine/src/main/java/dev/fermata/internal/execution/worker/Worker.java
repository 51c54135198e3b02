package dev.fermata.internal.execution.worker;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.approval.directory.ApprovalOpener;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.Settings;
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

/** Carries one leased execution forward, a turn and a commit at a time, until it waits, ends or is taken away. */
@Singleton
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    /** While other work waits, an execution gives way after this many turns in a row. */
    private static final int TURNS_IN_A_ROW = 16;

    private static final Backoff DURING_OUTAGE = new Backoff(ofMillis(50), ofSeconds(1));

    /**
     * What a turn leaves to do under its lease.
     *
     * @param next the following turn, if the lease was kept
     * @param reported completes when the turn's report has been committed
     */
    record Outcome(Optional<WorkStore.Claimed> next, CompletableFuture<Void> reported) {
        static Outcome of(Optional<WorkStore.Claimed> next) {
            return new Outcome(next, CompletableFuture.completedFuture(null));
        }
    }

    private final WorkflowRegistry registry;
    private final Settings settings;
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
            Settings settings,
            WorkerSlots slots,
            StepRunner steps,
            StateGrowth growth,
            GroupCommit groupCommit,
            ApprovalOpener opener,
            Storage storage) {
        this.opener = opener;
        this.storage = storage;
        this.registry = registry;
        this.settings = settings;
        this.slots = slots;
        this.steps = steps;
        this.growth = growth;
        this.groupCommit = groupCommit;
    }

    /**
     * Takes one turn. Nothing follows the last report, so the thread does not wait for that commit.
     *
     * @param turns how many turns in a row this makes under the lease
     */
    Outcome takeTurn(Lease lease, WorkStore.Claimed work, int turns) {
        ExecutionRow execution = work.execution();
        try (LogFields ignored = LogFields.of(execution.origin(), execution.node())) {
            try {
                return takeTurn(work, new Reporter(lease, turns));
            } catch (RuntimeException e) {
                logUnstored(lease, e);
                return Outcome.of(Optional.empty());
            }
        }
    }

    private Outcome takeTurn(WorkStore.Claimed work, Reporter reporter) {
        Definition<?> definition = registry.get(work.execution().workDefinition());
        WorkerIteration<?> iteration = new WorkerIteration<>(
                new GraphTraversal<>(definition, work.execution(), storage, opener), work, steps, growth, reporter);
        WorkerIteration.End end;
        try (ThreadContext ignored = ThreadContext.save()) {
            end = slots.isClosed() ? iteration.handBack() : iteration.take();
        }
        return end.finish(reporter);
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
                                () -> insist(lease, () -> groupCommit.commitAgain(advance)), resends))
                .whenComplete((nothing, failure) -> {
                    if (failure != null) {
                        logUnstored(lease, failure);
                    }
                });
    }

    /** Outlasts an outage or a full heap, since giving up would run a finished step again. */
    private static CommandResult insist(Lease lease, Supplier<CommandResult> commit) {
        for (int failures = 0; !lease.isAbandoned(); failures++) {
            try {
                return commit.get();
            } catch (UnavailableException | OutOfMemoryError e) {
                Threads.pause(DURING_OUTAGE.after(failures));
            }
        }
        return CommandResult.FENCED;
    }

    private static void logUnstored(Lease lease, Throwable failure) {
        if (!lease.isAbandoned()) {
            LOG.error(
                    "The progress of execution {} could not be stored. It goes on when its lease ends.",
                    lease.executionId,
                    failure);
        }
    }

    /** Makes one turn's report, and follows the lease through it. */
    final class Reporter {
        final Lease lease;
        private final UUID nextToken = Ids.next();
        private final int turns;
        /**
         * Once set it stays, because a report whose reply was lost may have kept the lease, whatever the next one says.
         */
        private boolean mayKeepLease;

        private Reporter(Lease lease, int turns) {
            this.lease = lease;
            this.turns = turns;
        }

        Command.Advance report(GraphTraversal<?> traversal, NodeOutcome next) {
            // A state that has outgrown the memory of its lease has to be claimed again.
            boolean keep = !slots.isClosed()
                    && traversal.stateLength() <= lease.bytes + Limits.SMALL_BYTES
                    && (turns < TURNS_IN_A_ROW || !slots.hasBacklog());
            mayKeepLease |= keep && next instanceof NodeOutcome.Run;
            return traversal.toAdvance(
                    lease.token(),
                    nextToken,
                    next instanceof NodeOutcome.Run run && keep
                            ? new NodeOutcome.Run(run.armsUndo(), settings.lease())
                            : next);
        }

        Outcome commit(GraphTraversal<?> traversal, NodeOutcome next) {
            Command.Advance advance = report(traversal, next);
            return mayKeepLease
                    ? outcomeOf(insist(lease, () -> groupCommit.commit(advance)))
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
