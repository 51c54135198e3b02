package dev.fermata.internal.text;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import dev.fermata.error.InvalidInputException;
import java.util.Arrays;
import java.util.Optional;

/** The one spelling of an enum constant in SQL, in JSON and in messages: {@code AUTO_APPROVE} is "autoApprove". */
public final class Words {
    private Words() {}

    public static String of(Enum<?> constant) {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, constant.name());
    }

    /** Finds the constant whatever the letter case, and with or without separators. */
    public static <E extends Enum<E>> Optional<E> find(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> spells(word, constant))
                .findFirst();
    }

    public static boolean spells(String word, Enum<?> constant) {
        return letters(constant.name()).equalsIgnoreCase(letters(word));
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String word) {
        return find(type, word)
                .orElseThrow(() -> new InvalidInputException(Text.quote(word) + " is not one of " + all(type) + "."));
    }

    public static String all(Class<?> enumType) {
        return Arrays.stream(enumType.getEnumConstants())
                .map(constant -> of((Enum<?>) constant))
                .collect(joining(", "));
    }

    private static String letters(String word) {
        return word.strip().replace("_", "").replace("-", "");
    }
}
