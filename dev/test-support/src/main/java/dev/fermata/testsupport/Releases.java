package dev.fermata.testsupport;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What each release of a module has promised, in its {@code src/test/releases/VERSION}. With {@code
 * -Dfermata.freeze=VERSION}, today's state is first written there.
 */
public final class Releases {
    private static final Path FOLDER = Path.of("src", "test", "releases");

    private Releases() {}

    /** The file's text by version. Every release must have the file, and there must be a release. */
    public static Map<String, String> frozen(String file, String today) throws IOException {
        String freezing = System.getProperty("fermata.freeze");
        if (freezing != null) {
            Files.writeString(Files.createDirectories(FOLDER.resolve(freezing)).resolve(file), today + "\n");
        }
        Map<String, String> texts = new TreeMap<>();
        try (Stream<Path> releases = Files.list(FOLDER)) {
            for (Path release : releases.filter(Files::isDirectory).toList()) {
                texts.put(release.getFileName().toString(), Files.readString(release.resolve(file)));
            }
        }
        if (texts.isEmpty()) {
            throw new IOException(FOLDER.toAbsolutePath() + " has no release.");
        }
        return texts;
    }

    /** The lines of each release's {@code names.txt} that are not among today's names. */
    public static List<String> namesLost(Collection<String> today) throws IOException {
        return frozen("names.txt", String.join("\n", new TreeSet<>(today))).entrySet().stream()
                .flatMap(release -> release.getValue()
                        .lines()
                        .filter(name -> !today.contains(name))
                        .map(name -> name + " (" + release.getKey() + ")"))
                .toList();
    }
}
