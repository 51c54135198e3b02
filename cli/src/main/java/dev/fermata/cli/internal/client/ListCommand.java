package dev.fermata.cli.internal.client;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Lists executions, newest first, or suspensions, soonest deadline first.")
public final class ListCommand extends ClientCommand {
    enum Kind {
        EXECUTIONS,
        SUSPENSIONS
    }

    @Parameters(paramLabel = "KIND", arity = "0..1", description = "executions (the default) or suspensions.")
    private Kind kind = Kind.EXECUTIONS;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "Such as suspended or stalled, or pending for suspensions.")
    private @Nullable String status;

    @Option(names = "--workflow", paramLabel = "NAME", description = "Only this workflow's executions.")
    private @Nullable String workflow;

    @Option(names = "--key", paramLabel = "KEY", description = "Only executions with this key.")
    private @Nullable String key;

    @Option(names = "--execution", paramLabel = "ID", description = "Only this execution's suspensions.")
    private @Nullable UUID execution;

    @Option(names = "--limit", paramLabel = "N", description = "How many to show, at most 1,000.")
    private @Nullable Integer limit;

    @Option(names = "--cursor", paramLabel = "CURSOR", description = "Where the last page ended.")
    private @Nullable String cursor;

    @Override
    ApiClient.Response request() {
        if (kind == Kind.EXECUTIONS ? execution != null : (workflow != null || key != null)) {
            throw new InvalidInputException(
                    "--workflow and --key go with executions, and --execution with suspensions.");
        }
        Map<String, @Nullable Object> query = new HashMap<>();
        query.put("status", status);
        query.put("workflow", workflow);
        query.put("key", key);
        query.put("executionId", execution);
        query.put("limit", limit);
        query.put("cursor", cursor);
        return client.get("/" + EnumNames.of(kind), query);
    }

    @Override
    void print(Json page) {
        if (kind == Kind.EXECUTIONS) {
            output.page(page, "id", "workflow", "status", "node", "createdAt", "key");
        } else {
            output.page(page, "id", "status", "expiresAt", "title");
        }
    }
}
