package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.core.JsonPointer;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * JSON that cannot be read, with the field and the problem kept apart, so that a form can show one beside the other.
 */
public final class FieldException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    private final String field;
    private final transient Localizable problem;

    FieldException(Localizable message, String field, Localizable problem) {
        super(message);
        this.field = field;
        this.problem = problem;
    }

    FieldException(JsonPointer field, Localizable problem) {
        this(text("json.field", Text.quote(dotted(field)), problem), dotted(field), problem);
    }

    /** A dotted path such as {@code lines.0.amount}, or empty for the whole value. */
    public String field() {
        return field;
    }

    /** The predicate of a sentence whose subject is the field. */
    public String problem() {
        return problem.toString();
    }

    public Localizable localizableProblem() {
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
