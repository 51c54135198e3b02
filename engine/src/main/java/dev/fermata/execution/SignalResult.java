package dev.fermata.execution;

/** The result of a signal, which may have come too late. */
public interface SignalResult {
    /** What happened to the signal. */
    enum Status {
        /** It has ended a wait, or is kept for the next one. */
        ACCEPTED,
        /** The execution already had a signal with this name and key. */
        REPEATED,
        /** The execution has ended, or is undoing its steps. Nothing was kept. */
        ENDED,
        /** The execution already keeps 1,000 signals that it has not consumed. Nothing was kept. */
        TOO_MANY_SIGNALS,
        /** The execution has passed every wait for this signal, and no path leads back to one. Nothing was kept. */
        NOT_AWAITED
    }

    Status status();

    /** Whether the execution has the signal, from this call or an earlier one. */
    default boolean isAccepted() {
        return status() == Status.ACCEPTED || status() == Status.REPEATED;
    }

    /** The execution after the call. */
    Execution execution();
}
