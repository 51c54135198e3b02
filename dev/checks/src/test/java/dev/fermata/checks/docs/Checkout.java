package dev.fermata.checks.docs;

import static dev.fermata.testsupport.Repository.ROOT;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The repository's own files, without what builds and tools leave in it. */
final class Checkout {
    private static final Set<String> GENERATED = Set.of(".git", ".idea", "target", "node_modules", "fermata-data");

    private Checkout() {}

    static List<Path> files() {
        return below(ROOT).sorted().toList();
    }

    static List<Path> pages() {
        return files().stream().filter(file -> file.toString().endsWith(".md")).toList();
    }

    private static Stream<Path> below(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries
                    .filter(entry -> !GENERATED.contains(entry.getFileName().toString()))
                    .toList()
                    .stream()
                    .flatMap(entry -> Files.isDirectory(entry) ? below(entry) : Stream.of(entry));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
