package dev.fermata.faults.check;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** What a run covered, by the evidence in the ledger and the database. */
public record Figures(Map<String, Tally> faults, Map<String, Long> counts) {
    /** How many faults there were, and how many of them hit work in flight. */
    public record Tally(long caused, long hit) {
        public static final Tally NONE = new Tally(0, 0);

        public Tally plus(Tally other) {
            return new Tally(caused + other.caused, hit + other.hit);
        }
    }

    public Tally of(String kind) {
        return faults.getOrDefault(kind, Tally.NONE);
    }

    public Tally total() {
        return faults.values().stream().reduce(Tally.NONE, Tally::plus);
    }

    public long count(String name) {
        return requireNonNull(counts.get(name), name);
    }
}
