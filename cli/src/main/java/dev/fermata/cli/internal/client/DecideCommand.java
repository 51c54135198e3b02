package dev.fermata.cli.internal.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Takes a suspension's id and never an execution's, whose question may have changed since the caller looked. */
@SuppressWarnings("NullAway.Init") // Set by picocli.
public abstract class DecideCommand extends ClientCommand {
    @Command(name = "approve", description = "Approves a suspension.")
    public static final class Approve extends DecideCommand {}

    @Command(name = "reject", description = "Rejects a suspension.")
    public static final class Reject extends DecideCommand {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Body(
            @Nullable String comment,
            @Nullable Boolean override,
            @Nullable String payloadDigest) {}

    @Parameters(paramLabel = "SUSPENSION", description = "The suspension's id.")
    private UUID id;

    @Option(names = "--comment", paramLabel = "TEXT", description = "Goes into the history.")
    private @Nullable String comment;

    @Option(names = "--override", description = "As an admin, decide in place of those who are asked.")
    private @Nullable Boolean override;

    @Option(
            names = "--digest",
            paramLabel = "DIGEST",
            description = "The payloadDigest that \"show\" printed. Needed once the payload has been edited.")
    private @Nullable String digest;

    @Spec
    private CommandSpec command;

    @Override
    Remote.Answer ask() {
        return remote.post("/suspensions/" + id + "/" + command.name(), new Body(comment, override, digest));
    }
}
