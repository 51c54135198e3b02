package dev.fermata.internal.text;

import com.google.common.base.CaseFormat;
import dev.fermata.error.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The one spelling of an enum constant in SQL, in JSON and in messages: {@code AUTO_APPROVE} is "autoApprove". */
public final class EnumNames {
    /** The words of each enum, in the order of its constants. Every row that is read or written needs some. */
    private static final ClassValue<List<String>> WORDS = new ClassValue<>() {
        @Override
        protected List<String> computeValue(Class<?> type) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant ->
                            CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, ((Enum<?>) constant).name()))
                    .toList();
        }
    };

    private EnumNames() {}

    @SuppressWarnings("EnumOrdinal") // The list is made from the same constants.
    public static String of(Enum<?> constant) {
        return WORDS.get(constant.getDeclaringClass()).get(constant.ordinal());
    }

    /** Finds the constant whatever the letter case, and with or without separators. */
    public static <E extends Enum<E>> Optional<E> find(Class<E> type, String word) {
        int exact = WORDS.get(type).indexOf(word);
        if (exact >= 0) {
            return Optional.of(type.getEnumConstants()[exact]);
        }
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
        return String.join(", ", WORDS.get(enumType));
    }

    private static String letters(String word) {
        return word.strip().replace("_", "").replace("-", "");
    }
}
