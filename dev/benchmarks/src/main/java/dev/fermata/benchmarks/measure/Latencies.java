package dev.fermata.benchmarks.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Collects durations from any thread. */
public final class Latencies {
    private final List<Duration> samples = new ArrayList<>();

    public synchronized void add(Duration sample) {
        samples.add(sample);
    }

    public synchronized Figures figures(String name) {
        Collections.sort(samples);
        return Figures.of(name + ", p50 ms", percentile(50)).and(name + ", p99 ms", percentile(99));
    }

    /** By nearest rank, so it is always a time that was seen. */
    private double percentile(int percent) {
        int rank = (samples.size() * percent + 99) / 100;
        return samples.get(rank - 1).toNanos() / 1e6;
    }
}
