package dev.fermata.checks;

import dev.fermata.testsupport.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A module of the ordinary build, which leaves out the harnesses that have a profile of their own. */
public record BuildModule(Path folder) {
    private static final Pattern OWN_ARTIFACT = Pattern.compile("</parent>\\s*<artifactId>(.+?)</artifactId>");

    /** Every module of the ordinary build that has main code. */
    public static List<BuildModule> withCode() {
        return Repository.ordinaryModules().stream()
                .filter(folder -> Files.isDirectory(folder.resolve("src/main/java")))
                .map(BuildModule::new)
                .toList();
    }

    /** The artifact id without {@code fermata-}. */
    public String name() {
        return OWN_ARTIFACT
                .matcher(pom())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1)
                .replace("fermata-", "");
    }

    public boolean isPublished() {
        return !pom().contains("<unpublished>true</unpublished>");
    }

    /** The folder of its class files. Fails if it has none, since a check of no classes would pass. */
    public Path classes() {
        Path classes = folder.resolve("target/classes");
        if (Repository.files(classes, ".class").isEmpty()) {
            throw new IllegalStateException(folder + " has not been compiled. Run Maven with -am.");
        }
        return classes;
    }

    private String pom() {
        return Repository.read(folder.resolve("pom.xml"));
    }
}
