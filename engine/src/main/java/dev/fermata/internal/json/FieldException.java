package dev.fermata.internal.json;

import com.fasterxml.jackson.core.JsonPointer;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.util.ArrayList;
import java.util.List;

/** JSON that cannot be read, with the field and the problem apart, so that a form can show the one beside the other. */
public final class FieldException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    private final String field;
    private final String problem;

    FieldException(String message, String field, String problem) {
        super(message);
        this.field = field;
        this.problem = problem;
    }

    FieldException(JsonPointer field, String problem) {
        this("The field " + Text.quote(dotted(field)) + " " + problem, dotted(field), problem);
    }

    /** A dotted path such as {@code lines.0.amount}, or empty for the whole value. */
    public String field() {
        return field;
    }

    /** Continues a sentence about the field. */
    public String problem() {
        return problem;
    }

    private static String dotted(JsonPointer pointer) {
        List<String> names = new ArrayList<>();
        for (JsonPointer rest = pointer; !rest.matches(); rest = rest.tail()) {
            names.add(rest.getMatchingProperty());
        }
        return String.join(".", names);
    }
}
