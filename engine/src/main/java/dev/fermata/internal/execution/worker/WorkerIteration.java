package dev.fermata.internal.execution.worker;

import com.google.common.collect.ImmutableSet;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.approval.ballot.UnmetRuleException;
import dev.fermata.internal.background.OutOfMemory;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.FailureCodes;
import dev.fermata.internal.execution.transition.NodeOutcome;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.StepNode;
import dev.fermata.workflow.RetryPolicy;
import java.time.Duration;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a worker does between two commits: traverse to a step, run it, and traverse on to the next step or wait. Both
 * traversals share the step's commit, so conditions and endings cost none of their own. A start, a step, an approval, a
 * step and the end take four commits.
 */
final class WorkerIteration<S> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerIteration.class);
    private static final Duration PAUSE_AFTER_LOST_CONNECTION = Duration.ofMillis(250);

    /** The rest of an iteration, which the worker runs once it has restored the thread's context. */
    interface End {
        Worker.Outcome finish();
    }

    private final ExecutionRow execution;
    private final int attempt;
    private final GraphTraversal<S> traversal;
    private final StepRunner steps;
    private final StateGrowth growth;
    private final Worker.Reporter reporter;

    WorkerIteration(
            GraphTraversal<S> traversal,
            WorkStore.Claimed work,
            StepRunner steps,
            StateGrowth growth,
            Worker.Reporter reporter) {
        this.growth = growth;
        this.execution = work.execution();
        this.attempt = work.attempt();
        this.traversal = traversal;
        this.steps = steps;
        this.reporter = reporter;
    }

    End handBack() {
        return report(traversal, new NodeOutcome.Requeue(Duration.ZERO));
    }

    End run() {
        if (execution.cleanup().isStopping()) {
            awaitEarlierAttempts();
            return handBack();
        }
        // Attempts are counted at the claim, so this also stops a function of the state that keeps killing the JVM.
        if (attempt > RetryPolicy.standard().maxAttempts() && !traversal.beginsAtStep()) {
            return stallAsLost();
        }
        NodeOutcome next;
        StepNode<S> step;
        try (ThreadContext ignored = ThreadContext.save()) {
            next = traversal.resume();
            step = next instanceof NodeOutcome.Run run && !mustCommitBefore(run) ? traversal.step() : null;
        } catch (UnavailableException outage) {
            return handBackAfterOutage();
        } catch (Throwable thrown) {
            return traversalFailed(thrown);
        }
        return step == null ? report(traversal, next) : attemptWithReservedMemory(step);
    }

    private End attemptWithReservedMemory(StepNode<S> step) {
        int reserved;
        try {
            reserved = growth.reserve(keyOf(step));
        } catch (InterruptedException shuttingDown) {
            return handBack();
        }
        try {
            return attempt(step);
        } finally {
            growth.release(reserved);
        }
    }

    private StateGrowth.Step keyOf(StepNode<S> step) {
        return new StateGrowth.Step(execution.workDefinition(), step.name());
    }

    private NodeOutcome completeStep(GraphTraversal<S> onward, StepNode<S> step, S result) {
        NodeOutcome next = onward.completeStep(step, result, attempt);
        growth.observe(keyOf(step), onward.stateLength() - traversal.stateLength());
        return next;
    }

    /** Whether the traversal to a step needs a commit of its own, instead of sharing the step's. */
    private boolean mustCommitBefore(NodeOutcome.Run run) {
        // Attempts that a condition used up must not count against the step.
        boolean attemptsUsedUp = execution.error() != null && traversal.hasMoved();
        boolean undoUnregistered = run.registersUndo()
                && !execution
                        .cleanup()
                        .undo()
                        .contains(new PendingCleanup.Undo(execution.id(), traversal.node(), execution.passes()));
        // A message must not wait for the step after it, which may be waiting for the answer.
        return attemptsUsedUp
                || undoUnregistered
                || traversal.hasMessages()
                || execution.status() == ExecutionStatus.WAITING;
    }

    private End attempt(StepNode<S> step) {
        if (attempt > step.retry().maxAttempts()) {
            return stallAsLost();
        }
        if (traversal.isUndoing()) {
            awaitEarlierAttempts();
        } else if (reporter.lease.isClosing()) {
            return handBack();
        }
        AttemptContext context;
        try {
            context = new AttemptContext(execution, step.name(), attempt, reporter.lease, traversal.keyOwner(step));
        } catch (UnavailableException outage) {
            return handBackAfterOutage();
        }
        GraphTraversal<S> onward = traversal.copy();
        try {
            if (step.code().transactional()) {
                CommandResult result = steps.runAndCommit(
                        step,
                        traversal.state(),
                        context,
                        state -> reporter.report(onward, completeStep(onward, step, state)));
                // It was cancelled meanwhile, and its writes have been rolled back.
                return result.reply() == Reply.TOO_LATE ? handBack() : settled(result);
            }
            return report(onward, completeStep(onward, step, steps.run(step, traversal.state(), context)));
        } catch (StepRunner.NoConnectionException e) {
            return handBack();
        } catch (StepRunner.ConnectionLostException e) {
            LOG.warn("{} lost its connection, and will run again without using up an attempt.", context);
            return handBackAfterOutage();
        } catch (Throwable thrown) {
            return stepFailed(step, context, thrown);
        }
    }

    /** An instance that was frozen or cut off may still be running an attempt that another has since taken over. */
    private void awaitEarlierAttempts() {
        UUID ranTheStep = traversal.childToUndo().orElse(execution.id());
        steps.awaitEarlierAttempts(reporter.lease, ImmutableSet.of(execution.id(), ranTheStep));
    }

    /** Ends with a report that is still to be committed. */
    private End report(GraphTraversal<S> reached, NodeOutcome next) {
        return () -> reporter.commit(reached, next);
    }

    /** Ends with nothing to report: a transactional step has committed, or the lease is lost. */
    private End settled(CommandResult result) {
        return () -> reporter.outcomeOf(result);
    }

    private End handBackAfterOutage() {
        return report(traversal, new NodeOutcome.Requeue(PAUSE_AFTER_LOST_CONNECTION));
    }

    private End stallAsLost() {
        String message = "The last attempt never reported back: its instance died or lost its lease.";
        return report(traversal, new NodeOutcome.Stall(Failure.of(FailureCodes.STEP_LOST, message)));
    }

    private End stepFailed(StepNode<S> step, AttemptContext context, Throwable thrown) {
        if (reporter.lease.isLost()) {
            return settled(CommandResult.FENCED);
        }
        if (thrown instanceof InvalidStateException) {
            return stall(thrown);
        }
        if (OutOfMemory.caused(thrown)) {
            // The step may have taken effect, so this uses up an attempt, but never takes the failure path.
            return attempt < step.retry().maxAttempts()
                    ? retryLater(step.retry(), Failure.of(FailureCodes.OUT_OF_MEMORY, Text.describe(thrown)))
                    : stall(thrown);
        }
        String code =
                thrown instanceof StepRunner.TimedOutException ? FailureCodes.STEP_TIMEOUT : FailureCodes.STEP_FAILED;
        Failure failure = Failure.of(code, Text.describe(thrown));
        boolean retryable = step.retry().isRetryable(thrown);
        if (retryable && attempt < step.retry().maxAttempts()) {
            return retryLater(step.retry(), failure);
        }

        LOG.warn("{} has failed, and is not retried.", context, thrown);
        if (attempt > 1) {
            awaitEarlierAttempts();
        }
        traversal.addFailureEvent(failure, attempt, null);
        StepNode.FailurePath<S> path = step.failurePath();
        if (path == null) {
            boolean stalls = retryable || traversal.isUndoing();
            return report(
                    traversal, stalls ? new NodeOutcome.Stall(failure) : new NodeOutcome.Leave(new Exit.Fail(failure)));
        }
        try {
            return report(traversal, traversal.takeFailurePath(path, failure));
        } catch (Throwable whileRecording) {
            return stall(whileRecording);
        }
    }

    /** A function of the state threw. It may have called something that is down, so it is retried like a step. */
    private End traversalFailed(Throwable thrown) {
        RetryPolicy policy = RetryPolicy.standard();
        if (isInvalidState(thrown) || !policy.isRetryable(thrown) || attempt >= policy.maxAttempts()) {
            return stall(thrown);
        }
        return retryLater(policy, Failure.of(codeOf(thrown), Text.describe(thrown)));
    }

    private End retryLater(RetryPolicy policy, Failure failure) {
        Duration delay = policy.delayAfter(attempt);
        LOG.info(
                "Attempt {} at node {} of execution {} failed; the next is in {}.",
                attempt,
                traversal.node(),
                execution.id(),
                delay);
        traversal.addFailureEvent(failure, attempt, delay);
        return report(traversal, new NodeOutcome.RetryLater(failure, delay));
    }

    private End stall(Throwable thrown) {
        LOG.warn(
                "Execution {} stalls at node {} until it is retried or cancelled.",
                execution.id(),
                traversal.node(),
                thrown);
        return report(traversal, new NodeOutcome.Stall(Failure.of(codeOf(thrown), Text.describe(thrown))));
    }

    private static String codeOf(Throwable thrown) {
        if (OutOfMemory.caused(thrown)) {
            return FailureCodes.OUT_OF_MEMORY;
        } else if (thrown instanceof UnmetRuleException rule) {
            return rule.code();
        }
        return isInvalidState(thrown) ? FailureCodes.INVALID_STATE : FailureCodes.STEP_FAILED;
    }

    private static boolean isInvalidState(Throwable thrown) {
        return thrown instanceof InvalidStateException || thrown instanceof InvalidInputException;
    }
}
