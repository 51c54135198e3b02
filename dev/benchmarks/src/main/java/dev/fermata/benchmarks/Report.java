package dev.fermata.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The figures as Markdown: a table for each scenario, with a column for each variant and ratios to the first. */
final class Report {
    private final Map<String, String> conditions;
    private final List<String> warmUps = new ArrayList<>();
    private final Map<Scenario, Map<String, Results>> tables = new LinkedHashMap<>();

    Report(Map<String, String> conditions) {
        this.conditions = conditions;
    }

    void warmedUp(String how) {
        warmUps.add(how);
    }

    Results resultsOf(Scenario scenario, String variant) {
        return tables.computeIfAbsent(scenario, unused -> new LinkedHashMap<>())
                .computeIfAbsent(variant, unused -> new Results());
    }

    boolean hasFailures() {
        return tables.values().stream()
                .flatMap(table -> table.values().stream())
                .anyMatch(Results::hasFailed);
    }

    String markdown() {
        StringBuilder out = new StringBuilder("# Benchmark results\n\n");
        header(out, List.of("Condition", "Value"));
        conditions.forEach((name, value) -> row(out, List.of(name, value)));
        row(out, List.of("Warm-up", warmUps.isEmpty() ? "none" : String.join(", ", warmUps)));
        out.append(
                "\nA figure is the median of the repetitions, with the lowest and highest. A ratio is of medians.\n");
        tables.forEach((scenario, table) -> {
            out.append("\n## ").append(scenario.title).append("\n\n");
            figures(out, table);
            table.forEach((variant, results) -> notes(out, variant, results));
        });
        return out.toString();
    }

    private static void figures(StringBuilder out, Map<String, Results> table) {
        List<String> labels = List.copyOf(table.keySet());
        List<Results> columns = List.copyOf(table.values());
        List<String> headings = new ArrayList<>(List.of("Measure"));
        headings.addAll(labels);
        labels.stream().skip(1).forEach(label -> headings.add(labels.get(0) + " / " + label));
        header(out, headings);
        columns.stream().flatMap(Results::measures).distinct().forEach(measure -> {
            List<String> cells = new ArrayList<>(List.of(measure));
            columns.forEach(column -> cells.add(column.cell(measure)));
            columns.stream().skip(1).forEach(column -> cells.add(columns.get(0).ratio(column, measure)));
            row(out, cells);
        });
        List<String> cells = new ArrayList<>(List.of("Repetitions"));
        columns.forEach(column -> cells.add(Integer.toString(column.repetitions())));
        cells.addAll(Collections.nCopies(columns.size() - 1, ""));
        row(out, cells);
    }

    private static void notes(StringBuilder out, String variant, Results results) {
        results.failure().ifPresent(failure -> out.append("\n**" + variant + " failed.** " + failure + "\n"));
        if (!results.lastStatements().isEmpty()) {
            out.append("\n### Costliest statements: ").append(variant).append("\n\n");
            header(out, List.of("Calls", "Total ms", "Mean ms", "Rows", "Statement"));
            results.lastStatements().forEach(line -> out.append(line).append('\n'));
        }
    }

    private static void header(StringBuilder out, List<String> headings) {
        row(out, headings);
        out.append("|---".repeat(headings.size())).append("|\n");
    }

    private static void row(StringBuilder out, List<String> cells) {
        out.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
}
