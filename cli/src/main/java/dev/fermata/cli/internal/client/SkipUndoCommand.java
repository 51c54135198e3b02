package dev.fermata.cli.internal.client;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "skip-undo", description = "Gives up the undo that has stalled an execution.")
@SuppressWarnings("NullAway.Init") // Set by picocli.
public final class SkipUndoCommand extends ClientCommand {
    private record Body(String reason, @Nullable String undoKey) {}

    @Parameters(paramLabel = "EXECUTION", description = "The execution's id.")
    private UUID id;

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Goes into the history.")
    private String reason;

    @Option(names = "--undo-key", paramLabel = "KEY", description = "Skips only the undo with this stalledUndoKey.")
    private @Nullable String undoKey;

    @Override
    ApiClient.Response request() {
        return client.post("/executions/" + id + "/skip-undo", new Body(reason, undoKey));
    }
}
