package dev.fermata.suspension;

/** The result of an action on a suspension, such as a decision. It may have lost to the deadline or a rival. */
public interface ActionResult {
    /** What happened to the action. Later releases may add cases, in all of which nothing was recorded. */
    enum Status {
        /** It is recorded. If more votes are needed, the suspension is still pending. */
        ACCEPTED,
        /** The same person had already done the same. It stays recorded once. */
        REPEATED,
        /** The deadline had passed, and the timeout behaviour has been applied. */
        TOO_LATE,
        /** Another decision or a cancellation had closed the suspension. */
        ALREADY_CLOSED,
        /** The payload has been edited, and the decision did not carry its present digest. */
        STALE_VIEW,
        /** Someone else has claimed the suspension. */
        CLAIMED,
        /** The actor's vote has been cast already, and cannot be changed. */
        ALREADY_DECIDED
    }

    Status status();

    /** Whether the action is recorded, by this call or an earlier one. */
    default boolean isAccepted() {
        return status() == Status.ACCEPTED || status() == Status.REPEATED;
    }

    /** The suspension after the call, with its current status. */
    Suspension suspension();
}
