package dev.fermata.checks.messages;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.ChoiceFormat;
import java.text.Format;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One line of a module's {@code dev/fermata/messages/SUBJECT.properties}. */
record Entry(String module, String subject, String code, String pattern) {
    private static final Pattern QUOTING = Pattern.compile("''|'[{}|][^']*'");

    /** Reads line by line, because {@link Properties} silently keeps only the last of two entries with one code. */
    static List<Entry> parse(String module, String subject, String file) {
        List<Entry> entries = new ArrayList<>();
        for (String line : file.lines().toList()) {
            Properties parsed = new Properties();
            try {
                parsed.load(new StringReader(line));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            parsed.forEach((code, pattern) -> entries.add(new Entry(module, subject, (String) code, (String) pattern)));
        }
        return entries;
    }

    boolean isParsable() {
        try {
            return argumentCount() >= 0;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** {@link MessageFormat} drops such an apostrophe, and leaves the arguments after it unfilled. */
    boolean hasLoneApostrophe() {
        return withNested(pattern)
                .anyMatch(part -> QUOTING.matcher(part).replaceAll("").contains("'"));
    }

    int argumentCount() {
        return formats().mapToInt(formats -> formats.length).max().orElseThrow();
    }

    boolean needsNumberAt(int index) {
        return formats().anyMatch(formats -> index < formats.length && formats[index] instanceof NumberFormat);
    }

    private Stream<Format[]> formats() {
        return withNested(pattern).map(part -> new MessageFormat(part).getFormatsByArgumentIndex());
    }

    /** A choice that contains an argument is parsed a second time, as a pattern of its own. */
    private static Stream<String> withNested(String pattern) {
        Stream<String> nested = Arrays.stream(new MessageFormat(pattern).getFormats())
                .filter(ChoiceFormat.class::isInstance)
                .flatMap(choice -> Arrays.stream(((ChoiceFormat) choice).getFormats()))
                .map(Objects::toString)
                .filter(choice -> choice.contains("{"))
                .flatMap(Entry::withNested);
        return Stream.concat(Stream.of(pattern), nested);
    }
}
