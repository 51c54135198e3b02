package dev.fermata.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.fermata.benchmarks.EngineMain.Answer;
import dev.fermata.benchmarks.EngineMain.RunRequest;
import dev.fermata.benchmarks.EngineMain.Setup;
import dev.fermata.benchmarks.Variant.Jvm;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Warms every JVM up, then runs the variants, one at a time. */
final class BenchmarkRunner implements AutoCloseable {
    /** The JIT compiler counts as done when it is busy for less of a timed part than this. */
    private static final double QUIET_PERCENT = 5;

    private final Options options;
    private final Setup setup;
    private final Report report;
    private final Map<Jvm, EngineProcess> processes = new ConcurrentHashMap<>();
    private final Instant begin = Instant.now();
    private volatile boolean closed;

    BenchmarkRunner(Options options, Setup setup, Report report) {
        this.options = options;
        this.setup = setup;
        this.report = report;
    }

    void run() throws IOException {
        for (Map.Entry<Jvm, Map<Workload, RunRequest>> jvm : warmUps().entrySet()) {
            warmUp(jvm.getKey(), List.copyOf(jvm.getValue().values()));
        }
        for (Scenario scenario : new LinkedHashSet<>(options.scenarios)) {
            List<Variant> variants = scenario.variants(options);
            for (int repetition = 1; repetition <= scenario.repetitions(options); repetition++) {
                for (int position = 0; position < variants.size(); position++) {
                    // The order rotates, so that nobody always follows the same engine.
                    int index = (position + repetition - 1) % variants.size();
                    measure(scenario, variants.get(index), index, repetition);
                }
            }
        }
    }

    private Map<Jvm, Map<Workload, RunRequest>> warmUps() {
        Map<Jvm, Map<Workload, RunRequest>> all = new LinkedHashMap<>();
        for (Scenario scenario : options.scenarios) {
            List<Variant> variants = scenario.variants(options);
            for (int index = 0; index < variants.size(); index++) {
                Variant variant = variants.get(index);
                for (int warmUp = 0; warmUp < variant.warmUps().size(); warmUp++) {
                    all.computeIfAbsent(variant.jvm(), jvm -> new LinkedHashMap<>())
                            .putIfAbsent(
                                    variant.warmUps().get(warmUp), new RunRequest(scenario, index, warmUp, "warm-up"));
                }
            }
        }
        return all;
    }

    /** Cycles through the warm-ups, until the latest run of each left the compiler quiet or the time is up. */
    private void warmUp(Jvm jvm, List<RunRequest> requests) throws IOException {
        if (options.warmUpSeconds == 0) {
            return;
        }
        Instant start = Instant.now();
        Instant limit = start.plusSeconds(options.warmUpSeconds);
        int quiet = 0;
        for (int run = 0;
                quiet < requests.size()
                        && (run < requests.size() || Instant.now().isBefore(limit));
                run++) {
            Figures figures = run(jvm, requests.get(run % requests.size()), "warm-up, " + jvm)
                    .figures();
            if (figures == null) {
                report.warmedUp(jvm + " failed");
                return;
            }
            quiet = figures.values().getOrDefault(Figures.COMPILING, 0.0) < QUIET_PERCENT ? quiet + 1 : 0;
        }
        long seconds = Duration.between(start, Instant.now()).toSeconds();
        report.warmedUp(jvm + " " + seconds + " s" + (quiet < requests.size() ? " (still compiling)" : ""));
    }

    private void measure(Scenario scenario, Variant variant, int index, int repetition) throws IOException {
        Results results = report.resultsOf(scenario, variant.label());
        if (results.hasFailed()) {
            return;
        }
        String name = (scenario + "-" + variant.label() + "-" + repetition).toLowerCase(Locale.ROOT);
        results.add(run(
                variant.jvm(),
                new RunRequest(scenario, index, null, name.replace(",", "").replace(' ', '-')),
                scenario + " " + repetition + "/" + scenario.repetitions(options) + ", " + variant.label()));
        // After every run, so that an interrupted command still leaves what it had.
        Files.writeString(options.output.resolve("report.md"), report.markdown());
    }

    private Answer run(Jvm jvm, RunRequest request, String what) throws IOException {
        Duration elapsed = Duration.between(begin, Instant.now());
        System.err.printf("%3d:%02d  %s: ", elapsed.toMinutes(), elapsed.toSecondsPart(), what);
        EngineProcess process = processes.get(jvm);
        if (process == null) {
            process = new EngineProcess(jvm, options, setup);
            processes.put(jvm, process);
        }
        Answer answer = process.run(request);
        if (closed) {
            throw new IllegalStateException("Interrupted.");
        }
        System.err.println(answer.figures() == null ? "FAILED. " + answer.failure() : summary(answer.figures()));
        return answer;
    }

    private static String summary(Figures figures) {
        String first = figures.values().keySet().iterator().next();
        return figures.values().entrySet().stream()
                .filter(figure ->
                        figure.getKey().equals(first) || figure.getKey().equals(Figures.COMPILING))
                .map(figure -> figure.getKey() + " " + Results.format(figure.getValue()))
                .collect(joining("; "));
    }

    @Override
    public void close() {
        closed = true;
        processes.values().forEach(EngineProcess::close);
    }
}
