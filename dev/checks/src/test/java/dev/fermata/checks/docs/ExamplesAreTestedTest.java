package dev.fermata.checks.docs;

import static dev.fermata.testsupport.Repository.ROOT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.testsupport.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExamplesAreTestedTest {
    private static final Pattern JAVA_BLOCK =
            Pattern.compile("(?ims)^[ \\t]*(?:```|~~~) *java\\b[^\\n]*\\n(.*?)^[ \\t]*(?:```|~~~)");

    @Test
    void everyJavaBlockInTheDocsIsPartOfATestOrASample() {
        List<String> sources = sourceFiles().map(Repository::read).toList();
        List<Path> pages = Checkout.pages();

        assertThat(pages)
                .anyMatch(page -> JAVA_BLOCK.matcher(Repository.read(page)).find());
        assertThat(pages.stream()
                        .flatMap(page -> untested(Repository.read(page), sources).stream()
                                .map(block -> "\n\n" + ROOT.relativize(page) + ":\n" + block)))
                .as("Java blocks that are in no test or sample. This package's package-info says how to add one")
                .isEmpty();
    }

    @Test
    void indentationBlankLinesAndLineEndingsDoNotMatter() {
        String page = "- Item\r\n  ```java\r\n  first();\r\n\r\n  second();\r\n  ```\r\n";

        assertThat(untested(page, List.of("{\n        first();\n        second();\n}")))
                .isEmpty();
    }

    @Test
    void aBlockThatHasDriftedIsFound() {
        String page = "```java\nfirst();\nsecond();\n```\n```sh\nthird\n```\n";

        assertThat(untested(page, List.of("first();\nsecond(1);", "// first();\nsecond();", "first();", "second();")))
                .containsExactly("first();\nsecond();\n");
    }

    private static List<String> untested(String page, List<String> sources) {
        List<String> haystacks =
                sources.stream().map(ExamplesAreTestedTest::bareLines).toList();
        return JAVA_BLOCK
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .filter(block -> haystacks.stream().noneMatch(source -> source.contains(bareLines(block))))
                .toList();
    }

    /** Begins and ends with a line break, so that only whole lines match. */
    private static String bareLines(String code) {
        return code.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(joining("\n", "\n", "\n"));
    }

    private static Stream<Path> sourceFiles() {
        Stream<Path> tests = Repository.modules().stream().map(module -> module.resolve("src/test/java"));
        Stream<Path> samples = Stream.of(
                        "samples/src/main", "samples/spring-boot/src/main", "dev/consumer/tutorial/src")
                .map(ROOT::resolve);
        return Stream.concat(tests, samples).flatMap(folder -> Repository.files(folder, ".java").stream());
    }
}
