package dev.fermata.samples.demo;

import dev.fermata.error.FermataException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The demo's command line. */
@Command(
        name = "java -jar fermata-demo.jar",
        description = "Runs Fermata with its samples on 127.0.0.1, until Ctrl-C.",
        sortOptions = false,
        sortSynopsis = false,
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"1:The demo could not start.", "2:A flag is wrong."})
public final class DemoCommand implements Callable<Integer> {
    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port: ${DEFAULT-VALUE} by default, any free one for 0.")
    private int port = 8080;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the embedded PostgreSQL keeps its data: ${DEFAULT-VALUE} by default.")
    private Path data = Path.of("fermata-data");

    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            description = "Use this PostgreSQL instead. Several demos can share it.")
    private @Nullable String jdbcUrl;

    @Option(names = "--no-seed", description = "Leave out the example executions and schedules.")
    private boolean noSeed;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    DemoCommand() {}

    public static void main(String[] args) {
        // Guice's bytecode generation uses sun.misc.Unsafe, which Java 25 warns of.
        System.setProperty("guice_bytecode_gen_option", "DISABLED");
        System.exit(new CommandLine(new DemoCommand()).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        checkFlags();
        PrintWriter err = spec.commandLine().getErr();
        try (Demo demo = new Demo(new Terminal(spec.commandLine().getOut()))) {
            // Before the start, so that an early Ctrl-C does not leave PostgreSQL running.
            Runtime.getRuntime().addShutdownHook(new Thread(demo::close, "fermata-demo-stop"));
            demo.start(new Demo.Options(port, data, jdbcUrl, !noSeed));
            demo.awaitClose();
            return ExitCode.OK;
        } catch (FermataException | IllegalStateException | SQLException e) {
            err.println("The demo cannot start. " + e.getMessage());
            err.println("Run it with --help to see its flags.");
            return ExitCode.SOFTWARE;
        }
    }

    private void checkFlags() {
        if (port < 0 || port > 65_535) {
            throw wrong("--port must be between 0 and 65535, but is " + port + ".");
        }
        if (jdbcUrl != null && spec.commandLine().getParseResult().hasMatchedOption("--data")) {
            throw wrong("--data and --jdbc-url each name a database. Give only one of them.");
        }
        if (data.toString().isBlank()) {
            throw wrong("--data must name a directory.");
        }
    }

    private ParameterException wrong(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
