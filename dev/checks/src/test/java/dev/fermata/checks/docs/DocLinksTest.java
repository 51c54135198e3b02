package dev.fermata.checks.docs;

import static dev.fermata.testsupport.Repository.ROOT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.testsupport.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocLinksTest {
    /** A page of the manual or a harness's README, by its path from the root. */
    private static final Pattern PAGE_PATH = Pattern.compile("\\b(?:docs|dev)/[\\w/-]+\\.md(?:#[\\w-]+)?");

    private static final Pattern SOURCE_NAME = Pattern.compile("`([A-Z][a-z]\\w+|\\w+\\.(?:yaml|properties))`");

    @Test
    void everyRelativeLinkAndAnchorResolves() {
        List<Link> links = Checkout.pages().stream()
                .flatMap(page -> linksOf(page).stream())
                .toList();

        assertThat(links).isNotEmpty().filteredOn(Link::isBroken).isEmpty();
    }

    @Test
    void everyPageThatAnotherFileNamesExists() throws IOException {
        List<Link> mentions = new ArrayList<>();
        for (Path file : Checkout.files()) {
            // Any bytes are valid in this charset, so binary files need no special case.
            PAGE_PATH
                    .matcher(Files.readString(file, ISO_8859_1))
                    .results()
                    .map(MatchResult::group)
                    .forEach(path -> mentions.add(new Link(file, ROOT, path)));
        }

        assertThat(mentions).isNotEmpty().filteredOn(Link::isBroken).isEmpty();
    }

    @Test
    void everyClassAndFileThatTheContributorsPagesNameExists() {
        List<String> files = Checkout.files().stream()
                .map(file -> file.getFileName().toString())
                .toList();
        Stream<String> named = Stream.of("CONTRIBUTING.md", "docs/architecture.md")
                .flatMap(page ->
                        SOURCE_NAME.matcher(Repository.read(ROOT.resolve(page))).results())
                .map(match -> match.group(1).contains(".") ? match.group(1) : match.group(1) + ".java");

        assertThat(named).isNotEmpty().isSubsetOf(files);
    }

    @Test
    void theIndexListsEveryPage() {
        Path index = ROOT.resolve("docs/README.md");

        assertThat(linksOf(index).stream().map(Link::file))
                .containsAll(Repository.files(index.getParent(), ".md").stream()
                        .filter(page -> !page.equals(index))
                        .toList());
    }

    @Test
    void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("other.md"), "## The server's `capacity`\n## Twice\n## Twice\n");
        Path page = Files.writeString(folder.resolve("page.md"), """
                # Title
                [a](other.md#the-servers-capacity) [b](other.md#twice-1) [c](#title) [d](https://example.com/x.md)
                [e](gone.md) [f](other.md#gone) [g](#comment) <img src="gone.png"> `[h](span.md)`
                ```sh
                # Comment
                [i](block.md)
                ```
                """);

        assertThat(linksOf(page))
                .filteredOn(Link::isBroken)
                .extracting(Link::target)
                .containsExactly("gone.md", "other.md#gone", "#comment", "gone.png");
    }

    private static List<Link> linksOf(Path page) {
        return Markdown.relativeLinks(Repository.read(page)).stream()
                .map(target -> new Link(page, page.resolveSibling("."), target))
                .toList();
    }

    private record Link(Path source, Path base, String target) {
        Path file() {
            String path = target.split("#", 2)[0];
            return path.isEmpty() ? source : base.resolve(path).normalize();
        }

        boolean isBroken() {
            String[] parts = target.split("#", 2);
            return Files.notExists(file())
                    || (parts.length == 2
                            && !Markdown.anchors(Repository.read(file())).contains(parts[1]));
        }

        @Override
        public String toString() {
            return ROOT.relativize(source) + " -> " + target;
        }
    }
}
