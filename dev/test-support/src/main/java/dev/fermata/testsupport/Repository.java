package dev.fermata.testsupport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checkout that the tests run in. */
public final class Repository {
    /** Maven runs a module's tests in that module's folder, which is somewhere below the root. */
    public static final Path ROOT = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
            .filter(folder -> Files.isDirectory(folder.resolve(".mvn")))
            .findFirst()
            .orElseThrow();

    private static final Path POM = ROOT.resolve("pom.xml");
    private static final Pattern MODULE = Pattern.compile("<module>(.+?)</module>");
    private static final List<String> APPLICATIONS = List.of("dev/consumer", "samples/spring-boot");

    private Repository() {}

    /** The folders of all Maven projects: the modules of every profile, and the applications that are built apart. */
    public static List<Path> modules() {
        return Stream.concat(modulesIn(read(POM)), APPLICATIONS.stream().map(ROOT::resolve))
                .sorted()
                .toList();
    }

    /** The folders of the modules that are built without a profile. */
    public static List<Path> ordinaryModules() {
        String pom = read(POM);
        return modulesIn(pom.substring(0, pom.indexOf("</modules>"))).toList();
    }

    /** The files with this ending anywhere below the folder; none if there is no such folder. */
    public static List<Path> files(Path folder, String ending) {
        if (Files.notExists(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Path> modulesIn(String pom) {
        return MODULE.matcher(pom).results().map(module -> ROOT.resolve(module.group(1)));
    }
}
