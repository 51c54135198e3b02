package dev.fermata.cli.internal.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.error.InvalidInputException;
import dev.fermata.json.Json;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Takes a suspension's id, never an execution's: by now the execution may be waiting for another decision. */
@SuppressWarnings("NullAway.Init") // Set by picocli.
public abstract class DecideCommand extends ClientCommand {
    @Command(name = "approve", description = "Approves a suspension.")
    public static final class Approve extends DecideCommand {
        @Option(names = "--answers", paramLabel = "JSON", description = "The answers to the approval's form.")
        private @Nullable String answers;

        @Option(
                names = "--edits",
                paramLabel = "JSON",
                description = "New values for editable fields, such as {\"amount\": 120}.")
        private @Nullable String edits;

        @Override
        ApiClient.Response request() {
            return decide("approve", parse("--answers", answers), parse("--edits", edits));
        }

        private static @Nullable Json parse(String option, @Nullable String json) {
            try {
                return json == null ? null : Json.parse(json);
            } catch (InvalidInputException e) {
                throw new InvalidInputException(option + ": " + e.getMessage());
            }
        }
    }

    @Command(name = "reject", description = "Rejects a suspension.")
    public static final class Reject extends DecideCommand {
        @Override
        ApiClient.Response request() {
            return decide("reject", null, null);
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Body(
            @Nullable String comment,
            @Nullable Boolean override,
            @Nullable String payloadDigest,
            @Nullable String onBehalfOf,
            @Nullable Json answers,
            @Nullable Json edits) {}

    @Parameters(paramLabel = "SUSPENSION", description = "Its id, from \"list suspensions\". Not the execution's.")
    private UUID id;

    @Option(names = "--comment", paramLabel = "TEXT", description = "Goes into the history.")
    private @Nullable String comment;

    @Option(names = "--override", description = "As an admin, decide in place of those who are asked.")
    private @Nullable Boolean override;

    @Option(
            names = "--payload-digest",
            paramLabel = "DIGEST",
            description = "The payloadDigest that \"show\" printed. Needed once the payload has been edited.")
    private @Nullable String digest;

    @Option(
            names = "--on-behalf-of",
            paramLabel = "USER",
            description = "Whose vote to cast, if you are a substitute for several people.")
    private @Nullable String onBehalfOf;

    ApiClient.Response decide(String action, @Nullable Json answers, @Nullable Json edits) {
        return client.post(
                "/suspensions/" + id + "/" + action, new Body(comment, override, digest, onBehalfOf, answers, edits));
    }

    @Override
    void print(Json suspension) {
        boolean isOpen = suspension.as(JsonNode.class).path("status").asText().equals("pending");
        output.summary(
                suspension,
                Set.of("id", "executionId", "title", "status", isOpen ? "voting.approvalsMissing" : "closedAt")
                        ::contains);
    }
}
