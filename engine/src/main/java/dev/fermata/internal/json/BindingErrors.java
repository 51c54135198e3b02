package dev.fermata.internal.json;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.google.common.primitives.Primitives;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Says what Jackson found in the caller's terms: the field and the rule, without class names. */
final class BindingErrors {
    static final Set<Class<?>> WHOLE_NUMBERS =
            Set.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class);

    private BindingErrors() {}

    static InvalidInputException onWrite(JsonProcessingException e) {
        rethrowOutOfMemory(e);
        if (isOverConstraint(e)) {
            return JsonText.overConstraint();
        }
        return new InvalidInputException(subject(e) + " cannot be written as JSON (" + JsonText.firstClause(e)
                + "). Mark it transient or @JsonIgnore, or pass a module for it to FermataBuilder.jacksonModules.");
    }

    static InvalidInputException onRead(JsonProcessingException e) {
        rethrowOutOfMemory(e);
        if (isOverConstraint(e)) {
            return JsonText.overConstraint();
        }
        if (e instanceof UnrecognizedPropertyException unknown) {
            List<String> known =
                    unknown.getKnownPropertyIds().stream().map(Object::toString).toList();
            return new InvalidInputException(
                    subject(e) + " is not known." + Text.didYouMean(unknown.getPropertyName(), known));
        }
        String field = e instanceof JsonMappingException mapping
                ? mapping.getPath().stream()
                        .filter(step -> step.getFieldName() != null || step.getIndex() >= 0)
                        .map(step -> requireNonNullElse(step.getFieldName(), String.valueOf(step.getIndex())))
                        .collect(joining("."))
                : "";
        return new FieldException(subject(e) + problem(e), field, problem(e).strip());
    }

    static InvalidInputException onRefusal(ValueInstantiationException e, String hint) {
        rethrowOutOfMemory(e);
        return new InvalidInputException(subject(e) + problem(e) + hint);
    }

    private static String problem(JsonProcessingException e) {
        if (e instanceof TypeMismatchException) {
            return " " + e.getOriginalMessage();
        }
        Throwable cause = e.getCause();
        if (cause != null && (cause instanceof InvalidInputException || e instanceof ValueInstantiationException)) {
            return " is not valid: " + Text.fit(requireNonNullElse(cause.getMessage(), "it was refused."), 500);
        }
        if (e instanceof InputCoercionException || cause instanceof InputCoercionException) {
            return " is out of range.";
        }
        if (e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            // Jackson reports a missing primitive as a null one, and tells that from a wrong value only by its words.
            boolean missing = mismatch.getOriginalMessage().contains("FAIL_ON_NULL_FOR_PRIMITIVES");
            return (missing ? " is missing, and must be " : " must be ")
                    + expected(Primitives.wrap(mismatch.getTargetType())) + ".";
        }
        return (e instanceof InvalidDefinitionException ? " has a type that cannot be read: " : " is not valid: ")
                + JsonText.firstClause(e);
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return "one of " + EnumNames.all(type);
        } else if (WHOLE_NUMBERS.contains(type)) {
            return "a whole number";
        } else if (Number.class.isAssignableFrom(type)) {
            return "a number";
        } else if (type == Boolean.class) {
            return "true or false";
        } else if (type == String.class) {
            return "a string";
        } else if (type == UUID.class) {
            return "a UUID";
        } else if (type == Duration.class) {
            return "a duration such as \"PT2H\" or \"90s\"";
        } else if (type.getPackageName().equals("java.time")) {
            return "a date or time in ISO 8601";
        }
        return type.isArray() || Collection.class.isAssignableFrom(type) ? "an array" : "an object";
    }

    private static String subject(JsonProcessingException e) {
        StringBuilder path = new StringBuilder();
        if (e instanceof JsonMappingException mapping) {
            for (JsonMappingException.Reference step : mapping.getPath()) {
                if (step.getFieldName() != null) {
                    path.append(path.isEmpty() ? "" : ".").append(step.getFieldName());
                } else if (step.getIndex() >= 0) {
                    path.append('[').append(step.getIndex()).append(']');
                }
            }
        }
        return path.isEmpty() ? "The value" : "The field " + Text.quote(path.toString());
    }

    private static boolean isOverConstraint(JsonProcessingException e) {
        return e instanceof StreamConstraintsException || e.getCause() instanceof StreamConstraintsException;
    }

    /** Jackson wraps what a constructor throws, and the engine's own trouble is no fault of the value. */
    private static void rethrowOutOfMemory(JsonProcessingException e) {
        if (e.getCause() instanceof OutOfMemoryError full) {
            throw full;
        }
    }
}
