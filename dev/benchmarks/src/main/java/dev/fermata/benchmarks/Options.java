package dev.fermata.benchmarks;

import static java.util.stream.Collectors.toCollection;

import dev.fermata.benchmarks.engine.Product;
import dev.fermata.benchmarks.workload.Clients;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line. Each engine's JVM parses it too, and so arrives at the same plan. */
@Command(
        name = "dev/benchmarks/run [--no-build]",
        description =
                "Measures Fermata beside its peers. Progress goes to standard error, the report to standard output."
                        + " As the first option, --no-build skips Maven.",
        sortOptions = false,
        showDefaultValues = true,
        usageHelpWidth = 110)
final class Options {
    @Option(
            names = "--scenarios",
            split = ",",
            paramLabel = "NAME",
            defaultValue = "round-trips,storm,decision,deadline",
            description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Scenario> scenarios = List.of();

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "NAME",
            defaultValue = "Fermata,DBOS,Flowable,db-scheduler",
            description = "Who takes part in the comparisons. Ratios are to the first.")
    List<Product> engines = List.of();

    @Option(names = "--repetitions", paramLabel = "N", description = "5 by default, and fewer for the long scenarios.")
    @Nullable
    Integer repetitions;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "A JVM begins no warm-up run after this long. 0 for none.")
    int warmUpSeconds = 100;

    @Option(names = "--seconds", paramLabel = "N", description = "The timed part of a run of round trips.")
    int seconds = 5;

    @Option(names = "--in-flight", paramLabel = "N", description = "Round trips at once.")
    int inFlight = 64;

    @Option(names = "--storm", paramLabel = "N", description = "Executions in a storm. Flowable gets a fifth.")
    int storm = 5_000;

    @Option(names = "--samples", paramLabel = "N", description = "Samples in a run that measures latency.")
    int samples = 150;

    @Option(names = "--rows", paramLabel = "N", description = "Suspended executions in parked and large-tables.")
    int rows = 1_000_000;

    @Option(names = "--steady", paramLabel = "SECONDS", description = "The length of the steady and memory scenarios.")
    int steadySeconds = 600;

    @Option(names = "--messages", paramLabel = "N", description = "Messages in a run of queue-intake.")
    int messages = 10_000;

    @Option(names = "--pollers", paramLabel = "N", description = "Pollers in queue-intake, up to 16.")
    int pollers = 4;

    @Option(names = "--items", paramLabel = "N", description = "Items in the larger batch. The other has a quarter.")
    int items = 100_000;

    @Option(names = "--jfr", description = "Writes a flight recording of each run's timed part.")
    boolean jfr;

    @Option(names = "--statements", description = "Reports the costliest statements of each last repetition.")
    boolean statements;

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "Is passed to every engine's JVM.")
    List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--jdbc-url", paramLabel = "URL", description = "A server to use instead of starting one.")
    @Nullable
    String jdbcUrl;

    @Option(names = "--output", paramLabel = "DIRECTORY", description = "For the report and the recordings.")
    Path output = Path.of(System.getProperty("benchmarks.output", "results"));

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    static Options parse(List<String> arguments) {
        Options options = new Options();
        new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments.toArray(String[]::new));
        options.check();
        return options;
    }

    /** The engines that take part in any of the scenarios. */
    Set<Product> products() {
        return scenarios.stream()
                .flatMap(scenario -> scenario.variants(this).stream())
                .map(variant -> variant.jvm().product())
                .collect(toCollection(TreeSet::new));
    }

    Duration time() {
        return Duration.ofSeconds(seconds);
    }

    private void check() {
        atLeast("--repetitions", repetitions == null ? 1 : repetitions, 1);
        atLeast("--warm-up", warmUpSeconds, 0);
        atLeast("--seconds", seconds, 1);
        atLeast("--in-flight", inFlight, 1);
        atLeast("--storm", storm, 25);
        atLeast("--samples", samples, 1);
        atLeast("--steady", steadySeconds, 1);
        atLeast("--messages", messages, 1);
        atLeast("--items", items, 10);
        if (pollers < 1 || pollers > Clients.THREADS) {
            throw new IllegalArgumentException(
                    "--pollers must be 1 to " + Clients.THREADS + ", but is " + pollers + ".");
        }
        if (rows < 1_000 || rows % 1_000 != 0) {
            throw new IllegalArgumentException("--rows must be a multiple of 1000, but is " + rows + ".");
        }
    }

    private static void atLeast(String option, int value, int least) {
        if (value < least) {
            throw new IllegalArgumentException(option + " must be at least " + least + ", but is " + value + ".");
        }
    }
}
