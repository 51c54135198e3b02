package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.fermata.error.ExcludedException;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.MalformedJsonException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.TooLargeException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Text;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns exceptions into problems. */
public final class ExceptionMapper {
    private static final Logger LOG = LoggerFactory.getLogger(ExceptionMapper.class);

    private static final Map<Class<? extends FermataException>, Problem> PROBLEMS = Map.of(
            MalformedJsonException.class, Problem.MALFORMED_JSON,
            NotAllowedException.class, Problem.FORBIDDEN,
            ExcludedException.class, Problem.EXCLUDED,
            NotFoundException.class, Problem.NOT_FOUND,
            KeyConflictException.class, Problem.KEY_CONFLICT,
            TooLargeException.class, Problem.TOO_LARGE,
            InvalidInputException.class, Problem.INVALID_INPUT,
            UnavailableException.class, Problem.UNAVAILABLE);

    private ExceptionMapper() {}

    static Reply replyTo(Throwable failure, Context context) {
        return problemOf(failure, context).reply();
    }

    /** Logs a failure that is not the caller's fault. */
    public static ProblemException problemOf(Throwable failure, Context context) {
        if (failure instanceof ProblemException problem) {
            return problem;
        }
        if (failure instanceof InvalidFieldsException fields) {
            return new ProblemException(
                    Problem.INVALID_INPUT, fields.localizable(), Map.of("errors", FieldError.allOf(fields)));
        }
        for (Class<?> type = failure.getClass(); type != null; type = type.getSuperclass()) {
            Problem problem = PROBLEMS.get(type);
            if (problem != null) {
                return new ProblemException(problem, ((FermataException) failure).localizable());
            }
        }
        LOG.error("{} failed, and is answered with 500.", describe(context), withoutThirdPartyMessages(failure));
        return new ProblemException(Problem.INTERNAL_ERROR, text("http.internalError"));
    }

    /** Javalin throws when no route matches. Its exception's only detail is the methods that the path does take. */
    static Reply replyToUnmatched(HttpResponseException unmatched, Context context) {

        if (unmatched.getStatus() != Problem.METHOD_NOT_ALLOWED.status()) {
            return Problem.NOT_FOUND.reply(text("http.route.unknown", describe(context)));
        }
        String methods = String.join(", ", unmatched.getDetails().values());
        return Problem.METHOD_NOT_ALLOWED
                .reply(text("http.route.wrongMethod", describe(context), methods))
                .withHeader(Header.ALLOW, methods);
    }

    private static String describe(Context context) {
        return Text.quote(context.req().getMethod() + " " + context.path());
    }

    /** A driver's message may quote a row, and an authenticator's a token. Types and stack traces are safe to log. */
    private static Throwable withoutThirdPartyMessages(Throwable failure) {
        Throwable copy = null;
        for (Throwable cause : Lists.reverse(Throwables.getCausalChain(failure))) {
            copy = new Throwable(
                    cause instanceof FermataException
                            ? cause.toString()
                            : cause.getClass().getName(),
                    copy);
            copy.setStackTrace(cause.getStackTrace());
        }
        return requireNonNullElse(copy, failure);
    }
}
