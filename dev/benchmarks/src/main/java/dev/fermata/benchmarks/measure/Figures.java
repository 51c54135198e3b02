package dev.fermata.benchmarks.measure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one run yields.
 *
 * @param values by the heading of their row in the report, in its order
 * @param statements the costliest statements as rows of a Markdown table, if they were asked for
 */
public record Figures(Map<String, Double> values, List<String> statements) {
    /** The figure that shows when a warm-up is over. */
    public static final String COMPILING = "JIT compiling, % of the time";

    /** The size of a run, which can differ between variants. */
    public static final String EXECUTIONS = "Executions";

    /** The length of a run, which follows from its size. */
    public static final String SECONDS = "Seconds";

    /** Whether a measure is a result of a variant, rather than a setting of its run. */
    public static boolean isComparable(String measure) {
        return !Set.of(COMPILING, EXECUTIONS, SECONDS).contains(measure);
    }

    public static Figures of(String name, double value) {
        return new Figures(Map.of(name, value), List.of());
    }

    public Figures and(String name, double value) {
        return and(of(name, value));
    }

    public Figures and(Figures more) {
        Map<String, Double> all = new LinkedHashMap<>(values);
        all.putAll(more.values);
        return new Figures(all, more.statements.isEmpty() ? statements : more.statements);
    }
}
