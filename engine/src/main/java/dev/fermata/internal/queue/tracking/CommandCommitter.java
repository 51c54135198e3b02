package dev.fermata.internal.queue.tracking;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.OutOfMemory;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.queue.binding.BindingAction;
import dev.fermata.internal.queue.tracking.MessagePlanner.Plan;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.internal.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Commits a batch of messages' commands in the transaction that marks the messages done, so each takes effect once. */
record CommandCommitter(
        BindingAction.Submit action,
        MessagePlanner planning,
        Storage storage,
        WritePath writePath,
        LeasedMessages ledger,
        FailurePolicy setbacks)
        implements ActionRunner {
    /** Rolls a transaction back, because these messages must have no part in it. */
    private static final class Withdrawn extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final transient List<Outcome> outcomes;

        Withdrawn(List<Outcome> outcomes) {
            super(null, null, false, false);
            this.outcomes = outcomes;
        }
    }

    @Override
    public int batchSize() {
        return 128;
    }

    @Override
    public void perform(List<TrackingStore.Claimed> messages) {
        commit(planning.plan(messages, action.planner()));
    }

    private void commit(List<Plan<Command>> plans) {
        if (plans.isEmpty()) {
            return;
        }
        List<Outcome> outcomes = new ArrayList<>();
        try {
            List<Command> commands =
                    plans.stream().flatMap(plan -> plan.deeds().stream()).toList();
            BiConsumer<Transaction, List<CommandResult>> settling = (transaction, results) -> {
                outcomes.addAll(judge(plans, results));
                settle(transaction, outcomes);
            };
            if (plans.size() == 1) {
                writePath.commitWhole(commands, settling);
            } else {
                writePath.commit(commands, settling);
            }
        } catch (Withdrawn withdrawn) {
            withdrawn.outcomes.forEach(ledger::report);
            Set<UUID> gone = withdrawn.outcomes.stream()
                    .map(outcome -> outcome.message().id())
                    .collect(toSet());
            commit(plans.stream()
                    .filter(plan -> !gone.contains(plan.message().id()))
                    .toList());
            return;
        } catch (Throwable failure) {
            recover(plans, failure);
            return;
        }
        outcomes.forEach(ledger::written);
    }

    /** A commit whose reply was lost has ended the leases, so handing its messages back then changes nothing. */
    private void recover(List<Plan<Command>> plans, Throwable failure) {
        if (plans.size() == 1 || failure instanceof UnavailableException) {
            // No user code runs here, so a full heap is not the message's doing, and uses up no attempt.
            Throwable reason = OutOfMemory.caused(failure)
                    ? new UnavailableException("The node is out of memory.", failure)
                    : failure;
            plans.forEach(plan -> ledger.report(setbacks.after(plan.message(), reason)));
        } else {
            Lists.partition(plans, (plans.size() + 1) / 2).forEach(this::commit);
        }
    }

    /** A message of several payloads takes effect wholly or not at all, since its retry repeats them all. */
    private List<Outcome> judge(List<Plan<Command>> plans, List<CommandResult> results) {
        List<Outcome> outcomes = new ArrayList<>();
        List<Outcome> halfDone = new ArrayList<>();
        int next = 0;
        for (Plan<Command> plan : plans) {
            int count = plan.deeds().size();
            Outcome outcome = ReplyOutcomes.outcomeOf(plan, results.subList(next, next + count), setbacks);
            (count > 1 && !outcome.status().hasEnded() ? halfDone : outcomes).add(outcome);
            next += count;
        }
        if (!halfDone.isEmpty()) {
            throw new Withdrawn(halfDone);
        }
        return outcomes;
    }

    /** This is the fence: if another node has taken a message over, what this one did for it must not commit. */
    private void settle(Transaction transaction, List<Outcome> outcomes) {
        Set<UUID> stillHeld = storage.tracking(transaction).settle(outcomes);
        List<Outcome> lost = outcomes.stream()
                .map(Outcome::message)
                .filter(message -> !stillHeld.contains(message.id()))
                .map(message -> Outcome.handedBack(message, Duration.ZERO))
                .toList();
        if (!lost.isEmpty()) {
            throw new Withdrawn(lost);
        }
    }
}
