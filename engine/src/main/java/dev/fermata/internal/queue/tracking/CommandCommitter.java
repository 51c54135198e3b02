package dev.fermata.internal.queue.tracking;

import static dev.fermata.error.Localizable.text;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.OutOfMemory;
import dev.fermata.internal.background.lease.LeasedQueue;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.queue.binding.BindingAction;
import dev.fermata.internal.queue.tracking.MessagePlanner.Plan;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.internal.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Commits a batch of messages' commands in the transaction that marks the messages done, so each takes effect once. */
record CommandCommitter(
        BindingAction.Submit action,
        MessagePlanner planner,
        FailurePolicy failurePolicy,
        LeasedQueue<Claimed, Outcome> queue,
        Storage storage,
        WritePath writePath,
        Consumer<Outcome> onWritten)
        implements BindingWorker.Runner {
    /** Rolls a transaction back, so that it can be repeated without the messages of these outcomes. */
    private static final class RollBack extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final transient List<Outcome> outcomes;

        RollBack(List<Outcome> outcomes) {
            super(null, null, false, false);
            this.outcomes = outcomes;
        }
    }

    @Override
    public int batchSize() {
        return 128;
    }

    @Override
    public void run(List<Claimed> messages) {
        commit(planner.plan(messages, action.planner()));
    }

    private void commit(List<Plan<Command>> plans) {
        if (plans.isEmpty()) {
            return;
        }
        List<Outcome> outcomes = new ArrayList<>();
        try {
            List<Command> commands =
                    plans.stream().flatMap(plan -> plan.operations().stream()).toList();
            BiConsumer<Transaction, List<CommandResult>> beforeCommit = (transaction, results) -> {
                outcomes.addAll(outcomesOf(plans, results));
                settle(transaction, outcomes);
            };
            if (plans.size() == 1) {
                writePath.commitWhole(commands, beforeCommit);
            } else {
                writePath.commit(commands, beforeCommit);
            }
        } catch (RollBack rollBack) {
            rollBack.outcomes.forEach(queue::report);
            Set<UUID> excluded = rollBack.outcomes.stream()
                    .map(outcome -> outcome.item().id())
                    .collect(toSet());
            commit(plans.stream()
                    .filter(plan -> !excluded.contains(plan.message().id()))
                    .toList());
            return;
        } catch (Throwable failure) {
            recover(plans, failure);
            return;
        }
        outcomes.forEach(queue::reportSettled);
        outcomes.forEach(onWritten);
    }

    /** If the commit succeeded and only its reply was lost, the leases have ended, and these outcomes are ignored. */
    private void recover(List<Plan<Command>> plans, Throwable failure) {
        if (plans.size() == 1 || failure instanceof UnavailableException) {
            // No user code runs here, so a full heap is not the message's fault, and uses up no attempt.
            Throwable reason = OutOfMemory.caused(failure)
                    ? new UnavailableException(text("queue.outOfMemory"), failure)
                    : failure;
            plans.forEach(plan -> queue.report(failurePolicy.after(plan.message(), reason)));
        } else {
            Lists.partition(plans, (plans.size() + 1) / 2).forEach(this::commit);
        }
    }

    /** A message of several payloads takes effect wholly or not at all, since its retry repeats them all. */
    private List<Outcome> outcomesOf(List<Plan<Command>> plans, List<CommandResult> results) {
        List<Outcome> outcomes = new ArrayList<>();
        List<Outcome> partlyApplied = new ArrayList<>();
        int next = 0;
        for (Plan<Command> plan : plans) {
            int count = plan.operations().size();
            Outcome outcome = ReplyOutcomes.outcomeOf(plan, results.subList(next, next + count), failurePolicy);
            (count > 1 && !outcome.status().hasEnded() ? partlyApplied : outcomes).add(outcome);
            next += count;
        }
        if (!partlyApplied.isEmpty()) {
            throw new RollBack(partlyApplied);
        }
        return outcomes;
    }

    /** The fencing check: if another instance has taken a message over, its commands must not commit here. */
    private void settle(Transaction transaction, List<Outcome> outcomes) {
        Set<UUID> stillHeld = storage.tracking(transaction).settle(outcomes);
        List<Outcome> lost = outcomes.stream()
                .map(Outcome::item)
                .filter(message -> !stillHeld.contains(message.id()))
                .map(message -> Outcome.handedBack(message, Duration.ZERO))
                .toList();
        if (!lost.isEmpty()) {
            throw new RollBack(lost);
        }
    }
}
