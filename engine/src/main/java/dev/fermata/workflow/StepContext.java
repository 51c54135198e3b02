package dev.fermata.workflow;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** What a step can find out about its current attempt. */
public interface StepContext {
    /** The execution that runs the step. In an undo it is the one that ran the step, which may be a child. */
    UUID executionId();

    String tenant();

    /** The execution's key, if it was started with one. */
    Optional<String> key();

    /** The time that a schedule started the execution for, which may be earlier than it really started. */
    Optional<Instant> slot();

    /** The name of the step. */
    String node();

    /**
     * 1 for the first attempt. An attempt that died with its instance counts; one that a shutdown cut short does not.
     */
    int attempt();

    /** The same on every attempt and every instance, and different for each step and each pass through a loop. */
    String idempotencyKey();

    /** In an undo, the idempotency key of the step that is being undone. Empty in any other step. */
    Optional<String> undoneKey();

    /**
     * Whether this attempt's result is no longer wanted: the execution was cancelled, the attempt timed out, or another
     * instance took over. A long step should check this regularly, and stop. It costs no query.
     */
    boolean isCancelled();
}
