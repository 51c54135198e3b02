package dev.fermata.internal.worker;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Failure;
import dev.fermata.internal.definition.Definition;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.StepNode;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.FailureCodes;
import dev.fermata.internal.transition.Next;
import dev.fermata.internal.transition.Reply;
import dev.fermata.internal.write.Result;
import dev.fermata.workflow.RetryPolicy;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a worker does between two commits: walk to a step, run it, and walk on to the next step or wait. Folding the
 * walks into the step's commit is what makes conditions, approvals and endings free.
 */
final class Turn<S> {
    private static final Logger LOG = LoggerFactory.getLogger(Turn.class);
    private static final Duration PAUSE_AFTER_LOST_CONNECTION = Duration.ofMillis(250);

    private final ExecutionRow execution;
    private final int attempt;
    private final Walk<S> walk;
    private final StepRunner steps;
    private final Worker.Reporter reporter;

    private Turn(Definition<S> definition, WorkStore.Claimed work, StepRunner steps, Worker.Reporter reporter) {
        this.execution = work.execution();
        this.attempt = work.attempt();
        this.walk = new Walk<>(definition, execution);
        this.steps = steps;
        this.reporter = reporter;
    }

    static <S> Turn<S> of(
            Definition<S> definition, WorkStore.Claimed work, StepRunner steps, Worker.Reporter reporter) {
        return new Turn<>(definition, work, steps, reporter);
    }

    Result handBack() {
        return reporter.commit(walk, new Next.HandBack(Duration.ZERO));
    }

    Result take() {
        Next next;
        try {
            next = walk.resume();
        } catch (Throwable thrown) {
            return walkFailed(thrown);
        }
        // Attempts that a condition used up are not the step's, so the step gets a turn of its own.
        boolean usedByOthers = execution.error() != null && walk.hasMoved();
        // A message must not wait for the step after it, which may be waiting for the answer.
        boolean commitFirst = usedByOthers || walk.hasLetters();
        return next instanceof Next.Run && !commitFirst ? attempt(walk.step()) : reporter.commit(walk, next);
    }

    private Result attempt(StepNode<S> step) {
        if (attempt > step.retry().maxAttempts()) {
            String message = "The last attempt never reported back: its node died or lost its lease.";
            return reporter.commit(walk, new Next.Stall(Failure.of(FailureCodes.STEP_LOST, message)));
        }
        Attempt context = new Attempt(execution, step.name(), attempt, reporter.lease);
        Walk<S> onward = walk.copy();
        Next next;
        try {
            if (step.code().transactional()) {
                return steps.runAndCommit(
                        step,
                        walk.state(),
                        context,
                        state -> reporter.report(onward, onward.pass(step, state, attempt)));
            }
            next = onward.pass(step, steps.run(step, walk.state(), context), attempt);
        } catch (StepRunner.ConnectionLostException e) {
            LOG.warn("{} lost its connection, and will run again without using up an attempt.", context);
            return reporter.commit(walk, new Next.HandBack(PAUSE_AFTER_LOST_CONNECTION));
        } catch (Throwable thrown) {
            return stepFailed(step, context, thrown);
        }
        return reporter.commit(onward, next);
    }

    private Result stepFailed(StepNode<S> step, Attempt context, Throwable thrown) {
        if (reporter.lease.isLost()) {
            return new Result(Reply.FENCED, null);
        }
        if (thrown instanceof Walk.InvalidStateException) {
            return stall(thrown);
        }
        String code =
                thrown instanceof StepRunner.TimedOutException ? FailureCodes.STEP_TIMEOUT : FailureCodes.STEP_FAILED;
        Failure failure = Failure.of(code, Text.describe(thrown));
        boolean retryable = step.retry().isRetryable(thrown);
        if (retryable && attempt < step.retry().maxAttempts()) {
            return retryLater(step.retry(), failure);
        }

        LOG.warn("{} has failed for good.", context, thrown);
        walk.noteFailure(failure, attempt, null);
        StepNode.FailurePath<S> path = step.failurePath();
        if (path == null) {
            return reporter.commit(walk, retryable ? new Next.Stall(failure) : new Next.Leave(new Exit.Fail(failure)));
        }
        Next next;
        try {
            next = walk.takeFailurePath(path, failure);
        } catch (Throwable whileRecording) {
            return stall(whileRecording);
        }
        return reporter.commit(walk, next);
    }

    /** A function of the state threw. It may have called something that is down, so it is retried like a step. */
    private Result walkFailed(Throwable thrown) {
        RetryPolicy policy = RetryPolicy.standard();
        boolean hopeless = thrown instanceof Walk.InvalidStateException || thrown instanceof InvalidInputException;
        if (hopeless || !policy.isRetryable(thrown) || attempt >= policy.maxAttempts()) {
            return stall(thrown);
        }
        return retryLater(policy, Failure.of(FailureCodes.STEP_FAILED, Text.describe(thrown)));
    }

    private Result retryLater(RetryPolicy policy, Failure failure) {
        Duration delay = policy.delayAfter(attempt);
        LOG.info(
                "Attempt {} at node {} of execution {} failed; the next is in {}.",
                attempt,
                walk.node(),
                execution.id(),
                delay);
        walk.noteFailure(failure, attempt, delay);
        return reporter.commit(walk, new Next.RetryLater(failure, delay));
    }

    private Result stall(Throwable thrown) {
        LOG.warn(
                "Execution {} stalls at node {} until it is retried or cancelled.",
                execution.id(),
                walk.node(),
                thrown);
        boolean ofState = thrown instanceof Walk.InvalidStateException || thrown instanceof InvalidInputException;
        String code = ofState ? FailureCodes.INVALID_STATE : FailureCodes.STEP_FAILED;
        return reporter.commit(walk, new Next.Stall(Failure.of(code, Text.describe(thrown))));
    }
}
