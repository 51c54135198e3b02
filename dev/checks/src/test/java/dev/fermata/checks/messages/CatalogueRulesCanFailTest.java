package dev.fermata.checks.messages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogueRulesCanFailTest {
    private static final String SOURCE = """
            import static dev.fermata.error.Localizable.text;
            class Shop {
                enum Size { SMALL, EXTRA_LARGE }
                void texts(Size size, boolean open, String name, int count) {
                    text("shop.absent");
                    text("shop.size." + dev.fermata.internal.text.EnumNames.of(size));
                    text(open ? "shop.open" : "shop.closed", name);
                    text(name);
                    text("shop.tooFew", count);
                    text("shop.tooMany", name, name);
                    text("shop.notANumber", name);
                    text("shop.fits", count, name);
                    text("shop.colour." + name);
                    dev.fermata.server.internal.web.page.FormValues.NONE.text("shop.unused");
                }
            }
            """;
    private static final String ENTRIES = """
            shop.size.small = Small
            shop.size.medium = Medium
            shop.open = {0} is open.
            shop.closed = Closed.
            shop.tooFew = {0,choice,1#One for {1}|1<Many}
            shop.tooMany = {0}
            shop.notANumber = {0,choice,1#One|1<Many}
            shop.fits = {0,choice,1#One|1<{0} items} for {1}''s '{'basket'}'
            shop.colour.red = Red
            shop.unused = Unused
            """;

    private static Catalogue shop = of(List.of());

    @BeforeAll
    static void scan(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Shop.java"), SOURCE);
        shop = new Catalogue(Entry.parse("engine", "shop", ENTRIES), UsageScanner.scan(List.of(source)));
    }

    @Test
    void aMissingEntryAMissingConstantAndAComputedCodeAreFound() {
        assertThat(shop.missingEntries())
                .containsExactly("Shop.java:5 shop.absent", "Shop.java:6 shop.size.extraLarge", "Shop.java:8 *");
    }

    @Test
    void anEntryThatNoCallOrConstantNamesIsFound() {
        assertThat(shop.unusedEntries()).containsExactly("shop.size.medium", "shop.unused");
    }

    @Test
    void tooFewTooManyAndMistypedArgumentsAreFound() {
        assertThat(shop.wrongArguments())
                .containsExactly(
                        "Shop.java:9 shop.tooFew", "Shop.java:10 shop.tooMany", "Shop.java:11 shop.notANumber");
    }

    @Test
    void aBrokenPatternAndALoneApostropheAreFound() {
        Catalogue catalogue = of(Entry.parse("engine", "shop", """
                shop.unclosed = {0
                shop.named = {name}
                shop.lone = The shop's {0}
                shop.twoLone = It's the shop's {0}
                shop.loneInChoice = {0,choice,1#One|1<It''s {0}}
                """));

        assertThat(catalogue.malformedPatterns()).hasSize(5);
        assertThat(shop.malformedPatterns()).isEmpty();
    }

    @Test
    void aDuplicateAndAnEntryInTheWrongFileAreFound() {
        Catalogue catalogue = of(Entry.parse("engine", "shop", "shop.a = A\nshop.a = B\nshopping.b = B"));

        assertThat(catalogue.duplicateEntries()).containsExactly("shop.a");
        assertThat(catalogue.entriesInTheWrongFile()).containsExactly("shopping.b");
    }

    @Test
    void aSubjectInTwoModulesIsFound() {
        Catalogue catalogue =
                of(List.of(new Entry("engine", "shop", "shop.a", "A"), new Entry("server", "shop", "shop.b", "B")));

        assertThat(catalogue.subjectsInTwoModules()).containsExactly("shop");
    }

    private static Catalogue of(List<Entry> entries) {
        return new Catalogue(entries, List.of());
    }
}
