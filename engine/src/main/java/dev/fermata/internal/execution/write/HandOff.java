package dev.fermata.internal.execution.write;

import dev.fermata.internal.execution.transition.Change;
import java.time.Instant;

/** Gives work that a transition has just made ready straight to a free local worker, which saves a claim. */
public interface HandOff {
    /** The workers that one transaction has reserved. */
    interface Reservation {
        /** Returns the change with its work leased if a worker is free, and otherwise as it is. */
        Change offer(Change change, Instant now);

        /** Starts the workers, after the commit. */
        void begin();

        /** Frees the workers, and hands the leases back in case the commit happened after all. */
        void cancel();
    }

    Reservation reserve();
}
