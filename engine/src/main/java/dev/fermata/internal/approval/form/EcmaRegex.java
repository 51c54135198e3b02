package dev.fermata.internal.approval.form;

import static java.util.Objects.requireNonNullElse;

import java.text.ParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Translates a regular expression of ECMA-262, read with the "u" flag as JSON Schema says, into RE2's syntax. Beyond
 * that flag's grammar it takes escaped punctuation and stray brackets, which mean themselves in every dialect.
 */
final class EcmaRegex {
    private static final Pattern QUANTIFIER = Pattern.compile("(?:[*+?]|\\{(\\d+)(,(\\d+)?)?})\\??");
    private static final Pattern ASSERTION = Pattern.compile("[$^]|\\\\[bB]");
    private static final Pattern OPEN_MINIMUM = Pattern.compile("\\{,(\\d+)}");
    private static final Pattern LOOKAROUND = Pattern.compile("\\?<?[=!]");
    private static final Pattern GROUP_KIND = Pattern.compile("\\?(?::|<[\\p{L}$_][\\p{L}\\p{M}\\p{N}$_]*>)");
    private static final Pattern POSIX_CLASS = Pattern.compile("\\[:\\^?[a-z]+:]");
    private static final Pattern CLASS_ESCAPE = Pattern.compile("\\\\(?:([dDsSwW])|([pP])\\{([\\w=]*)})");
    private static final Pattern RANGE_DASH = Pattern.compile("-(?=[^\\]])");
    private static final Pattern SURROGATE_PAIR =
            Pattern.compile("u([dD][89abAB]\\p{XDigit}{2})\\\\u([dD][c-fC-F]\\p{XDigit}{2})");
    private static final Pattern CODE =
            Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{0*(10\\p{XDigit}{4}|\\p{XDigit}{1,5})}");
    private static final Pattern CONTROL = Pattern.compile("c([a-zA-Z])");
    private static final Pattern NUL = Pattern.compile("0(?!\\d)");

    /**
     * An expression in RE2's syntax.
     *
     * @param parts about how many instructions it has once its repeats are written out
     * @param largestCount the largest number in one of its quantifiers
     */
    record Translation(String re2, double parts, double largestCount) {}

    private final String source;
    private final StringBuilder out = new StringBuilder();
    private int at;
    private double largestCount;

    private EcmaRegex(String source) {
        this.source = source;
    }

    /** @throws ParseException with a sentence that says what is wrong, or cannot be matched in linear time */
    static Translation translate(String regex) throws ParseException {
        EcmaRegex reader = new EcmaRegex(regex);
        double parts = reader.alternatives();
        if (reader.at < regex.length()) {
            throw reader.syntaxError("It closes a group that was never opened.");
        }
        return new Translation(reader.out.toString(), parts, reader.largestCount);
    }

    private double alternatives() throws ParseException {
        double parts = 1;
        while (at < source.length() && source.charAt(at) != ')') {
            Matcher assertion = take(ASSERTION);
            if (assertion != null) {
                out.append(assertion.group());
                parts++;
            } else if (take('|')) {
                out.append('|');
                parts++;
            } else {
                parts += atom() * quantifier();
            }
        }
        return parts;
    }

    private double atom() throws ParseException {
        Matcher openMinimum = take(OPEN_MINIMUM);
        if (openMinimum != null) {
            throw syntaxError("Write " + openMinimum.group() + " as {0," + openMinimum.group(1) + "}.");
        } else if (take(QUANTIFIER) != null) {
            throw syntaxError("A quantifier has nothing to repeat.");
        } else if (take('(')) {
            return group();
        } else if (take('[')) {
            characterClass();
        } else if (take('.')) {
            appendClass(CharacterSets.NOT_LINE_END, false);
        } else {
            String set = classEscape();
            appendClass(set != null ? set : CharacterSets.of(character()), false);
        }
        return 1;
    }

    private double group() throws ParseException {
        if (take(LOOKAROUND) != null) {
            throw syntaxError("Lookaround cannot be matched in linear time. Combine patterns with allOf and not.");
        } else if (take(GROUP_KIND) == null && take('?')) {
            throw syntaxError("A group begins with (, (?: or (?<name>, and takes no flag such as (?i)."
                    + " Name both cases, as in [a-zA-Z].");
        }
        out.append("(?:");
        double parts = alternatives();
        if (!take(')')) {
            throw syntaxError("A group is never closed.");
        }
        out.append(')');
        return parts;
    }

