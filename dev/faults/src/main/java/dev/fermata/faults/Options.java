package dev.fermata.faults;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.faults.plan.Fault;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "dev/faults/run [--no-build]",
        description = "Tests Fermata's promises under faults. Progress goes to standard error, the report to standard"
                + " output. The run is short unless you say otherwise.",
        sortOptions = false,
        usageHelpWidth = 110)
final class Options {
    static final int LONG_RUN_EXECUTIONS = 100_000;
    static final int LONG_RUN_FAULTS = 200;

    @Option(names = "--long", description = "The long run, which fails unless it also meets its minimums.")
    boolean isLong;

    @Option(names = "--seed", paramLabel = "N", description = "Fixes the plan and the clients' choices; 1 by default.")
    long seed = 1;

    @Option(names = "--executions", paramLabel = "N", description = "At least this many: 1,500, or 100,000 if long.")
    private @Nullable Integer executions;

    @Option(names = "--faults", paramLabel = "N", description = "18, or 207 if long.")
    private @Nullable Integer faults;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "How many clients there are, and the most that they begin in a second: 60, or 200 if long.")
    private @Nullable Integer rate;

    @Option(names = "--kinds", split = ",", paramLabel = "KIND", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Fault.Kind> kinds = List.of(Fault.Kind.values());

    @Option(
            names = "--without",
            paramLabel = "CHECK",
            description = "Takes a check out of the instances' engine, and passes only if the checker notices. One of"
                    + " ${COMPLETION-CANDIDATES}.")
    @Nullable
    Mutation without;

    @Option(names = "--help", description = "Prints this.")
    boolean help;

    final Path repository = Path.of(System.getProperty("faults.root", "."));

    static Options parse(String... arguments) {
        Options options = CommandLine.populateCommand(new Options(), arguments);
        if (options.executions() < 1 || options.faults() < 0 || options.rate() < 1 || options.rate() > 2_000) {
            throw new IllegalArgumentException(
                    "--executions must be 1 or more, --faults 0 or more, and --rate from 1 to 2,000.");
        }
        return options;
    }

    int executions() {
        return requireNonNullElse(executions, isLong ? LONG_RUN_EXECUTIONS : 1_500);
    }

    /** Whole rounds of the nine kinds. */
    int faults() {
        return requireNonNullElse(faults, isLong ? 207 : 18);
    }

    int rate() {
        return requireNonNullElse(rate, isLong ? 200 : 60);
    }
}
