package dev.fermata.faults.cluster;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** One process's wall clock, which libfaketime reads from a file. Its monotonic clock stays true. */
record FakeTime(Path file) {
    static Path library() {
        return Stream.of("/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib")
                .map(folder -> Path.of(folder, "faketime", "libfaketimeMT.so.1"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "Skewing a clock needs Linux and libfaketime. On Debian: apt-get install libfaketime"));
    }

    /** The library leaves these behind when its process is killed. */
    static void cleanUpAfter(Process process) {
        Stream.of("faketime_shm_", "sem.faketime_sem_")
                .forEach(name ->
                        Path.of("/dev/shm", name + process.pid()).toFile().delete());
    }

    Map<String, String> environment() {
        return Map.of(
                "LD_PRELOAD", library().toString(),
                "FAKETIME_TIMESTAMP_FILE", file.toString(),
                "FAKETIME_CACHE_DURATION", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                // With that fix, a JVM's timed waits return at once.
                "FAKETIME_FORCE_MONOTONIC_FIX", "0",
                "NO_FAKE_STAT", "1");
    }

    void set(long seconds) {
        try {
            Path draft = file.resolveSibling(file.getFileName() + ".new");
            Files.move(Files.writeString(draft, "%+d\n".formatted(seconds)), file, ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
