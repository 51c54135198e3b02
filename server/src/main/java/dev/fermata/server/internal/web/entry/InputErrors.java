package dev.fermata.server.internal.web.entry;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.server.internal.web.page.FormValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers the controls whose text cannot be read, so that all are reported at once. */
final class InputErrors {
    private final Map<String, List<String>> errors = new LinkedHashMap<>();

    Optional<JsonNode> read(Control control, FormValues form) {
        try {
            return control.read(form);
        } catch (InvalidInputException e) {
            add(control, requireNonNullElse(e.getMessage(), "cannot be read"));
            return Optional.empty();
        }
    }

    void add(Control control, String problem) {
        errors.putIfAbsent(control.dottedPath(), List.of(problem));
    }

    void throwIfAny() {
        if (!errors.isEmpty()) {
            throw new InvalidFieldsException("Some fields cannot be read.", errors);
        }
    }
}
