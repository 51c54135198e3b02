package dev.fermata.server.internal.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.nimbusds.jose.util.Resource;
import dev.fermata.server.internal.http.Hosts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLEncoder;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Calls to the provider, each limited in time and size. None follows a redirect. */
public final class ProviderCalls {
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final int MAX_BYTES = 1 << 20;

    public record Response(int status, String body) {}

    private ProviderCalls() {}

    /** Whether the address is https, or http on loopback, so that nobody can read or change the traffic. */
    public static boolean isProtected(URI address) {
        String host = address.getHost();
        if (host == null || address.getUserInfo() != null) {
            return false;
        }
        return "https".equalsIgnoreCase(address.getScheme())
                || (Hosts.isLoopback(host) && "http".equalsIgnoreCase(address.getScheme()));
    }

    static Resource get(URL address) throws IOException {
        Response response = read(open(address));
        if (response.status() != HttpURLConnection.HTTP_OK) {
            throw new IOException(address + " answered " + response.status());
        }
        return new Resource(response.body(), "application/json");
    }

    static Response get(URI address, String bearerToken) throws IOException {
        HttpURLConnection connection = open(address.toURL());
        connection.setRequestProperty("Authorization", "Bearer " + bearerToken);
        return read(connection);
    }

    public static Response post(URI address, Map<String, String> form, @Nullable String authorization)
            throws IOException {
        HttpURLConnection connection = open(address.toURL());
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/x-www-form-urlencoded");
        if (authorization != null) {
            connection.setRequestProperty("Authorization", authorization);
        }
        try (OutputStream out = connection.getOutputStream()) {
            out.write(encode(form).getBytes(UTF_8));
        }
        return read(connection);
    }

    static String encode(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(joining("&"));
    }

    private static HttpURLConnection open(URL address) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) address.openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Accept", "application/json");
        return connection;
    }

    private static Response read(HttpURLConnection connection) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TIMEOUT_MILLIS);
        int status = connection.getResponseCode();
        try (InputStream in = status < HttpURLConnection.HTTP_BAD_REQUEST
                ? connection.getInputStream()
                : connection.getErrorStream()) {
            return new Response(status, in == null ? "" : body(in, deadline));
        }
    }

    /** The connection's timeout applies to each read, so it alone would let a slow response go on for ever. */
    private static String body(InputStream in, long deadline) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        byte[] chunk = new byte[8_192];
        for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
            body.write(chunk, 0, length);
            if (body.size() > MAX_BYTES) {
                throw new IOException("The answer has more than " + MAX_BYTES + " bytes");
            } else if (System.nanoTime() - deadline > 0) {
                throw new IOException("The answer took more than " + TIMEOUT_MILLIS + " ms");
            }
        }
        return body.toString(UTF_8);
    }
}
