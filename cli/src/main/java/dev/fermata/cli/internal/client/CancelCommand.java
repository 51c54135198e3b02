package dev.fermata.cli.internal.client;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cancel", description = "Cancels an execution.")
@SuppressWarnings("NullAway.Init") // Set by picocli.
public final class CancelCommand extends ClientCommand {
    private record Body(@Nullable String reason) {}

    @Parameters(paramLabel = "EXECUTION", description = "The execution's id.")
    private UUID id;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Goes into the history.")
    private @Nullable String reason;

    @Override
    ApiClient.Response request() {
        return client.post("/executions/" + id + "/cancel", new Body(reason));
    }
}
