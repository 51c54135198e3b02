package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Profiling;

/** One run, from an empty database to checked figures. Workloads are records, so that equal warm-ups are done once. */
public interface Workload {
    /** Throws, and so yields no figure, if the database does not hold what the run should have left. */
    Figures run(Server.Address server, Profiling profiling) throws Exception;
}
