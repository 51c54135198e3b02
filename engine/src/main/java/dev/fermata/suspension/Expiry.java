package dev.fermata.suspension;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** When a wait ends: some time after it began, or at a fixed instant. Immutable. */
public final class Expiry {
    @JsonProperty
    private final @Nullable Duration after;

    @JsonProperty
    private final @Nullable Instant at;

    @JsonCreator
    private Expiry(@JsonProperty("after") @Nullable Duration after, @JsonProperty("at") @Nullable Instant at) {
        this.after = after;
        this.at = at;
    }

    /**
     * This long after the wait begins, by the database's clock.
     *
     * @throws InvalidInputException unless the timeout is between a millisecond and 100 years
     */
    public static Expiry after(Duration timeout) {
        return new Expiry(Checks.duration("timeout", timeout), null);
    }

    /** At this instant. If it has passed when the wait begins, the wait expires at once. */
    public static Expiry at(Instant deadline) {
        return new Expiry(null, Checks.instant("deadline", deadline));
    }

    /** The deadline of a wait that begins at the given time, in the whole microseconds that PostgreSQL keeps. */
    public Instant from(Instant begin) {
        return (at != null ? at : begin.plus(requireNonNull(after))).truncatedTo(ChronoUnit.MICROS);
    }

    @Override
    public String toString() {
        return at != null ? "at " + at : "after " + after;
    }
}
