package dev.fermata.queue;

/** What this instance has taken from one queue since it started. Immutable. */
public interface SourceActivity {
    String source();

    /** Deliveries that were stored, or recognised as duplicates. */
    long received();

    /** Those of the deliveries whose message was tracked already. */
    long redelivered();

    /** Deletes that the queue did not confirm. Such a message comes again, and is acknowledged then. */
    long failedAcknowledgements();

    /** Whether receiving waits for the database, or for the backlog to shrink. */
    boolean isPaused();
}