    /** Returns how many copies it makes. Whether it is lazy has no bearing on whether a text matches. */
    private double quantifier() throws ParseException {
        Matcher quantifier = take(QUANTIFIER);
        if (quantifier == null) {
            return 1;
        } else if (quantifier.group(1) == null) {
            out.append(quantifier.group().charAt(0));
            return 1;
        }
        double min = Double.parseDouble(quantifier.group(1));
        double max = Double.parseDouble(requireNonNullElse(quantifier.group(3), quantifier.group(1)));
        if (max < min) {
            throw syntaxError("The numbers in " + quantifier.group() + " are out of order.");
        }
        boolean isOpen = quantifier.group(2) != null && quantifier.group(3) == null;
        out.append('{')
                .append((int) min)
                .append(',')
                .append(isOpen ? "" : (int) max)
                .append('}');
        largestCount = Math.max(largestCount, max);
        return Math.max(1, max);
    }

    private void characterClass() throws ParseException {
        boolean negated = take('^');
        StringBuilder members = new StringBuilder();
        while (!take(']')) {
            if (take(POSIX_CLASS) != null) {
                throw syntaxError("JavaScript has no POSIX classes such as [:alpha:]. Write [a-zA-Z] or \\p{L}.");
            }
            members.append(classMember());
        }
        appendClass(members.toString(), negated);
    }

    /** A dash beside a set such as \w makes no range, and stands for itself. */
    private String classMember() throws ParseException {
        String firstSet = classEscape();
        int first = firstSet == null ? classCharacter() : -1;
        String alone = firstSet == null ? CharacterSets.of(first) : firstSet;
        if (take(RANGE_DASH) == null) {
            return alone;
        }
        String lastSet = classEscape();
        int last = lastSet == null ? classCharacter() : -1;
        if (firstSet != null || lastSet != null) {
            return alone + CharacterSets.of('-') + (lastSet == null ? CharacterSets.of(last) : lastSet);
        } else if (last < first) {
            throw syntaxError("A range of characters is out of order.");
        }
        return CharacterSets.range(first, last);
    }

    private int classCharacter() throws ParseException {
        if (at == source.length()) {
            throw syntaxError("A [ is never closed.");
        } else if (source.startsWith("\\b", at)) {
            at += 2;
            return '\b';
        }
        return character();
    }

    private @Nullable String classEscape() throws ParseException {
        Matcher escape = take(CLASS_ESCAPE);
        if (escape == null) {
            return null;
        } else if (escape.group(1) != null) {
            return CharacterSets.ofEscape(escape.group(1).charAt(0));
        }
        return CharacterSets.ofProperty(escape.group(3), escape.group(2).equals("P"))
                .orElseThrow(() -> syntaxError("The property " + escape.group() + " is not supported. Name a general"
                        + " category as in \\p{Lu}, or a script as in \\p{Script=Greek}."));
    }

    private int character() throws ParseException {
        if (!take('\\')) {
            return next();
        } else if (at == source.length()) {
            throw syntaxError("It ends in a backslash.");
        }
        Matcher pair = take(SURROGATE_PAIR);
        if (pair != null) {
            return Character.toCodePoint((char) hex(pair.group(1)), (char) hex(pair.group(2)));
        }
        Matcher code = take(CODE);
        if (code != null) {
            return hex(requireNonNullElse(code.group(1), code.group(2) == null ? code.group(3) : code.group(2)));
        }
        Matcher control = take(CONTROL);
        if (control != null) {
            return control.group(1).charAt(0) % 32;
        }
        return take(NUL) != null ? 0 : escaped(next());
    }

    private int escaped(int symbol) throws ParseException {
        int control = "fnrtv".indexOf(symbol);
        if (control >= 0) {
            return "\f\n\r\t\u000B".charAt(control);
        } else if (symbol == 'k' || (symbol >= '1' && symbol <= '9')) {
            throw syntaxError("A back-reference cannot be matched in linear time.");
        } else if (symbol == 'x' || symbol == 'u') {
            throw syntaxError("Write a character's hexadecimal code as \\x41, \\u0041 or \\u{1F600}.");
        } else if (symbol == 'p' || symbol == 'P') {
            throw syntaxError("Write a property in braces, as in \\p{L}.");
        } else if (symbol < 128 && Character.isLetterOrDigit(symbol)) {
            throw syntaxError(
                    "JavaScript has no \\" + (char) symbol + " there. The start and end of the text are ^ and $.");
        }
        return symbol;
    }

    /** RE2 has no empty class. */
    private void appendClass(String members, boolean negated) {
        out.append(negated == members.isEmpty() ? "[" : "[^")
                .append(members.isEmpty() ? CharacterSets.range(0, Character.MAX_CODE_POINT) : members)
                .append(']');
    }

    private int next() {
        int point = source.codePointAt(at);
        at += Character.charCount(point);
        return point;
    }

    private boolean take(char symbol) {
        boolean found = at < source.length() && source.charAt(at) == symbol;
        at += found ? 1 : 0;
        return found;
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher matcher = token.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private static int hex(String digits) {
        return Integer.parseInt(digits, 16);
    }

    private ParseException syntaxError(String sentence) {
        return new ParseException(sentence, at);
    }
}
