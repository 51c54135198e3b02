package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;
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
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Translates Jackson's exceptions into errors that name the field and the rule, without class names. */
final class BindingErrors {
    static final Set<Class<?>> WHOLE_NUMBERS =
            Set.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class);

    private static final int MAX_REASON_CHARACTERS = 500;

    private BindingErrors() {}

    static InvalidInputException onWrite(JsonProcessingException e) {
        rethrowOutOfMemory(e);
        if (isOverConstraint(e)) {
            return JsonText.overConstraint();
        }
        return new InvalidInputException(describe(e, text("json.problem.unwritable", JsonText.firstClause(e))));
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
                    describe(e, text("json.problem.unknown", Text.suggestion(unknown.getPropertyName(), known))));
        }
        String field = e instanceof JsonMappingException mapping
                ? mapping.getPath().stream()
                        .filter(step -> step.getFieldName() != null || step.getIndex() >= 0)
                        .map(step -> requireNonNullElse(step.getFieldName(), String.valueOf(step.getIndex())))
                        .collect(joining("."))
                : "";
        Localizable problem = problem(e);
        return new FieldException(describe(e, problem), field, problem);
    }

    static InvalidInputException onRefusal(ValueInstantiationException e, Localizable hint) {
        rethrowOutOfMemory(e);
        return new InvalidInputException(describe(e, refusal(e.getCause(), hint)));
    }

    private static Localizable problem(JsonProcessingException e) {
        if (e instanceof TypeMismatchException) {
            return text("error.plain", e.getOriginalMessage());
        }
        Throwable cause = e.getCause();
        if (cause instanceof InvalidInputException || e instanceof ValueInstantiationException) {
            return refusal(cause, Localizable.EMPTY);
        }
        if (e instanceof InputCoercionException || cause instanceof InputCoercionException) {
            return text("json.problem.outOfRange");
        }
        if (e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            Localizable expected = expected(Primitives.wrap(mismatch.getTargetType()));
            // Jackson reports a missing primitive as a null one. Only its message tells that from a wrong value.
            return mismatch.getOriginalMessage().contains("FAIL_ON_NULL_FOR_PRIMITIVES")
                    ? text("json.problem.missing", expected)
                    : text("json.problem.wrongType", expected);
        }
        return e instanceof InvalidDefinitionException
                ? text("json.problem.unreadableType", JsonText.firstClause(e))
                : text("json.problem.invalid", JsonText.firstClause(e), Localizable.EMPTY);
    }

    /** For an exception from a constructor, or from one of Fermata's deserializers. */
    private static Localizable refusal(@Nullable Throwable cause, Localizable hint) {
        if (cause == null || cause.getMessage() == null) {
            return text("json.problem.refused", hint);
        }
        boolean isTranslatable =
                cause instanceof InvalidInputException && cause.getMessage().length() <= MAX_REASON_CHARACTERS;
        return text(
                "json.problem.invalid",
                isTranslatable
                        ? ((InvalidInputException) cause).localizable()
                        : Text.truncate(cause.getMessage(), MAX_REASON_CHARACTERS),
                hint);
    }

    private static Localizable expected(Class<?> type) {
        if (type.isEnum()) {
            return text("json.expected.oneOf", EnumNames.all(type));
        } else if (WHOLE_NUMBERS.contains(type)) {
            return text("json.expected.wholeNumber");
        } else if (Number.class.isAssignableFrom(type)) {
            return text("json.expected.number");
        } else if (type == Boolean.class) {
            return text("json.expected.boolean");
        } else if (type == String.class) {
            return text("json.expected.string");
        } else if (type == UUID.class) {
            return text("json.expected.uuid");
        } else if (type == Duration.class) {
            return text("json.expected.duration");
        } else if (type.getPackageName().equals("java.time")) {
            return text("json.expected.time");
        }
        return type.isArray() || Collection.class.isAssignableFrom(type)
                ? text("json.expected.array")
                : text("json.expected.object");
    }

    private static Localizable describe(JsonProcessingException e, Localizable problem) {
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
        return path.isEmpty() ? text("json.value", problem) : text("json.field", Text.quote(path.toString()), problem);
    }

    private static boolean isOverConstraint(JsonProcessingException e) {
        return e instanceof StreamConstraintsException || e.getCause() instanceof StreamConstraintsException;
    }

    /** Jackson wraps what a constructor throws, and a full heap says nothing about the value. */
    private static void rethrowOutOfMemory(JsonProcessingException e) {
        if (e.getCause() instanceof OutOfMemoryError full) {
            throw full;
        }
    }
}
