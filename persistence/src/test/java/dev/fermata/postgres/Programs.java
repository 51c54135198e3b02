package dev.fermata.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.Driver;

/** Installed programs that some tests need, and how they reach the tests' server. */
final class Programs {
    private Programs() {}

    /** Skips the test unless the environment variable is set. Once it is, a missing program fails the test. */
    static Path named(String variable, String what) {
        String path = System.getenv(variable);
        assumeTrue(path != null, "Set " + variable + " to " + what + " to run this test.");
        return Path.of(path);
    }

    /** The URL as libpq's environment variables. */
    static Map<String, String> environment(String jdbcUrl) {
        Properties parts = Objects.requireNonNull(Driver.parseURL(jdbcUrl, null));
        return Map.of(
                "PGHOST", parts.getProperty("PGHOST"),
                "PGPORT", parts.getProperty("PGPORT"),
                "PGDATABASE", parts.getProperty("PGDBNAME"),
                "PGUSER", parts.getProperty("user"),
                "PGPASSWORD", parts.getProperty("password", ""));
    }

    static void run(String jdbcUrl, Object... command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                List.of(command).stream().map(String::valueOf).toList());
        builder.environment().putAll(environment(jdbcUrl));
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s: %s", command[0], output).isZero();
    }
}
