package dev.fermata.error;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fields of a form's answer, or edits to a payload, break their rules. Nothing was stored. */
public final class InvalidFieldsException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    private final LinkedHashMap<String, List<String>> errors = new LinkedHashMap<>();
    private final transient Map<String, List<Localizable>> localizableErrors = new LinkedHashMap<>();

    public InvalidFieldsException(String message, Map<String, List<String>> errors) {
        this(
                text("error.plain", message),
                Maps.transformValues(
                        errors, problems -> Lists.transform(problems, problem -> text("error.plain", problem))));
    }

    public InvalidFieldsException(Localizable message, Map<String, List<Localizable>> errors) {
        super(message);
        errors.forEach((field, problems) -> {
            this.errors.put(field, problems.stream().map(Localizable::toString).toList());
            this.localizableErrors.put(field, List.copyOf(problems));
        });
    }

    /**
     * What is wrong with each field, in English. A key is a dotted path such as {@code lines.0.amount}, or empty for
     * the value as a whole. A field that is missing or unexpected is under its own path. Only the first 100 errors are
     * here.
     */
    public Map<String, List<String>> errors() {
        return Collections.unmodifiableMap(errors);
    }

    /** The {@link #errors} as codes with arguments. */
    public Map<String, List<Localizable>> localizableErrors() {
        return Collections.unmodifiableMap(localizableErrors);
    }
}
