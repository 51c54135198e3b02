package dev.fermata.cli.internal;

import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.config.ConfigReader;
import dev.fermata.cli.internal.terminal.ProcessContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Spec.Target;

/** Finds the configuration. */
final class ConfigOption {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The configuration: FERMATA_CONFIG, or else fermata.yaml if it is there.")
    private @Nullable Path file;

    @Spec(Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

    Config read() {
        ProcessContext process = ProcessContext.of(command);
        Path directory = process.directory();
        Optional<Path> found = Optional.ofNullable(file)
                .or(() -> process.variable("FERMATA_CONFIG").map(Path::of))
                .map(directory::resolve)
                .or(() -> Stream.of("fermata.yaml", "fermata.yml")
                        .map(directory::resolve)
                        .filter(Files::exists)
                        .findFirst());
        return ConfigReader.read(found.orElse(null), process);
    }
}
