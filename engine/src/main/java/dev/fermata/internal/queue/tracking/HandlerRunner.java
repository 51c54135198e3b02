package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.background.lease.LeasedQueue;
import dev.fermata.internal.queue.binding.BindingAction;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.queue.MessageStatus;
import java.util.List;

/** Runs the user's handler, one message to a thread. */
record HandlerRunner(
        BindingAction.Handle action,
        MessagePlanner planner,
        FailurePolicy failurePolicy,
        LeasedQueue<Claimed, Outcome> queue)
        implements BindingWorker.Runner {
    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public void run(List<Claimed> messages) {
        for (MessagePlanner.Plan<BindingAction.Call> plan : planner.plan(messages, action.planner())) {
            try {
                for (BindingAction.Call call : plan.operations()) {
                    try (ThreadContext ignored = ThreadContext.save()) {
                        call.run();
                    }
                }
                queue.report(Outcome.ended(plan.message(), MessageStatus.DONE, null));
            } catch (Throwable failure) {
                queue.report(failurePolicy.after(plan.message(), failure));
            }
        }
    }
}
