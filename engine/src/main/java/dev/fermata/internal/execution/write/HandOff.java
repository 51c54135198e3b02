package dev.fermata.internal.execution.write;

import dev.fermata.internal.execution.transition.Change;
import java.time.Instant;

/** Gives work that a transition has just made ready straight to a free local worker, which saves a claim. */
public interface HandOff {
    /** One transaction's share of the free workers. */
    interface Reservation {
        /** The change with its work leased, if there is a worker for it. */
        Change offer(Change change, Instant now);

        /** Starts the workers, after the commit. */
        void begin();

        /** Frees the workers, and hands the leases back in case the commit happened after all. */
        void cancel();
    }

    Reservation reserve();
}
