package dev.fermata.cli.internal.client;

import dev.fermata.error.InvalidInputException;
import java.util.Map;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "erase", description = "Erases the personal data of an execution that has ended, and of all below it.")
@SuppressWarnings("NullAway.Init") // Set by picocli.
public final class EraseCommand extends ClientCommand {
    @Parameters(paramLabel = "EXECUTION", description = "The execution's id.")
    private UUID id;

    @Option(names = "--yes", description = "Confirms it. It cannot be undone.")
    private boolean confirmed;

    @Override
    ApiClient.Response request() {
        if (!confirmed) {
            throw new InvalidInputException("Erasing cannot be undone. Add --yes to go ahead.");
        }
        return client.post("/executions/" + id + "/erase", Map.of());
    }
}
