package dev.fermata.error;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Format;
import java.text.MessageFormat;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A text for people, as a code with arguments. Immutable.
 *
 * <p>The English text of {@code check.empty} is a {@link MessageFormat} pattern in
 * {@code dev/fermata/messages/check.properties}. Codes and texts may change with any release.
 */
public final class Localizable {
    /** For an optional argument of another text. */
    public static final Localizable EMPTY = text("error.plain", "");

    private static final Map<String, ResourceBundle> BUNDLES = new ConcurrentHashMap<>();

    private final String code;
    private final List<@Nullable Object> arguments;

    private Localizable(String code, List<@Nullable Object> arguments) {
        this.code = code;
        this.arguments = arguments;
    }

    /** One of Fermata's own texts. An argument may be another text. */
    public static Localizable text(String code, @Nullable Object... arguments) {
        return new Localizable(code, Collections.unmodifiableList(Arrays.asList(arguments.clone())));
    }

    public String code() {
        return code;
    }

    public List<@Nullable Object> arguments() {
        return arguments;
    }

    /** The text in English. A number is formatted only where the pattern says how, as in {@code {0,number}}. */
    @Override
    public String toString() {
        ResourceBundle bundle = BUNDLES.computeIfAbsent(code.substring(0, code.indexOf('.')), Localizable::load);
        MessageFormat pattern = new MessageFormat(bundle.getString(code), Locale.ROOT);
        Format[] formats = pattern.getFormatsByArgumentIndex();
        Object[] values = new Object[formats.length];
        Arrays.setAll(values, i -> formats[i] == null ? String.valueOf(arguments.get(i)) : arguments.get(i));
        return pattern.format(values);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Localizable text && code.equals(text.code) && arguments.equals(text.arguments);
    }

    @Override
    public int hashCode() {
        return Objects.hash(code, arguments);
    }

    /** Goes through the class loader, since on the module path a bundle is looked for in the caller's module only. */
    private static ResourceBundle load(String subject) {
        String path = "dev/fermata/messages/" + subject + ".properties";
        try (InputStream file = Localizable.class.getClassLoader().getResourceAsStream(path)) {
            return new PropertyResourceBundle(Objects.requireNonNull(file, path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
