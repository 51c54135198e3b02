package dev.fermata.cli.internal.client;

import dev.fermata.error.InvalidInputException;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Acts on one execution. */
@SuppressWarnings("NullAway.Init") // Set by picocli.
public abstract class ExecutionCommand extends ClientCommand {
    @Command(name = "cancel", description = "Cancels an execution.")
    public static final class Cancel extends ExecutionCommand {
        private record CancelBody(@Nullable String reason) {}

        @Option(names = "--reason", paramLabel = "TEXT", description = "Goes into the history.")
        private @Nullable String reason;

        @Override
        ApiClient.Response request() {
            return post("cancel", new CancelBody(reason));
        }
    }

    @Command(name = "skip-undo", description = "Gives up the undo that has stalled an execution.")
    public static final class SkipUndo extends ExecutionCommand {
        private record SkipUndoBody(String reason, @Nullable String undoKey) {}

        @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Goes into the history.")
        private String reason = "";

        @Option(names = "--undo-key", paramLabel = "KEY", description = "Skips only the undo with this stalledUndoKey.")
        private @Nullable String undoKey;

        @Override
        ApiClient.Response request() {
            return post("skip-undo", new SkipUndoBody(reason, undoKey));
        }
    }

    @Command(
            name = "erase",
            description = "Erases the personal data of an execution that has ended, and of all below it.")
    public static final class Erase extends ExecutionCommand {
        @Option(names = "--yes", description = "Confirms it. It cannot be undone.")
        private boolean confirmed;

        @Override
        ApiClient.Response request() {
            if (!confirmed) {
                throw new InvalidInputException("Erasing cannot be undone. Add --yes to go ahead.");
            }
            return post("erase", Map.of());
        }
    }

    @Parameters(paramLabel = "EXECUTION", description = "The execution's id.")
    private UUID id;

    ApiClient.Response post(String action, Object body) {
        return client.post("/executions/" + id + "/" + action, body);
    }
}
