package dev.fermata.internal.text;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.CaseFormat;
import dev.fermata.error.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The one spelling of an enum constant in SQL, in JSON and in messages: {@code AUTO_APPROVE} is "autoApprove". */
public final class EnumNames {
    /** Cached, since every row that is read or written needs some. */
    private static final ClassValue<List<String>> NAMES = new ClassValue<>() {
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
        return NAMES.get(constant.getDeclaringClass()).get(constant.ordinal());
    }

    /** Finds the constant whatever the letter case, and with or without separators. */
    public static <E extends Enum<E>> Optional<E> find(Class<E> type, String name) {
        int exact = NAMES.get(type).indexOf(name);
        if (exact >= 0) {
            return Optional.of(type.getEnumConstants()[exact]);
        }
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> matches(name, constant))
                .findFirst();
    }

    public static boolean matches(String name, Enum<?> constant) {
        return withoutSeparators(constant.name()).equalsIgnoreCase(withoutSeparators(name));
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String name) {
        return find(type, name)
                .orElseThrow(() -> new InvalidInputException(text("check.notOneOf", Text.quote(name), all(type))));
    }

    public static String all(Class<?> enumType) {
        return String.join(", ", NAMES.get(enumType));
    }

    private static String withoutSeparators(String name) {
        return name.strip().replace("_", "").replace("-", "");
    }
}
