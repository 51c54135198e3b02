package dev.fermata.version;

/** Why an execution stays on its version. */
public enum Obstacle {
    /** It does not wait for a person or a signal at the moment. */
    NOT_SUSPENDED,
    /** It is a child, whose parent expects the version that it started. */
    CHILD,
    /** Its deadline has passed, so it times out on the old version. */
    OVERDUE,
    /** The new version has no node at which its wait could continue. */
    NO_MATCHING_WAIT,
    /** It may have to undo a step for which the new version has no undo. */
    NO_MATCHING_UNDO,
    /** It may have to undo a parallel branch's step, which needs the branch's final state in the old version's form. */
    BRANCH_UNDO,
    /** Its state cannot be read, or the state function threw or made one that cannot be stored. */
    INVALID_STATE,
    /** A decision, a signal, an expiry, a cancellation or another move came first. */
    OVERTAKEN,
    /** Another transaction had it locked. Run the move again. */
    BUSY,
    /** Its stored data is damaged, or the database refused the change. */
    FAILED,
    /** An earlier stage is confirming an edit or a move. */
    CONFIRMING
}
