package dev.fermata.checks.docs;

import static dev.fermata.testsupport.Repository.ROOT;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.testsupport.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** {@link TutorialSlowTest} runs the files that this compares with the page. */
class TutorialTest {
    private static final Path PROJECT = ROOT.resolve("dev/consumer/tutorial");
    private static final Pattern FILE = Pattern.compile("(?ms)^`([^`\\n]+)`:\\n\\n```\\w+\\n(.*?)^```");

    private final String page = Repository.read(ROOT.resolve("docs/tutorial.md"));

    @Test
    void thePageShowsEveryFileOfTheProjectInFull() {
        List<Path> files = new ArrayList<>(Repository.files(PROJECT.resolve("src"), ""));
        files.add(PROJECT.resolve("pom.xml"));

        Map<Path, String> shown = FILE.matcher(page)
                .results()
                .collect(toMap(file -> PROJECT.resolve(file.group(1)), file -> file.group(2)));

        assertThat(shown)
                .isEqualTo(files.stream().filter(Files::isRegularFile).collect(toMap(file -> file, Repository::read)));
    }
}
