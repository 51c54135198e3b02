package dev.fermata.internal.approval.form;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * ECMA-262's sets of characters, each written as the inside of an RE2 class. Properties come from the JDK's Unicode
 * tables, since RE2/J's own are old and have other names.
 */
final class CharacterSets {
    static final String NOT_LINE_END =
            range(0, 9) + range(0xB, 0xC) + range(0xE, 0x2027) + range(0x202A, Character.MAX_CODE_POINT);

    /** Each property's spellings, after its name in the JDK's patterns. */
    private static final Map<String, String> CATEGORIES = bySpelling("""
            gc=L Letter, gc=LC Cased_Letter, gc=Lu Uppercase_Letter, gc=Ll Lowercase_Letter, gc=Lt Titlecase_Letter,
            gc=Lm Modifier_Letter, gc=Lo Other_Letter, gc=M Mark Combining_Mark, gc=Mn Nonspacing_Mark,
            gc=Mc Spacing_Mark, gc=Me Enclosing_Mark, gc=N Number, gc=Nd Decimal_Number digit, gc=Nl Letter_Number,
            gc=No Other_Number, gc=P Punctuation punct, gc=Pc Connector_Punctuation, gc=Pd Dash_Punctuation,
            gc=Ps Open_Punctuation, gc=Pe Close_Punctuation, gc=Pi Initial_Punctuation, gc=Pf Final_Punctuation,
            gc=Po Other_Punctuation, gc=S Symbol, gc=Sm Math_Symbol, gc=Sc Currency_Symbol, gc=Sk Modifier_Symbol,
            gc=So Other_Symbol, gc=Z Separator, gc=Zs Space_Separator, gc=Zl Line_Separator, gc=Zp Paragraph_Separator,
            gc=C Other, gc=Cc Control cntrl, gc=Cf Format, gc=Cs Surrogate, gc=Co Private_Use, gc=Cn Unassigned""");

    private static final Map<String, String> BINARY = bySpelling("""
            all Any, ASCII ASCII, IsAssigned Assigned, IsAlphabetic Alphabetic Alpha, IsLowercase Lowercase Lower,
            IsUppercase Uppercase Upper, IsWhite_Space White_Space space, IsIdeographic Ideographic Ideo,
            XDigit ASCII_Hex_Digit AHex""");

    private static final Pattern CATEGORY = Pattern.compile("(?:gc=|General_Category=)?(\\w+)");
    private static final Pattern SCRIPT = Pattern.compile("(?:sc|Script)=([A-Z]\\w+)");

    /** Each takes a pass over all code points, and there are a few hundred at most. */
    private static final Map<String, String> WRITTEN = new ConcurrentHashMap<>();

    private CharacterSets() {}

    static String of(int point) {
        return "\\x{" + Integer.toHexString(point) + "}";
    }

    static String range(int first, int last) {
        return of(first) + "-" + of(last);
    }

    /** For d, s and w, and their capitals. Only white space is more than ASCII, and so differs from RE2's. */
    static String ofEscape(char letter) {
        return letter == 's' || letter == 'S'
                ? written("[" + (letter == 'S' ? "^" : "") + "\\t-\\r\\p{Z}\\uFEFF]")
                : "\\" + letter;
    }

    static Optional<String> ofProperty(String name, boolean negated) {
        return inJdkSyntax(name).map(property -> written((negated ? "\\P{" : "\\p{") + property + "}"));
    }

    private static Optional<String> inJdkSyntax(String name) {
        Matcher script = SCRIPT.matcher(name);
        if (script.matches()) {
            try {
                return Optional.of("sc=" + Character.UnicodeScript.forName(script.group(1)));
            } catch (IllegalArgumentException unknown) {
                return Optional.empty();
            }
        }
        Matcher category = CATEGORY.matcher(name);
        return Optional.ofNullable(category.matches() ? CATEGORIES.get(category.group(1)) : null)
                .or(() -> Optional.ofNullable(BINARY.get(name)));
    }

    private static String written(String jdkClass) {
        return WRITTEN.computeIfAbsent(jdkClass, unused -> {
            Matcher matcher = Pattern.compile(jdkClass).matcher("");
            return ranges(point -> matcher.reset(Character.toString(point)).matches());
        });
    }

    private static String ranges(IntPredicate members) {
        StringBuilder ranges = new StringBuilder();
        int first = 0;
        for (int point = 0; point <= Character.MAX_CODE_POINT + 1; point++) {
            if (point > Character.MAX_CODE_POINT || !members.test(point)) {
                ranges.append(first < point ? range(first, point - 1) : "");
                first = point + 1;
            }
        }
        return ranges.toString();
    }

    private static Map<String, String> bySpelling(String table) {
        Map<String, String> names = new HashMap<>();
        for (String row : Splitter.on(',').trimResults().split(table)) {
            List<String> words = Splitter.on(' ').splitToList(row);
            String jdkName = words.get(0);
            words.stream().skip(1).forEach(spelling -> names.put(spelling, jdkName));
            if (jdkName.startsWith("gc=")) {
                names.put(jdkName.substring("gc=".length()), jdkName);
            }
        }
        return Map.copyOf(names);
    }
}
