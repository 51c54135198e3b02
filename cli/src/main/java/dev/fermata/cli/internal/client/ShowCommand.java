package dev.fermata.cli.internal.client;

import dev.fermata.cli.internal.terminal.ExitCode;
import java.util.HashMap;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Shows an execution or a suspension.")
@SuppressWarnings("NullAway.Init") // Set by picocli.
public final class ShowCommand extends ClientCommand {
    @Parameters(paramLabel = "ID", description = "The id of either.")
    private UUID id;

    @Override
    ApiClient.Response request() {
        ApiClient.Response execution = client.get("/executions/" + id, new HashMap<>());
        if (execution.exit() != ExitCode.NOT_FOUND) {
            return execution;
        }
        ApiClient.Response suspension = client.get("/suspensions/" + id, new HashMap<>());
        return suspension.exit() == ExitCode.NOT_FOUND ? execution : suspension;
    }
}
