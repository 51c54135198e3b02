package dev.fermata.workflow;

import dev.fermata.execution.Failure;
import java.util.Optional;
import java.util.UUID;

/** A child execution that has ended. */
public interface Child<I> {
    UUID id();

    /** Its last state. */
    I state();

    /** The outcome that it completed with. Empty if it failed or was cancelled. */
    Optional<String> outcome();

    /** Why it failed. */
    Optional<Failure> error();
}
