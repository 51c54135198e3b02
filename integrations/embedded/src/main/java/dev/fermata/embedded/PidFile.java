package dev.fermata.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A server's {@code postmaster.pid}. After a crash the file may be stale, cut short or garbled. */
final class PidFile {
    /** The server records its start a moment after its process has begun, and in whole seconds. */
    private static final Duration START_TOLERANCE = Duration.ofSeconds(10);

    private final Path data;
    private final Path file;

    PidFile(Path data) {
        this.data = data;
        this.file = data.resolve("postmaster.pid");
    }

    /** The process id is on the first line, and the port on the fourth. */
    Optional<Integer> portOfRunningServer() throws IOException {
        List<String> lines = lines();
        if (lines.size() < 4
                || !lines.get(0).matches("\\d{1,18}")
                || !lines.get(3).matches("\\d{1,5}")) {
            return Optional.empty();
        }
        return ProcessHandle.of(Long.parseLong(lines.get(0)))
                .filter(Binaries::isRunBy)
                .map(process -> Integer.parseInt(lines.get(3)));
    }

    /**
     * The process that wrote the file, if it still runs. The second and third lines, its directory and its start,
     * distinguish it from the server that a copied file names, and from a later process with the same id.
     */
    Optional<ProcessHandle> writer() throws IOException {
        List<String> lines = Files.exists(file) ? lines() : List.of();
        if (lines.size() < 3
                || !lines.get(0).matches("\\d{1,18}")
                || !lines.get(1).replace('\\', '/').equals(data.toString().replace('\\', '/'))
                || !lines.get(2).matches("\\d{1,12}")) {
            return Optional.empty();
        }
        Instant recordedStart = Instant.ofEpochSecond(Long.parseLong(lines.get(2)));
        return ProcessHandle.of(Long.parseLong(lines.get(0)))
                .filter(Binaries::isRunBy)
                .filter(process -> process.info()
                        .startInstant()
                        .filter(began ->
                                Duration.between(began, recordedStart).abs().compareTo(START_TOLERANCE) <= 0)
                        .isPresent());
    }

    /** PostgreSQL will not start while the id in the file is alive, even if that is now some other program. */
    void deleteIfMisleading() throws IOException {
        if (Files.notExists(file)) {
            return;
        }
        String pid = lines().stream().findFirst().orElse("");
        boolean misleading = !pid.matches("-?\\d{1,18}")
                || ProcessHandle.of(Math.abs(Long.parseLong(pid)))
                        .filter(process -> !Binaries.isRunBy(process))
                        .isPresent();
        if (misleading) {
            Files.delete(file);
        }
    }

    private List<String> lines() throws IOException {
        return new String(Files.readAllBytes(file), UTF_8).lines().toList();
    }
}
