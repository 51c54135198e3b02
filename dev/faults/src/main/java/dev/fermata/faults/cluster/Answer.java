package dev.fermata.faults.cluster;

import org.jspecify.annotations.Nullable;

/**
 * The reply to a call.
 *
 * @param outcome the engine's status, or else {@code unavailable}, {@code died}, {@code hung} or {@code error}
 * @param skew by how many seconds the instance's clock was wrong
 */
public record Answer(String outcome, @Nullable String detail, long skew) {
    static final Answer DIED = new Answer("died", null, 0);
    static final Answer HUNG = new Answer("hung", null, 0);

    /** Whether the call may or may not have taken effect, for a reason that a fault explains. */
    public boolean isUnknown() {
        return is("unavailable") || is("died");
    }

    public boolean is(String word) {
        return outcome.equals(word);
    }
}
