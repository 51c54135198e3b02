package dev.fermata.benchmarks;

import dev.fermata.benchmarks.measure.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One variant's repetitions of one scenario. After a failed one, none of them is reported. */
final class Results {
    private final List<Figures> runs = new ArrayList<>();
    private @Nullable String failure;

    void add(EngineMain.Answer answer) {
        if (answer.figures() == null) {
            failure = answer.failure();
            runs.clear();
        } else {
            runs.add(answer.figures());
        }
    }

    boolean hasFailed() {
        return failure != null;
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    int repetitions() {
        return runs.size();
    }

    Stream<String> measures() {
        return runs.stream().flatMap(run -> run.values().keySet().stream());
    }

    List<String> lastStatements() {
        return runs.isEmpty() ? List.of() : runs.get(runs.size() - 1).statements();
    }

    /** The median, with the lowest and the highest where they differ. */
    String cell(String measure) {
        double[] values = sorted(measure);
        if (values.length == 0) {
            return hasFailed() ? "failed" : "";
        }
        String lowest = format(values[0]);
        String highest = format(values[values.length - 1]);
        return lowest.equals(highest) ? lowest : format(median(values)) + " (" + lowest + " to " + highest + ")";
    }

    /** This median over the other's, or nothing if that would mean nothing. */
    String ratio(Results other, String measure) {
        double own = median(sorted(measure));
        double others = median(other.sorted(measure));
        return Figures.isComparable(measure) && own > 0 && others > 0 ? format(own / others) : "";
    }

    static String format(double value) {
        double size = Math.abs(value);
        int decimals = size >= 100 ? 0 : size >= 10 ? 1 : size >= 0.1 || size == 0 ? 2 : 3;
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    private double[] sorted(String measure) {
        return runs.stream()
                .map(run -> run.values().get(measure))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .sorted()
                .toArray();
    }

    private static double median(double[] sorted) {
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
