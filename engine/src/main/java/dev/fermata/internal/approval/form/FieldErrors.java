package dev.fermata.internal.approval.form;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Collects errors by field, up to a limit on their number and length. */
final class FieldErrors {
    private static final int CHARACTERS = 500;
    private static final int FIELDS_IN_SUMMARY = 3;

    private final Map<String, List<Localizable>> byField = new LinkedHashMap<>();
    private int count;

    void add(List<String> path, Localizable problem) {
        if (isFull()) {
            return;
        }
        String field = Text.truncate(String.join(".", path), CHARACTERS);
        Localizable fitted = problem.toString().length() > CHARACTERS
                ? text("error.plain", Text.truncate(problem.toString(), CHARACTERS))
                : problem;
        List<Localizable> problems = byField.computeIfAbsent(field, unused -> new ArrayList<>());
        if (!problems.contains(fitted)) {
            problems.add(fitted);
            count++;
        }
    }

    boolean isFull() {
        return count == Limits.FIELD_ERRORS;
    }

    /** The function makes the message from the {@link #summary}. */
    void throwIfAny(UnaryOperator<Localizable> message) {
        if (!byField.isEmpty()) {
            throw new InvalidFieldsException(message.apply(summary()), byField);
        }
    }

    boolean isEmpty() {
        return byField.isEmpty();
    }

    /** One line, whatever the fields are called, since it may be logged. */
    Localizable summary() {
        Localizable first = byField.entrySet().stream()
                .limit(FIELDS_IN_SUMMARY)
                .map(field -> field.getKey().isEmpty()
                        ? field.getValue().get(0)
                        : text(
                                "form.summary.field",
                                Text.quote(field.getKey()),
                                field.getValue().get(0)))
                .reduce((list, next) -> text("form.summary.list", list, next))
                .orElseThrow();
        return byField.size() > FIELDS_IN_SUMMARY ? text("form.summary.more", first) : first;
    }
}
