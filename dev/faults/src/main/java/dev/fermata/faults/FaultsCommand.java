package dev.fermata.faults;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine;

/** Exits with 0 if the run passed, 1 if it did not, and 2 if it could not be carried out. */
public final class FaultsCommand {
    private FaultsCommand() {}

    @SuppressWarnings("CatchAndPrintStackTrace") // Clients' threads would keep the JVM alive.
    public static void main(String[] arguments) {
        int status = 2;
        try {
            status = run(Options.parse(arguments));
        } catch (CommandLine.ParameterException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
        } catch (Exception e) {
            e.printStackTrace();
        }
        System.exit(status);
    }

    private static int run(Options options) throws Exception {
        if (options.help) {
            CommandLine.usage(new Options(), System.out);
            return 0;
        }
        Path runs = Files.createDirectories(options.repository.resolve("dev/faults/target/runs"));
        Path output =
                Files.createTempDirectory(runs, "seed-" + options.seed + "-").toAbsolutePath();
        System.err.println("The ledger, the logs and the database are in " + output);
        Report report;
        try (Run run = new Run(options, output)) {
            // Ctrl-C must not leave a server or a frozen instance behind.
            Runtime.getRuntime().addShutdownHook(new Thread(run::close));
            report = run.perform();
        }
        System.out.print(report.markdown());
        Files.writeString(output.resolve("report.md"), report.markdown());
        if (report.hasPassed()) {
            PathUtils.deleteDirectory(output.resolve("postgres"));
        }
        return report.hasPassed() ? 0 : 1;
    }
}
