package dev.fermata.internal.form;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;

/** Compiles a schema's regular expressions with RE2/J, which never backtracks and so matches in linear time. */
final class Patterns {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u([0-9a-fA-F]{4})|.)");
    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d*,)?(\\d+),?\\}");

    /** It is no part of JSON Schema's syntax, and RE2/J's case folding never ends for some letters. */
    private static final Pattern IGNORE_CASE = Pattern.compile("\\(\\?[msU-]*i");

    private static final int LARGEST_ESTIMATE = 200_000;

    private Patterns() {}

    static Pattern compile(String regex) {
        if (regex.length() > Limits.PATTERN_CHARACTERS) {
            throw refused(regex, "is longer than " + Limits.PATTERN_CHARACTERS + " characters.");
        } else if (IGNORE_CASE.matcher(regex).find()) {
            throw refused(regex, "has the flag (?i). Name both cases, as in [a-zA-Z].");
        } else if (estimatedParts(regex) > LARGEST_ESTIMATE) {
            throw tooLarge(regex);
        }
        try {
            Pattern pattern = Pattern.compile(inRe2Syntax(regex));
            if (pattern.programSize() > Limits.PATTERN_PARTS) {
                throw tooLarge(regex);
            }
            return pattern;
        } catch (PatternSyntaxException e) {
            throw refused(
                    regex,
                    "cannot be read: " + e.getDescription() + ". Lookaround and back-references are not supported.");
        }
    }

    /** RE2/J writes repeats out and has no limit of its own, so three nested ones could fill the heap. Errs high. */
    private static double estimatedParts(String regex) {
        double parts = regex.length();
        double copies = 1;
        for (Matcher repeat = REPEAT.matcher(regex); repeat.find(); ) {
            double count = Math.max(1, Double.parseDouble(repeat.group(2)));
            if (repeat.group(1) == null) {
                parts += count;
            } else {
                copies *= count;
            }
        }
        return parts * copies;
    }

    /** JavaScript and RE2 spell a character's code differently. */
    private static String inRe2Syntax(String regex) {
        StringBuilder translated = new StringBuilder();
        Matcher escape = ESCAPE.matcher(regex);
        while (escape.find()) {
            escape.appendReplacement(translated, escape.group(1) == null ? "$0" : "\\\\x{$1}");
        }
        return escape.appendTail(translated).toString();
    }

    private static BadSchemaException tooLarge(String regex) {
        return refused(
                regex, "repeats too much: the limit is " + Limits.PATTERN_PARTS + " parts. Use + or * with maxLength.");
    }

    private static BadSchemaException refused(String regex, String reason) {
        return new BadSchemaException("has the pattern " + Text.quote(regex) + ", which " + reason);
    }
}
