package dev.fermata.benchmarks.engine;

import dev.fermata.benchmarks.database.Database;
import java.time.Instant;

/**
 * A running engine with two workflows, whose steps are empty.
 *
 * <ul>
 *   <li>A round trip: a step, an approval with an hour's timeout, a step.
 *   <li>A timed one: an approval that nobody answers and its deadline grants, a step.
 * </ul>
 */
public interface Engine extends AutoCloseable {
    int POOL_SIZE = 16;

    @FunctionalInterface
    interface Starter {
        Engine start(Database database, Trips trips);
    }

    /** Starts a round trip, and completes the trip's futures when it asks, resumes and has ended. */
    void start(Trip trip);

    void approve(Trip trip, String approval);

    /** Starts a timed execution, and completes the trip's future when it resumes. */
    void startTimed(Trip trip, Instant deadline);

    /** The deadline that the engine stored when it was asked for the given one. */
    default Instant storedDeadline(Trip trip, Instant asked) {
        return asked;
    }

    Counts.Queries queries();

    @Override
    void close();
}
