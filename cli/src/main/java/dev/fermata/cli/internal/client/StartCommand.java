package dev.fermata.cli.internal.client;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.cli.internal.terminal.TextFiles;
import dev.fermata.error.InvalidInputException;
import dev.fermata.json.Json;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "start", description = "Starts an execution.")
@SuppressWarnings("NullAway.Init") // Set by picocli.
public final class StartCommand extends ClientCommand {
    private record Body(String workflow, @Nullable String key, Json input) {}

    @Parameters(paramLabel = "WORKFLOW", description = "The workflow's name.")
    private String workflow;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "Makes it safe to repeat: the same key starts nothing new.")
    private @Nullable String key;

    @Option(names = "--input", paramLabel = "JSON", description = "The input; {} by default.")
    private @Nullable String input;

    @Option(
            names = "--input-file",
            paramLabel = "FILE",
            description = "A file with the input, or - for standard input.")
    private @Nullable String inputFile;

    @Spec
    private CommandSpec command;

    @Override
    ApiClient.Response request() throws IOException {
        return client.post("/executions", new Body(workflow, key, Json.parse(inputText())));
    }

    private String inputText() throws IOException {
        if (inputFile == null) {
            return requireNonNullElse(input, "{}");
        } else if (input != null) {
            throw new InvalidInputException("Give --input or --input-file, not both.");
        }
        ProcessContext process = ProcessContext.of(command);
        return inputFile.equals("-")
                ? TextFiles.read(process.in(), "Standard input")
                : TextFiles.read(process.directory().resolve(inputFile));
    }
}
