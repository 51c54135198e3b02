package dev.fermata.cli.internal;

import dev.fermata.Tenant;
import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.Output;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.server.ApiToken;
import dev.fermata.server.ApiTokens;
import dev.fermata.server.Caller;
import dev.fermata.server.NewApiToken;
import dev.fermata.server.internal.http.UrlParts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Works on the database and not through the server, so that the first token needs no other. */
@Command(
        name = "token",
        description = "Creates, lists and revokes API tokens.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {TokenCommand.Create.class, TokenCommand.Listing.class, TokenCommand.Revoke.class})
final class TokenCommand {
    TokenCommand() {}

    private record View(
            UUID id,
            String tenant,
            String user,
            List<String> groups,
            List<String> roles,
            String label,
            String status,
            Instant createdAt,
            Optional<Instant> expiresAt) {
        static View of(ApiToken token) {
            Actor actor = token.caller().actor();
            String ended = token.revokedAt().isPresent() ? "revoked" : "expired";
            return new View(
                    token.id(),
                    token.caller().tenant(),
                    actor.id(),
                    actor.groups().stream().sorted().toList(),
                    Stream.of(Role.values())
                            .filter(actor::hasRole)
                            .map(EnumNames::of)
                            .toList(),
                    token.label(),
                    token.isValid() ? "valid" : ended,
                    token.createdAt(),
                    token.expiresAt());
        }
    }

    abstract static class Action extends LocalCommand {
        @Option(names = "--tenant", paramLabel = "NAME", description = "The tenant; \"default\" by default.")
        String tenant = Tenant.DEFAULT;

        @Mixin
        final Output output = new Output();

        abstract void run(ApiTokens tokens);

        @Override
        ExitCode run(Config config, ProcessContext process, RunningServices services) {
            run(ApiTokens.of(services.idleEngine(config, process.directory())));
            return ExitCode.DONE;
        }
    }

    @Command(name = "create", description = "Makes a token and prints it, once.")
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    static final class Create extends Action {
        private record Created(UUID id, String token) {}

        @Parameters(paramLabel = "USER", description = "The user that it authenticates.")
        private String user;

        @Option(names = "--group", paramLabel = "GROUP", description = "A group of the user's. May be repeated.")
        private List<String> groups = new ArrayList<>();

        @Option(
                names = "--role",
                paramLabel = "ROLE",
                split = ",",
                description = "admin, starter, or monitor for the metrics; none by default.")
        private List<Role> roles = new ArrayList<>();

        @Option(names = "--label", paramLabel = "TEXT", description = "What it is for.")
        private String label = "command line";

        @Option(names = "--expires-in", paramLabel = "DURATION", description = "Such as 90d; never by default.")
        private @Nullable Duration lifetime;

        @Override
        void run(ApiTokens tokens) {
            Actor actor = Actor.of(user).withGroups(groups);
            for (Role role : roles) {
                actor = actor.withRole(role);
            }
            Caller caller = Caller.of(tenant, actor);
            NewApiToken created =
                    lifetime == null ? tokens.create(caller, label) : tokens.create(caller, label, lifetime);
            ApiToken token = created.token();
            String secret = created.secret();
            output.line(
                    output.isJson() ? Json.of(new Created(token.id(), secret)).toString() : secret);
            output.note("Created " + token + ". Its secret cannot be shown again.");
        }
    }

    @Command(name = "list", description = "Lists a tenant's tokens, newest first, without their secrets.")
    static final class Listing extends Action {
        private record Views(List<View> items, Optional<String> next) {}

        @Option(names = "--cursor", paramLabel = "CURSOR", description = "Where the last page ended.")
        private @Nullable String cursor;

        @Override
        void run(ApiTokens tokens) {
            PageRequest first = PageRequest.first(1_000);
            Page<ApiToken> page = tokens.list(tenant, cursor == null ? first : first.after(cursor));
            output.page(
                    Json.of(new Views(page.items().stream().map(View::of).toList(), page.next())),
                    "id",
                    "user",
                    "roles",
                    "groups",
                    "status",
                    "expiresAt",
                    "label");
        }
    }

    @Command(name = "revoke", description = "Ends a token at once, on every server.")
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    static final class Revoke extends Action {
        private record Revoked(UUID id, String status) {}

        @Parameters(paramLabel = "ID", description = "The token's id, as \"token list\" shows it.")
        private String id;

        @Override
        void run(ApiTokens tokens) {
            // The usual message would quote what may be a secret.
            UUID parsed = UrlParts.findUuid(id.strip())
                    .orElseThrow(() -> new InvalidInputException(
                            "Name the token by its id, as \"fermata token list\" shows it, and not by its secret."));
            tokens.revoke(tenant, parsed);
            output.object(Json.of(new Revoked(parsed, "revoked")));
        }
    }
}
