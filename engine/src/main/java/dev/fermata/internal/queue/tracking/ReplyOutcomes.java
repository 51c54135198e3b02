package dev.fermata.internal.queue.tracking;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.json.Tombstone;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.MessageStatus;
import java.util.List;

/** Maps the write path's replies to a message's outcome. A message that had no effect is parked, never dropped. */
final class ReplyOutcomes {
    private ReplyOutcomes() {}

    static Outcome outcomeOf(
            MessagePlanner.Plan<Command> plan, List<CommandResult> results, FailurePolicy failurePolicy) {
        Claimed message = plan.message();
        MessageStatus status = MessageStatus.DUPLICATE;
        for (int i = 0; i < results.size(); i++) {
            Reply reply = results.get(i).reply();
            if (reply == Reply.APPLIED) {
                status = MessageStatus.DONE;
            } else if (reply == Reply.BUSY) {
                return FailurePolicy.afterContention(message);
            } else if (plan.operations().get(i) instanceof Command.Start start && start.signal() != null) {
                return afterLostStart(plan, results.get(i).after().execution());
            } else if (reply == Reply.FULL) {
                return failurePolicy.retry(message, "The execution's inbox of signals is full.");
            } else if (reply != Reply.REPEATED) {
                return Outcome.parked(message, whyNoEffect(plan.operations().get(i), results.get(i)));
            }
        }
        return Outcome.ended(message, status, results.get(0).after().execution().id());
    }

    /**
     * If someone else started the execution first, the next attempt will find it and signal it. If the message itself
     * did, that start is rolled back with the rest, and every attempt would end the same way.
     */
    private static Outcome afterLostStart(MessagePlanner.Plan<Command> plan, ExecutionRow winner) {
        boolean lostToItself = plan.operations().stream()
                .anyMatch(command -> command instanceof Command.Start start
                        && start.origin().id().equals(winner.id()));
        if (!lostToItself) {
            return FailurePolicy.afterContention(plan.message());
        }
        return Outcome.parked(
                plan.message(),
                "Several of its records would start the execution with the key "
                        + Text.quote(winner.origin().key())
                        + ", and only one can. Start that execution, and replay the message to signal it.");
    }

    private static String whyNoEffect(Command command, CommandResult result) {
        return switch (command.target()) {
            case NEW_EXECUTION -> whyNotStarted(result.after().execution());
            case EXECUTION -> whyNotSignalled((Command.Signal) command, result);
            case SUSPENSION -> whyNotDecided((Command.ApplyAction) command, result);
        };
    }

    private static String whyNotSignalled(Command.Signal signal, CommandResult result) {
        String name = Text.quote(signal.name());
        return result.reply() == Reply.REFUSED
                ? "Execution " + signal.executionId() + " had passed every wait for the signal " + name + "."
                : "Execution " + signal.executionId() + " ended before the signal " + name + " came.";
    }

    private static String whyNotStarted(ExecutionRow existing) {
        if (Tombstone.timeIn(existing.state()).isPresent()) {
            return "Its key belongs to execution " + existing.id() + ", which has ended and was erased. If it repeats"
                    + " that execution's message, discard it.";
        }
        return "The key " + Text.quote(existing.origin().key()) + " belongs to execution " + existing.id()
                + ", which was started with another state.";
    }

    private static String whyNotDecided(Command.ApplyAction applyAction, CommandResult result) {
        String suspension = "suspension " + applyAction.suspensionId();
        return switch (result.reply()) {
            case TOO_LATE -> "The decision came after the deadline of " + suspension + ".";
            case REFUSED -> "Another decision or a cancellation had closed " + suspension + ".";
            case NOT_FOUND -> "There is no " + suspension + ".";
            case NOT_ALLOWED, DENIED ->
                Text.quote(applyAction.user().id()) + " may not decide " + suspension + ". "
                        + requireNonNull(result.denial()).getMessage();
            case APPLIED, REPEATED, FENCED, KEY_CONFLICT, FULL, BUSY ->
                throw new IllegalStateException("A decision is not parked for " + result.reply());
        };
    }
}
