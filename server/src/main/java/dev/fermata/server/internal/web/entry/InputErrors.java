package dev.fermata.server.internal.web.entry;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.server.internal.web.page.FormValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects the errors of controls whose input cannot be parsed, so that all are reported at once. */
final class InputErrors {
    private final Map<String, List<Localizable>> errors = new LinkedHashMap<>();

    Optional<JsonNode> read(Control control, FormValues form) {
        try {
            return control.read(form);
        } catch (InvalidInputException e) {
            add(control, e.localizable());
            return Optional.empty();
        }
    }

    void add(Control control, Localizable problem) {
        errors.putIfAbsent(control.dottedPath(), List.of(problem));
    }

    void throwIfAny() {
        if (!errors.isEmpty()) {
            throw new InvalidFieldsException(text("entry.unreadable"), errors);
        }
    }
}
