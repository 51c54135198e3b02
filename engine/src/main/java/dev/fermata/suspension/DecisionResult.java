package dev.fermata.suspension;

/** The answer to a decision, which may have lost to the deadline or to someone else. */
public interface DecisionResult {
    /** How a decision fared. Later releases may add cases. */
    enum Status {
        /** It is recorded, and stands. */
        ACCEPTED,
        /** The same person had already given the same verdict. It stays recorded once. */
        REPEATED,
        /** The deadline had passed, and the timeout behaviour has been applied. */
        TOO_LATE,
        /** Another decision or a cancellation had closed the suspension. */
        ALREADY_CLOSED
    }

    Status status();

    /** Whether the actor's verdict stands: it was accepted now or earlier. */
    default boolean isAccepted() {
        return status() == Status.ACCEPTED || status() == Status.REPEATED;
    }

    /** The suspension after the call, which says how it ended. */
    Suspension suspension();
}
