package dev.fermata.internal.execution.transition;

/** The codes of the failures that the engine itself reports. docs/reference/workflows.md lists them for users. */
public final class FailureCodes {
    /** Nobody answered in time. */
    public static final String TIMEOUT = "timeout";

    public static final String STEP_FAILED = "step-failed";
    public static final String STEP_TIMEOUT = "step-timeout";

    /** An attempt that should have stopped is still running, and nothing else may run until it does. */
    public static final String STEP_STUCK = "step-stuck";

    /** Each attempt was lost with its instance. */
    public static final String STEP_LOST = "step-lost";

    /** A state, or something computed from it, cannot be read or stored. */
    public static final String INVALID_STATE = "invalid-state";

    /** The JVM ran out of memory, which says nothing about the execution. It never leads to a failure path. */
    public static final String OUT_OF_MEMORY = "out-of-memory";

    public static final String LOOP_LIMIT = "loop-limit";
    public static final String CHILD_FAILED = "child-failed";
    /** The branches of a parallel node lead to different places. */
    public static final String BRANCHES_DISAGREE = "branches-disagree";

    public static final String TOO_MANY_FAILURES = "too-many-failures";

    /** An earlier stage has not approved what an edit or a move changed, and its own path cannot be taken from here. */
    public static final String NOT_CONFIRMED = "not-confirmed";

    private FailureCodes() {}
}
