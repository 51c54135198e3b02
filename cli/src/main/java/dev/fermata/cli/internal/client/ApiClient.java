package dev.fermata.cli.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.cli.internal.terminal.TextFiles;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.MalformedJsonException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Spec.Target;

/** Calls the server's HTTP API, with the URL and token from the options or the environment. */
final class ApiClient {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Pattern SERVER_URL = Pattern.compile("(?i)https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?");

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server: FERMATA_URL, or else http://127.0.0.1:8080.")
    private @Nullable String url;

    // No option takes the token itself, because other users can read a process's arguments.
    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "A file with the token, instead of FERMATA_TOKEN.")
    private @Nullable Path tokenFile;

    @Spec(Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

    record Response(ExitCode exit, Json body) {}

    /** Parameters whose value is null are left out. */
    Response get(String path, Map<String, @Nullable Object> parameters) {
        String query = parameters.entrySet().stream()
                .filter(parameter -> parameter.getValue() != null)
                .map(parameter ->
                        parameter.getKey() + "=" + URLEncoder.encode(String.valueOf(parameter.getValue()), UTF_8))
                .collect(joining("&"));
        return send(query.isEmpty() ? path : path + "?" + query, HttpRequest.newBuilder());
    }

    Response post(String path, Object body) {
        return send(
                path,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/json")
                        .POST(BodyPublishers.ofString(Json.of(body).toString())));
    }

    private Response send(String path, HttpRequest.Builder request) {
        String server = server();
        request.header("Authorization", "Bearer " + token()).timeout(TIMEOUT);
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try {
            request.uri(URI.create(server + "/api/v1" + path));
            return parse(server, http.send(request.build(), BodyHandlers.ofString()));
        } catch (IllegalArgumentException invalidHostOrPort) {
            throw invalidUrl();
        } catch (ConnectException e) {
            throw new UnavailableException(
                    "Nothing answers at " + server + ". Start the server, or name another with --url.", e);
        } catch (HttpTimeoutException e) {
            throw new UnavailableException(
                    server + " did not answer in time. It may still have done what you asked.", e);
        } catch (IOException e) {
            throw new UnavailableException("The call to " + server + " broke off: " + Text.describe(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FermataException("The call to " + server + " was interrupted.", e);
        }
    }

    private static Response parse(String server, HttpResponse<String> response) {
        ExitCode exitCode = ExitCode.ofStatus(response.statusCode());
        try {
            return new Response(exitCode, Json.parse(response.body()));
        } catch (MalformedJsonException e) {
            String message = server + " answered " + response.statusCode() + " without JSON. Is it a Fermata server?";
            throw exitCode == ExitCode.UNAVAILABLE
                    ? new UnavailableException(message, e)
                    : new FermataException(message, e);
        }
    }

    private String server() {
        String given = url != null
                ? url.strip()
                : ProcessContext.of(command).variable("FERMATA_URL").orElse("http://127.0.0.1:8080");
        if (!SERVER_URL.matcher(given).matches()) {
            throw invalidUrl();
        }
        return given.replaceFirst("(/api/v1)?/*$", "");
    }

    private static InvalidInputException invalidUrl() {
        return new InvalidInputException(
                "--url and FERMATA_URL take an address such as https://fermata.example.com, with no user or query.");
    }

    private String token() {
        ProcessContext process = ProcessContext.of(command);
        String token = tokenFile == null
                ? process.variable("FERMATA_TOKEN").orElse("")
                : TextFiles.read(process.directory().resolve(tokenFile)).strip();
        if (token.isEmpty() || !CharMatcher.inRange('!', '~').matchesAllOf(token)) {
            throw new NotAllowedException(
                    "Put one token in FERMATA_TOKEN, or name a file with --token-file. \"fermata token create\" makes one.");
        }
        return token;
    }
}
