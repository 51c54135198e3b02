package dev.fermata.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.cli.internal.client.DecideCommand;
import dev.fermata.cli.internal.client.ExecutionCommand;
import dev.fermata.cli.internal.client.ListCommand;
import dev.fermata.cli.internal.client.ShowCommand;
import dev.fermata.cli.internal.client.StartCommand;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Times;
import dev.fermata.server.internal.http.UrlParts;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root command, and the program's entry point. */
@Command(
        name = "fermata",
        description = "Runs and calls Fermata, a durable workflow engine whose executions can wait for a person.",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "Exit codes:%n",
        versionProvider = FermataCommand.VersionProvider.class,
        subcommands = {
            ServeCommand.class,
            CheckCommand.class,
            MigrateCommand.class,
            SweepCommand.class,
            TokenCommand.class,
            UnsubscribeCommand.class,
            StartCommand.class,
            ListCommand.class,
            ShowCommand.class,
            DecideCommand.Approve.class,
            DecideCommand.Reject.class,
            ExecutionCommand.Cancel.class,
            ExecutionCommand.SkipUndo.class,
            ExecutionCommand.Erase.class
        })
public final class FermataCommand implements ProcessContext.Holder {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private final ProcessContext processContext;

    FermataCommand(ProcessContext processContext) {
        this.processContext = processContext;
    }

    public static void main(String[] args) {
        // Guice's bytecode generation uses sun.misc.Unsafe, which Java 25 warns of.
        System.setProperty("guice_bytecode_gen_option", "DISABLED");
        // JSON is UTF-8, even where cron or a container has set no locale.
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, UTF_8);
        System.exit(run(new ProcessContext(System.getenv(), Path.of(""), System.in, out, err), args));
    }

    static int run(ProcessContext processContext, String... args) {
        if (Stream.of(args).anyMatch(argument -> argument.contains("\uFFFD"))) {
            processContext.err().println("An argument has characters that Java could not decode. Set LC_ALL=C.UTF-8.");
            return ExitCode.WRONG_INPUT.code();
        }
        CommandLine line = new CommandLine(new FermataCommand(processContext))
                .setOut(processContext.out())
                .setErr(processContext.err())
                // A comment may begin with "@".
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, FermataCommand::duration)
                .registerConverter(UUID.class, FermataCommand::id)
                .setParameterExceptionHandler((failure, arguments) -> report(failure))
                .setExecutionExceptionHandler(FermataCommand::report);
        Map<String, String> exitCodes = new LinkedHashMap<>();
        Stream.of(ExitCode.values())
                .forEach(exitCode -> exitCodes.put(String.valueOf(exitCode.code()), exitCode.meaning()));
        line.getCommandSpec().usageMessage().exitCodeList(exitCodes);
        return line.execute(args);
    }

    @Override
    public ProcessContext processContext() {
        return processContext;
    }

    private static UUID id(String text) {
        return UrlParts.findUuid(text.strip())
                .orElseThrow(() -> new TypeConversionException(
                        Text.quote(text) + " is not an id. \"fermata list\" shows them, and takes a --key."));
    }

    private static Duration duration(String text) {
        try {
            return Times.duration(text);
        } catch (InvalidInputException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    private static int report(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        command.getErr().println(failure.getMessage());
        if (!UnmatchedArgumentException.printSuggestions(failure, command.getErr())) {
            command.usage(command.getErr());
        }
        return ExitCode.WRONG_INPUT.code();
    }

    private static int report(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof FermataException)) {
            throw failure;
        }
        String.valueOf(failure.getMessage()).lines().map(Text::printable).forEach(command.getErr()::println);
        return ExitCode.of(failure).code();
    }

    static final class VersionProvider implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "fermata "
                        + requireNonNullElse(
                                VersionProvider.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
