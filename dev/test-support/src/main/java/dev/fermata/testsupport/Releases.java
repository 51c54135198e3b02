package dev.fermata.testsupport;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What each release of a module has promised, in its {@code src/test/releases/VERSION}. With
 * {@code -Dfermata.freeze=VERSION}, the present state is first recorded as that release. A record is never replaced,
 * since that would hide what has been lost since.
 */
public final class Releases {
    private static final Pattern RELEASE_HEADING = Pattern.compile("^## (\\d\\S*)$", Pattern.MULTILINE);

    private final Path folder;
    private final List<String> versions;

    Releases(Path folder, List<String> versions) {
        this.folder = folder;
        this.versions = versions;
    }

    /** The released versions: those whose heading in the changelog is the bare number. There is at least one. */
    public static List<String> versions() {
        List<String> versions = RELEASE_HEADING
                .matcher(Repository.read(Repository.ROOT.resolve("CHANGELOG.md")))
                .results()
                .map(heading -> heading.group(1))
                .toList();
        if (versions.isEmpty()) {
            throw new IllegalStateException("CHANGELOG.md names no release.");
        }
        return versions;
    }

    /** The file's text by version. Every release must have the file, and it must not be empty. */
    public static Map<String, String> frozen(String file, String today) throws IOException {
        Releases releases = new Releases(Path.of("src", "test", "releases"), versions());
        String freezing = System.getProperty("fermata.freeze");
        if (freezing != null) {
            releases.record(freezing, file, today);
        }
        return releases.read(file);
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

    void record(String version, String file, String text) throws IOException {
        Path record = Files.createDirectories(folder.resolve(version)).resolve(file);
        if (Files.exists(record)
                && !Files.readString(record)
                        .lines()
                        .toList()
                        .equals(text.lines().toList())) {
            throw new IOException(record + " is recorded already, with other content. Record a new version.");
        }
        Files.writeString(record, text + "\n");
    }

    Map<String, String> read(String file) throws IOException {
        TreeSet<String> recorded = new TreeSet<>(versions);
        try (Stream<Path> entries = Files.list(folder)) {
            entries.filter(Files::isDirectory)
                    .forEach(entry -> recorded.add(entry.getFileName().toString()));
        }
        Map<String, String> texts = new TreeMap<>();
        for (String version : recorded) {
            Path record = folder.resolve(version).resolve(file);
            String text = Files.exists(record) ? Files.readString(record) : "";
            if (text.isBlank()) {
                throw new IOException(record.toAbsolutePath() + " is missing or empty.");
            }
            texts.put(version, text);
        }
        return texts;
    }
}
