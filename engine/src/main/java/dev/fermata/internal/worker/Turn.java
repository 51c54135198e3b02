package dev.fermata.internal.worker;

import com.google.common.collect.ImmutableSet;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.background.OutOfMemory;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.ballot.UnmetRuleException;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.StepNode;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.Agenda;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.FailureCodes;
import dev.fermata.internal.transition.Next;
import dev.fermata.internal.transition.Reply;
import dev.fermata.internal.write.Result;
import dev.fermata.workflow.RetryPolicy;
import java.time.Duration;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a worker does between two commits: walk to a step, run it, and walk on to the next step or wait. Folding the
 * walks into the step's commit is what makes conditions, approvals and endings free.
 */
final class Turn<S> {
    private static final Logger LOG = LoggerFactory.getLogger(Turn.class);
    private static final Duration PAUSE_AFTER_LOST_CONNECTION = Duration.ofMillis(250);

    /** How a turn ends. */
    sealed interface End {}

    /** With a report that is still to be committed. */
    record Reached(Walk<?> walk, Next next) implements End {}

    /** With nothing to report: a transactional step has committed, or the lease is lost. */
    record Settled(Result result) implements End {}

    private final ExecutionRow execution;
    private final int attempt;
    private final Walk<S> walk;
    private final StepRunner steps;
    private final StateGrowth growth;
    private final Worker.Reporter reporter;

    Turn(Walk<S> walk, WorkStore.Claimed work, StepRunner steps, StateGrowth growth, Worker.Reporter reporter) {
        this.growth = growth;
        this.execution = work.execution();
        this.attempt = work.attempt();
        this.walk = walk;
        this.steps = steps;
        this.reporter = reporter;
    }

    End handBack() {
        return new Reached(walk, new Next.HandBack(Duration.ZERO));
    }

    End take() {
        if (execution.agenda().isStopping()) {
            awaitEarlierAttempts();
            return handBack();
        }
        // The functions of the state can kill a node as well as a step can.
        if (attempt > RetryPolicy.standard().maxAttempts() && !walk.beginsAtStep()) {
            return lost();
        }
        Next next;
        StepNode<S> step;
        try (ThreadContext ignored = ThreadContext.save()) {
            next = walk.resume();
            step = next instanceof Next.Run run && !mustCommitBefore(run) ? walk.step() : null;
        } catch (UnavailableException outage) {
            return handBackAfterOutage();
        } catch (Throwable thrown) {
            return walkFailed(thrown);
        }
        return step == null ? new Reached(walk, next) : attemptWithRoom(step);
    }

