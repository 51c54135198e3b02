package dev.fermata.internal.approval.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.json.Json;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PatternsTest {
    static Stream<Arguments> meanings() {
        return Stream.of(
                arguments("\\S", "x", "\u00A0\uFEFF\u2003\u000B\u2028"),
                arguments("^[\\s]+$", "\u00A0\u3000", "\u0085"),
                arguments("^[^\\S\\n]$", "\u00A0", "\n"),
                arguments("^.$", "😀", "\r"),
                arguments(".", "\u0085", "\u2028\u2029\n"),
                arguments("^[^]$", "\n", ""),
                arguments("a[]|b", "b", "a]"),
                arguments("^[\\b]\\cJ\\0\\x41\\v$", "\b\n\0A\u000B", "b"),
                arguments("^\\uD83D\\uDE00{2}\\u{1F600}$", "😀😀😀", "😀😀"),
                arguments("^\\p{Letter}\\p{gc=Nd}\\P{Lu}$", "é٣a", "é٣A"),
                arguments("^[\\p{Script=Greek}\\p{sc=Cyrl}]+$", "αж", "a"),
                arguments("^\\p{Alphabetic}\\p{ASCII}$", "Ⅷa", "1a"),
                arguments("^(?<year>\\d{4})\\b", "2031-", "٢٠٣١"),
                arguments("^a{02,}?[[a]$", "aa[", "a["),
                // What the "u" flag forbids, but has one meaning.
                arguments("^\\d\\-\\@[\\w-.]+{x}]$", "1-@a-.{x}]", "1-@,{x}]"));
    }

    @ParameterizedTest
    @MethodSource("meanings")
    void aPatternMeansWhatItDoesInJavaScript(String regex, String matching, String other) {
        assertThat(Patterns.compile(regex).matcher(matching).find()).isTrue();
        assertThat(Patterns.compile(regex).matcher(other).find()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (?<!a)b            | Lookaround
            (a)\\1             | back-reference
            (?<a>a)\\k<a>      | back-reference
            (?s).              | flag
            (?P<a>a)           | (?<name>
            \\Aa\\z            | \\A
            \\Qa\\E            | \\Q
            [[:alpha:]]        | POSIX
            \\pL               | \\p{L}
            \\p{Greek}         | Script=Greek
            \\p{Emoji}         | not supported
            \\x{41}            | hexadecimal
            \\u{110000}        | hexadecimal
            a{,3}              | {0,3}
            a{3,2}             | out of order
            [b-a]              | out of order
            a++                | nothing to repeat
            ^*                 | nothing to repeat
            a)                 | never opened
            [a                 | never closed
            a\\                | ends
            a{1001}            | repeats too much
            a{99999999999}     | repeats too much
            """)
    void anotherDialectOrWhatNeedsBacktrackingIsRefused(String regex, String reason) {
        assertThatThrownBy(() -> Schemas.checked("The form", Json.of(Map.of("pattern", regex))))
                .hasMessageContaining(reason);
    }

    @Test
    void anOpenRequestKeepsAPatternThatIsNoLongerAccepted() {
        Json stored = Json.of(Map.of("pattern", "\\A\\pL\\u00e9\\z"));

        Schemas.validate("The answer", stored, Json.of("aé"));

        assertThatThrownBy(() -> Schemas.validate("The answer", stored, Json.of("1é")))
                .isInstanceOf(InvalidFieldsException.class);
        assertThatThrownBy(() -> Schemas.checked("The form", stored)).hasMessageContaining("\\A");
    }
}
