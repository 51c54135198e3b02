package dev.fermata.internal.approval.form;

import static dev.fermata.error.Localizable.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.text.ParseException;

/** Compiles a schema's regular expressions for RE2/J, which never backtracks and so matches in linear time. */
final class Patterns {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u([0-9a-fA-F]{4})|.)");

    /** RE2/J expands repeats and has no limit of its own, so three nested ones could fill the heap. */
    private static final int LARGEST_ESTIMATE = 200_000;

    private static final int LARGEST_COUNT = 1_000;

    private Patterns() {}

    static Pattern compile(String regex) {
        if (regex.length() > Limits.PATTERN_CHARACTERS) {
            throw new BadSchemaException(
                    text("form.schema.patternTooLong", Text.quote(regex), Limits.PATTERN_CHARACTERS));
        }
        EcmaRegex.Translation translation;
        try {
            translation = EcmaRegex.translate(regex);
        } catch (ParseException e) {
            throw new BadSchemaException(text("form.schema.patternSyntax", Text.quote(regex), e.getMessage()));
        }
        if (translation.parts() > LARGEST_ESTIMATE || translation.largestCount() > LARGEST_COUNT) {
            throw tooLarge(regex);
        }
        Pattern pattern = Pattern.compile(translation.re2());
        if (pattern.programSize() > Limits.PATTERN_PARTS) {
            throw tooLarge(regex);
        }
        return pattern;
    }

    /** A request that 0.1.0 opened may have a pattern in RE2's own syntax, and must still be decidable. */
    static Pattern compileStored(String regex) {
        try {
            return compile(regex);
        } catch (BadSchemaException refusal) {
            StringBuilder re2 = new StringBuilder();
            Matcher escape = ESCAPE.matcher(regex);
            while (escape.find()) {
                escape.appendReplacement(re2, escape.group(1) == null ? "$0" : "\\\\x{$1}");
            }
            try {
                return Pattern.compile(escape.appendTail(re2).toString());
            } catch (PatternSyntaxException neither) {
                throw refusal;
            }
        }
    }

    private static BadSchemaException tooLarge(String regex) {
        return new BadSchemaException(
                text("form.schema.patternRepeats", Text.quote(regex), LARGEST_COUNT, Limits.PATTERN_PARTS));
    }
}
