package dev.fermata.benchmarks.engine;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Lets a step, which knows only a number, find the client's trip. */
public final class Trips {
    private final AtomicLong numbers = new AtomicLong();
    private final Map<Long, Trip> underWay = new ConcurrentHashMap<>();

    public Trip next() {
        Trip trip = new Trip(
                numbers.incrementAndGet(),
                new CompletableFuture<>(),
                new CompletableFuture<>(),
                new CompletableFuture<>());
        underWay.put(trip.number(), trip);
        return trip;
    }

    Trip get(long number) {
        return requireNonNull(underWay.get(number), () -> "Trip " + number + " has already resumed");
    }

    /** The whole body of the step after the approval. A step may run twice; the first time counts. */
    void resume(long number) {
        Trip trip = underWay.remove(number);
        if (trip != null) {
            trip.resumed().complete(Instant.now());
        }
    }
}
