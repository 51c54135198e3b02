package dev.fermata.benchmarks.engine;

import dev.fermata.benchmarks.database.Sql;

/**
 * What an engine's own tables say has happened.
 *
 * @param approved approvals that a person gave, not a deadline
 */
public record Counts(long waiting, long approved, long steps, long finished) {
    /** For each count, the SQL that selects it. */
    public record Queries(String waiting, String approved, String steps, String finished) {
        public Counts read(Sql sql) {
            return new Counts(sql.number(waiting), sql.number(approved), sql.number(steps), sql.number(finished));
        }
    }

    public Counts plus(long roundTrips, long timed) {
        return new Counts(
                waiting, approved + roundTrips, steps + 2 * roundTrips + timed, finished + roundTrips + timed);
    }
}
