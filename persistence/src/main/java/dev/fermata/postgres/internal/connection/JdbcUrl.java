package dev.fermata.postgres.internal.connection;

import static dev.fermata.error.Localizable.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.fermata.error.InvalidInputException;
import dev.fermata.postgres.internal.sql.BorrowedConnection;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** A user's JDBC URL, split into an address and the driver's properties, with Fermata's defaults added. */
final class JdbcUrl {
    /** The driver's own defaults wait for ever on a dead peer, and put row values into exceptions. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "ApplicationName", "fermata",
            "loginTimeout", "30",
            "socketTimeout", String.valueOf(BorrowedConnection.DEFAULT_TIMEOUT.toSeconds()),
            "tcpKeepAlive", "true",
            "logServerErrorDetail", "false");

    private static final int SECONDS_FOR_ONE_OF_SEVERAL_HOSTS = 5;

    private final Properties properties;

    JdbcUrl(String url, @Nullable String user, @Nullable String password) {
        // Checked first and never quoted: the driver logs a URL that it cannot read, and a URL may hold a password.
        boolean plausible = url.matches("jdbc:postgresql:(//[^/?@]*/)?[^/?@]*(\\?.*)?");
        Properties parsed = plausible ? Driver.parseURL(url, null) : null;
        if (parsed == null) {
            throw new InvalidInputException(text("store.url"));
        }
        properties = parsed;
        DEFAULTS.forEach(properties::putIfAbsent);
        int secondsForAHost = loginTimeout();
        if (properties.getProperty("PGHOST").contains(",")) {
            properties.putIfAbsent("targetServerType", "primary");
            secondsForAHost = SECONDS_FOR_ONE_OF_SEVERAL_HOSTS;
        }
        // A serverless database that is waking up may delay either of these two steps.
        properties.putIfAbsent("connectTimeout", String.valueOf(secondsForAHost));
        properties.putIfAbsent("sslResponseTimeout", String.valueOf(secondsForAHost * 1000));
        if (user != null && password != null) {
            properties.setProperty("user", user);
            properties.setProperty("password", password);
        }
    }

    /** The URL without its parameters, so that it can be logged and none of them overrides a property. */
    String address() {
        String hosts = Streams.zip(
                        Arrays.stream(properties.getProperty("PGHOST").split(",", -1)),
                        Arrays.stream(properties.getProperty("PGPORT").split(",", -1)),
                        (host, port) -> host + ":" + port)
                .collect(joining(","));
        return "jdbc:postgresql://" + hosts + "/" + URLEncoder.encode(properties.getProperty("PGDBNAME", ""), UTF_8);
    }

    /** A copy. It includes what the driver does not know, which its plug-ins may. */
    Properties properties() {
        Properties copy = new Properties();
        copy.putAll(properties);
        return copy;
    }

    private int loginTimeout() {
        String given = properties.getProperty("loginTimeout");
        if (!given.matches("\\d{1,6}(\\.\\d+)?")) {
            throw new InvalidInputException(text("store.loginTimeout"));
        }
        return (int) Math.ceil(Double.parseDouble(given));
    }
}
