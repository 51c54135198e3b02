package dev.fermata.cli.internal.client;

import dev.fermata.cli.internal.terminal.Exit;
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
    Remote.Answer ask() {
        Remote.Answer execution = remote.get("/executions/" + id, new HashMap<>());
        if (execution.exit() != Exit.NOT_FOUND) {
            return execution;
        }
        Remote.Answer suspension = remote.get("/suspensions/" + id, new HashMap<>());
        return suspension.exit() == Exit.NOT_FOUND ? execution : suspension;
    }
}
