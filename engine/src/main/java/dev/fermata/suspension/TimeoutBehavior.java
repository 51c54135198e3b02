package dev.fermata.suspension;

/** What happens when a suspension's deadline passes. Each publishes one {@code suspension.expired} event. */
public enum TimeoutBehavior {
    /** Opens the next level's suspension, with a new id and a deadline counted from then. */
    ESCALATE,
    /** Records an approval that the timeout caused, and takes the approved path. */
    AUTO_APPROVE,
    /** Records a rejection that the timeout caused, and takes the rejected path. */
    AUTO_REJECT,
    /** Fails the execution with the code {@code timeout}. */
    FAIL,
    /** Takes the workflow's own timed-out path. */
    BRANCH
}
