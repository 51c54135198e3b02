package dev.fermata.benchmarks;

import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.engine.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;

/** Exits with 0 if every run passed its checks, 1 if one did not, and 2 if it could not begin. */
public final class BenchmarkCommand {
    /** Before this, DBOS has no virtual threads, and stalls once its few threads all wait for a decision. */
    private static final int OLDEST_JAVA_FOR_DBOS = 21;

    private BenchmarkCommand() {}

    public static void main(String[] arguments) throws IOException {
        try {
            System.exit(run(List.of(arguments)));
        } catch (CommandLine.ParameterException | IllegalArgumentException | IllegalStateException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    private static int run(List<String> arguments) throws IOException {
        Options options = Options.parse(arguments);
        if (options.help) {
            CommandLine.usage(new Options(), System.out);
            return 0;
        }
        checkPlan(options);
        Files.createDirectories(options.output);
        Server server = options.jdbcUrl == null ? Server.start() : Server.at(options.jdbcUrl);
        Report report = new Report(Conditions.of(options, server));
        BenchmarkRunner runner =
                new BenchmarkRunner(options, new EngineMain.Setup(arguments, server.address()), report);
        // In a hook, because Ctrl-C must not leave a server or an engine running either.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            runner.close();
            server.close();
        }));
        runner.run();
        System.out.print(report.markdown());
        System.err.println("The report is also in " + options.output.resolve("report.md"));
        return report.hasFailures() ? 1 : 0;
    }

    private static void checkPlan(Options options) {
        Set<Product> products = options.products();
        if (products.isEmpty()) {
            throw new IllegalArgumentException("There is nothing to run: db-scheduler takes part only in the storm.");
        }
        if (products.contains(Product.DBOS) && Runtime.version().feature() < OLDEST_JAVA_FOR_DBOS) {
            throw new IllegalArgumentException("DBOS needs Java " + OLDEST_JAVA_FOR_DBOS + " or later, but this is "
                    + Runtime.version().feature()
                    + ". Point JAVA_HOME at a newer JDK, or leave DBOS out with --engines.");
        }
    }
}
