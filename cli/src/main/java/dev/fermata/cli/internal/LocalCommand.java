package dev.fermata.cli.internal;

import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.config.ConfigReader;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.ProcessContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that reads the configuration, and may start a database or an engine for as long as it runs. */
abstract class LocalCommand implements Callable<Integer> {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The configuration: FERMATA_CONFIG, or else fermata.yaml if it is there.")
    private @Nullable Path configFile;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec command;

    abstract ExitCode run(Config config, ProcessContext process, RunningServices services) throws InterruptedException;

    @Override
    public Integer call() throws InterruptedException {
        ProcessContext process = ProcessContext.of(command);
        Config config = ConfigReader.read(findConfig(process).orElse(null), process);
        try (RunningServices services = new RunningServices()) {
            return run(config, process, services).code();
        }
    }

    private Optional<Path> findConfig(ProcessContext process) {
        return Optional.ofNullable(configFile)
                .or(() -> process.variable("FERMATA_CONFIG").map(Path::of))
                .map(process.directory()::resolve)
                .or(() -> Stream.of("fermata.yaml", "fermata.yml")
                        .map(process.directory()::resolve)
                        .filter(Files::exists)
                        .findFirst());
    }
}
