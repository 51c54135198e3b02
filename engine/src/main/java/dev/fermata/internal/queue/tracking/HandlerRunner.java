package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.queue.binding.BindingAction;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.queue.MessageStatus;
import java.util.List;

/** Runs the user's handler, one message to a thread. The dispatcher renews the lease meanwhile. */
record HandlerRunner(
        BindingAction.Handle action, MessagePlanner planning, LeasedMessages ledger, FailurePolicy setbacks)
        implements ActionRunner {
    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public void perform(List<TrackingStore.Claimed> messages) {
        for (MessagePlanner.Plan<BindingAction.Call> plan : planning.plan(messages, action.planner())) {
            try {
                for (BindingAction.Call call : plan.deeds()) {
                    try (ThreadContext ignored = ThreadContext.save()) {
                        call.run();
                    }
                }
                ledger.report(TrackingStore.Outcome.ended(plan.message(), MessageStatus.DONE, null));
            } catch (Throwable failure) {
                ledger.report(setbacks.after(plan.message(), failure));
            }
        }
    }
}