    private End attemptWithRoom(StepNode<S> step) {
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

    private Next pass(Walk<S> onward, StepNode<S> step, S result) {
        Next next = onward.pass(step, result, attempt);
        growth.observe(keyOf(step), onward.stateLength() - walk.stateLength());
        return next;
    }

    /** Whether the way to a step needs a commit of its own, instead of sharing the step's. */
    private boolean mustCommitBefore(Next.Run run) {
        // Attempts that a condition used up are not the step's.
        boolean usedByOthers = execution.error() != null && walk.hasMoved();
        boolean unarmed = run.armsUndo()
                && !execution
                        .agenda()
                        .undo()
                        .contains(new Agenda.Armed(execution.id(), walk.node(), execution.passes()));
        // A message must not wait for the step after it, which may be waiting for the answer.
        return usedByOthers || unarmed || walk.hasLetters() || execution.status() == ExecutionStatus.WAITING;
    }

    private End attempt(StepNode<S> step) {
        if (attempt > step.retry().maxAttempts()) {
            return lost();
        }
        if (walk.isUndoing()) {
            awaitEarlierAttempts();
        } else if (reporter.lease.isClosing()) {
            return handBack();
        }
        Attempt context;
        try {
            context = new Attempt(execution, step.name(), attempt, reporter.lease, walk.keyOwner(step));
        } catch (UnavailableException outage) {
            return handBackAfterOutage();
        }
        Walk<S> onward = walk.copy();
        Next next;
        try {
            if (step.code().transactional()) {
                Result result = steps.runAndCommit(
                        step, walk.state(), context, state -> reporter.report(onward, pass(onward, step, state)));
                // It was cancelled meanwhile, and its writes have been rolled back.
                return result.reply() == Reply.TOO_LATE ? handBack() : new Settled(result);
            }
            next = pass(onward, step, steps.run(step, walk.state(), context));
        } catch (StepRunner.NoConnectionException e) {
            return handBack();
        } catch (StepRunner.ConnectionLostException e) {
            LOG.warn("{} lost its connection, and will run again without using up an attempt.", context);
            return handBackAfterOutage();
        } catch (Throwable thrown) {
            return stepFailed(step, context, thrown);
        }
        return new Reached(onward, next);
    }

    /** A node that was frozen or cut off may still be running an attempt that another has since taken over. */
    private void awaitEarlierAttempts() {
        UUID ranTheStep =
                execution.agenda().currentUndo().map(Agenda.Armed::executionId).orElse(execution.id());
        steps.awaitEarlierAttempts(reporter.lease, ImmutableSet.of(execution.id(), ranTheStep));
    }

    private End handBackAfterOutage() {
        return new Reached(walk, new Next.HandBack(PAUSE_AFTER_LOST_CONNECTION));
    }

    private End lost() {
        String message = "The last attempt never reported back: its node died or lost its lease.";
        return new Reached(walk, new Next.Stall(Failure.of(FailureCodes.STEP_LOST, message)));
    }

    private End stepFailed(StepNode<S> step, Attempt context, Throwable thrown) {
        if (reporter.lease.isLost()) {
            return new Settled(Result.FENCED);
        }
        if (thrown instanceof InvalidStateException) {
            return stall(thrown);
        }
        if (OutOfMemory.caused(thrown)) {
            // The step may have had its effect, so it is repeated only as often as it may be, and never counts as
            // failed.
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

        LOG.warn("{} has failed for good.", context, thrown);
        if (attempt > 1) {
            awaitEarlierAttempts();
        }
        walk.noteFailure(failure, attempt, null);
        StepNode.FailurePath<S> path = step.failurePath();
        if (path == null) {
            boolean stalls = retryable || walk.isUndoing();
            return new Reached(walk, stalls ? new Next.Stall(failure) : new Next.Leave(new Exit.Fail(failure)));
        }
        Next next;
        try {
            next = walk.takeFailurePath(path, failure);
        } catch (Throwable whileRecording) {
            return stall(whileRecording);
        }
        return new Reached(walk, next);
    }

    /** A function of the state threw. It may have called something that is down, so it is retried like a step. */
    private End walkFailed(Throwable thrown) {
        RetryPolicy policy = RetryPolicy.standard();
        if (isFaultOfState(thrown) || !policy.isRetryable(thrown) || attempt >= policy.maxAttempts()) {
            return stall(thrown);
        }
        return retryLater(policy, Failure.of(codeOf(thrown), Text.describe(thrown)));
    }

    private End retryLater(RetryPolicy policy, Failure failure) {
        Duration delay = policy.delayAfter(attempt);
        LOG.info(
                "Attempt {} at node {} of execution {} failed; the next is in {}.",
                attempt,
                walk.node(),
                execution.id(),
                delay);
        walk.noteFailure(failure, attempt, delay);
        return new Reached(walk, new Next.RetryLater(failure, delay));
    }

    private End stall(Throwable thrown) {
        LOG.warn(
                "Execution {} stalls at node {} until it is retried or cancelled.",
                execution.id(),
                walk.node(),
                thrown);
        return new Reached(walk, new Next.Stall(Failure.of(codeOf(thrown), Text.describe(thrown))));
    }

    private static String codeOf(Throwable thrown) {
        if (OutOfMemory.caused(thrown)) {
            return FailureCodes.OUT_OF_MEMORY;
        } else if (thrown instanceof UnmetRuleException rule) {
            return rule.code();
        }
        return isFaultOfState(thrown) ? FailureCodes.INVALID_STATE : FailureCodes.STEP_FAILED;
    }

    private static boolean isFaultOfState(Throwable thrown) {
        return thrown instanceof InvalidStateException || thrown instanceof InvalidInputException;
    }
}
