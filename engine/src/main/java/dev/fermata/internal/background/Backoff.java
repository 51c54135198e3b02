package dev.fermata.internal.background;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import com.google.common.collect.Comparators;
import java.time.Duration;

/** Pauses that double with each failure in a row, up to a limit. */
public record Backoff(Duration first, Duration longest) {
    /** For an item that keeps failing, which must not block the items behind it. */
    public static final Backoff FOR_ITEMS = new Backoff(ofSeconds(1), ofMinutes(5));

    /** The pause after this many earlier failures. */
    public Duration after(int failures) {
        return Comparators.min(first.multipliedBy(1L << Math.min(failures, 30)), longest);
    }
}
