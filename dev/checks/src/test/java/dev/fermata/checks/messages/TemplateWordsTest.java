package dev.fermata.checks.messages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.testsupport.Repository;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads the Java that the build makes of each template, where static HTML and expressions are already apart. */
class TemplateWordsTest {
    private static final Pattern LITERAL = Pattern.compile("(writeContent\\()?\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern TAG = Pattern.compile("<[^>]*>");
    private static final Pattern VISIBLE_ATTRIBUTE =
            Pattern.compile("\\s(?:alt|aria-label|data-label|placeholder|title)=\"([^\"]*)\"");
    private static final Pattern WORD = Pattern.compile("\\b(?!Fermata\\b|UTC\\b)\\p{L}+");

    /** Tells prose from the other strings in expressions: codes, paths, CSS classes and the names of fields. */
    private static final Pattern PROSE = Pattern.compile("^\\p{Lu}\\p{Ll}|\\p{L} | \\p{L}");

    @Test
    void noTemplateHasWordsOfItsOwn() {
        assertThat(UsageScanner.TEMPLATES).isNotEmpty();
        assertThat(UsageScanner.TEMPLATES.stream()
                        .flatMap(template -> wordsIn(Repository.read(template)).stream()
                                .map(word -> template.getFileName() + ": " + word)))
                .isEmpty();
    }

    @Test
    void wordsAreFoundInTextInAttributesAndInExpressions() {
        String generated = """
                jteOutput.writeContent("\\n<p class=\\"muted\\" aria-label=\\"Status\\">Fermata: due ");
                jteOutput.writeUserContent(open ? "Open" : frame.text("inbox.closed") + " by " + who);
                jteOutput.writeContent("</p>\\n");
                """;

        assertThat(wordsIn(generated)).containsExactlyInAnyOrder("Status", "due", "Open", " by ");
    }

    private static List<String> wordsIn(String generated) {
        List<String> words = new ArrayList<>();
        StringBuilder html = new StringBuilder();
        LITERAL.matcher(generated).results().forEach(literal -> {
            String value = literal.group(2).replaceAll("\\\\[nrt]", "\n").replace("\\\"", "\"");
            if (literal.group(1) != null) {
                html.append(value);
            } else if (PROSE.matcher(value).find()) {
                words.add(value);
            }
        });
        Stream.concat(
                        TAG.splitAsStream(html),
                        VISIBLE_ATTRIBUTE.matcher(html).results().map(attribute -> attribute.group(1)))
                .flatMap(text -> WORD.matcher(text).results())
                .forEach(word -> words.add(word.group()));
        return words;
    }
}
