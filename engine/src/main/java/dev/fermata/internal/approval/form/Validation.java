package dev.fermata.internal.approval.form;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.path.NodePath;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One run of the validator over a value, which stops when it has found enough errors or done too much. */
@SuppressWarnings("JavaLangClash") // The validator calls its finding Error.
final class Validation extends ExecutionContext {
    /** The validator holds the errors of each alternative until one fits, so they cost memory as well as time. */
    private static final int STEPS_FOR_AN_ERROR = 10;

    private int steps;

    /** The definite errors. While it tries an alternative, the validator swaps in another list. */
    private final List<Error> found = new ArrayList<>();

    private static final class Stop extends SchemaException {
        private static final long serialVersionUID = 1L;

        Stop() {
            super("The validation was stopped.");
        }
    }

    private Validation(boolean assertFormats) {
        super(ExecutionConfig.builder()
                .locale(Locale.ENGLISH)
                .formatAssertionsEnabled(assertFormats)
                .build());
        setErrors(found);
    }

    static FieldErrors ofValue(Schema schema, JsonNode value) {
        return new Validation(true).run(schema, value);
    }

    /** Without formats, since the JDK would otherwise compile the schema's patterns. */
    static FieldErrors ofSchema(Schema metaSchema, JsonNode schema) {
        return new Validation(false).run(metaSchema, schema);
    }

    private FieldErrors run(Schema schema, JsonNode value) {
        FieldErrors errors = new FieldErrors();
        try {
            schema.validate(this, value);
        } catch (Stop stop) {
            if (found.isEmpty()) {
                errors.add(List.of(), text("form.problem.tooManySteps", Limits.VALIDATION_STEPS));
            }
        } catch (StackOverflowError tooDeep) {
            // The validator checks some formats with the JDK's regular expressions, which recurse for each repetition.
            errors.add(List.of(), text("form.problem.tooLongForFormat"));
        }
        found.stream().takeWhile(error -> !errors.isFull()).forEach(error -> report(error, errors));
        return errors;
    }

    @Override
    public void evaluationPathAddLast(String keyword) {
        spend(1);
        super.evaluationPathAddLast(keyword);
    }

    @Override
    public void evaluationPathAddLast(int index) {
        spend(1);
        super.evaluationPathAddLast(index);
    }

    @Override
    public void addError(Error error) {
        super.addError(error);
        spend(STEPS_FOR_AN_ERROR);
    }

    private void spend(int more) {
        steps += more;
        if (steps > Limits.VALIDATION_STEPS || found.size() >= Limits.FIELD_ERRORS) {
            throw new Stop();
        }
    }

    private static void report(Error error, FieldErrors errors) {
        NodePath location = error.getInstanceLocation();
        List<String> path = new ArrayList<>();
        for (int i = 0; i < location.getNameCount(); i++) {
            path.add(location.getName(i));
        }
        Localizable problem = switch (error.getKeyword()) {
            case "required", "dependentRequired" -> {
                path.add(String.valueOf(error.getArguments()[0]));
                yield text("form.problem.required");
            }
            case "additionalProperties", "unevaluatedProperties", "propertyNames" -> {
                path.add(String.valueOf(error.getArguments()[0]));
                yield text("form.problem.notAllowed");
            }
            case "false" -> text("form.problem.notAllowed");
            case "format" -> text("form.problem.format", error.getArguments()[0]);
            case "type" -> text("form.problem.type", error.getArguments()[1]);
            // The validator's message may quote the schema, whose line breaks must not reach a log.
            default ->
                text("error.plain", Text.truncate(error.getMessage().replaceAll("\\R", " "), Limits.ERROR_CHARACTERS));
        };
        errors.add(path, problem);
    }
}
