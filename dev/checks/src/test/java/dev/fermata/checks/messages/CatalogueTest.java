package dev.fermata.checks.messages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.error.Localizable;
import dev.fermata.testsupport.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@link CatalogueRulesCanFailTest} shows what each rule catches. */
class CatalogueTest {

    private static final Catalogue CATALOGUE = new Catalogue(entries(), UsageScanner.scan(sources()));

    @Test
    void thereIsSomethingToCheck() {
        assertThat(CATALOGUE.entries()).extracting(Entry::module).contains("engine", "server");
        assertThat(CATALOGUE.usages()).extracting(Usage::location).anyMatch(location -> location.startsWith("Jte"));
    }

    @Test
    void everyCodeHasOneEntryInTheFileOfItsSubject() {
        assertThat(CATALOGUE.missingEntries()).as("codes without an entry").isEmpty();
        assertThat(CATALOGUE.duplicateEntries()).as("codes with two entries").isEmpty();
        assertThat(CATALOGUE.entriesInTheWrongFile())
                .as("entries in the wrong file")
                .isEmpty();
    }

    @Test
    void everyEntryIsUsed() {
        assertThat(CATALOGUE.unusedEntries()).isEmpty();
    }

    @Test
    void everyPatternParsesAndHasNoLoneApostrophe() {
        assertThat(CATALOGUE.malformedPatterns()).isEmpty();
    }

    @Test
    void theArgumentsOfEveryCallFitItsPattern() {
        assertThat(CATALOGUE.wrongArguments()).isEmpty();
    }

    /** The class loader would find only one of the two files. */
    @Test
    void noSubjectIsInTwoModules() {
        assertThat(CATALOGUE.subjectsInTwoModules()).isEmpty();
    }

    @Test
    void everyEntryRendersWithAllItsArgumentsFilledIn() {
        assertThat(CATALOGUE.entries())
                .allSatisfy(entry -> IntStream.rangeClosed(0, 2).forEach(count -> {
                    Object[] arguments = Stream.generate(() -> count)
                            .limit(entry.argumentCount())
                            .toArray();
                    assertThat(Localizable.text(entry.code(), arguments).toString())
                            .doesNotContainPattern("\\{\\d+[,}]");
                }));
    }

    private static List<Entry> entries() {
        return Repository.modules().stream()
                .flatMap(module ->
                        Repository.files(module.resolve("src/main/resources/dev/fermata/messages"), ".properties")
                                .stream()
                                .flatMap(file -> Entry.parse(
                                        module.getFileName().toString(),
                                        file.getFileName().toString().replace(".properties", ""),
                                        Repository.read(file))
                                        .stream()))
                .toList();
    }

    /** Leaves out PageFrame, which only passes on the codes that templates give it. */
    private static List<Path> sources() {

        Stream<Path> java = Repository.modules().stream()
                .flatMap(module -> Repository.files(module.resolve("src/main/java"), ".java").stream())
                .filter(file -> !file.endsWith("PageFrame.java"))
                .filter(file -> Repository.read(file).contains("Localizable"));
        return Stream.concat(UsageScanner.TEMPLATES.stream(), java).toList();
    }
}
