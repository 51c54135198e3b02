package dev.fermata.internal.approval.form;

import static java.util.stream.Collectors.joining;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers errors by field, and keeps only as many and as much of each as a person can use. */
final class FieldErrors {
    private static final int CHARACTERS = 500;
    private static final int FIELDS_IN_SUMMARY = 3;

    private final Map<String, List<String>> byField = new LinkedHashMap<>();
    private int count;

    void add(List<String> path, String problem) {
        if (isFull()) {
            return;
        }
        String field = Text.fit(String.join(".", path), CHARACTERS);
        String fitted = Text.fit(problem, CHARACTERS);
        List<String> problems = byField.computeIfAbsent(field, unused -> new ArrayList<>());
        if (!problems.contains(fitted)) {
            problems.add(fitted);
            count++;
        }
    }

    boolean isFull() {
        return count == Limits.FIELD_ERRORS;
    }

    void throwIfAny(String headline) {
        if (!byField.isEmpty()) {
            throw new InvalidFieldsException(headline + ": " + summary() + ".", byField);
        }
    }

    boolean isEmpty() {
        return byField.isEmpty();
    }

    /** One line, whatever the fields are called, since it may be logged. */
    String summary() {
        String first = byField.entrySet().stream()
                .limit(FIELDS_IN_SUMMARY)
                .map(field -> (field.getKey().isEmpty() ? "" : Text.quote(field.getKey()) + " ")
                        + field.getValue().get(0).replaceAll("\\R", " "))
                .collect(joining("; "));
        return byField.size() > FIELDS_IN_SUMMARY ? first + "; and more" : first;
    }
}
