package dev.fermata.internal.tracking;

import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.binding.Action;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.queue.MessageStatus;
import java.util.List;

/** Runs the user's handler, one message to a thread. The dispatcher renews the lease meanwhile. */
record Handling(Action.Handle action, Planning planning, Ledger ledger, Setbacks setbacks) implements Performer {
    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public void perform(List<TrackingStore.Claimed> messages) {
        for (Planning.Plan<Action.Call> plan : planning.plan(messages, action.planner())) {
            try {
                for (Action.Call call : plan.deeds()) {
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
