package dev.fermata.server.internal.http;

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

    public static Reply replyTo(Throwable failure, Context context) {
        if (failure instanceof ProblemException problemException) {
            return problemException.reply();
        }
        for (Class<?> type = failure.getClass(); type != null; type = type.getSuperclass()) {
            Problem problem = PROBLEMS.get(type);
            if (problem != null) {
                return problem.reply(
                        ((FermataException) failure).localizable(),
                        failure instanceof InvalidFieldsException fields
                                ? Map.of("errors", FieldError.allOf(fields))
                                : Map.of());
            }
        }
        LOG.error("{} failed, and is answered with 500.", describe(context), withoutForeignMessages(failure));
        return internalError();
    }

    static Reply internalError() {
        return Problem.INTERNAL_ERROR.reply("The request failed for a reason that is in the server's log.");
    }

    /** Javalin throws when no route matches, with the methods that would have as the only detail. */
    static Reply replyToUnmatched(HttpResponseException unmatched, Context context) {
        String detail = "There is no route " + describe(context) + ".";
        if (unmatched.getStatus() != Problem.METHOD_NOT_ALLOWED.status()) {
            return Problem.NOT_FOUND.reply(detail + " /openapi.json lists them all.");
        }
        String methods = String.join(", ", unmatched.getDetails().values());
        return Problem.METHOD_NOT_ALLOWED
                .reply(detail + " The path takes " + methods + ".")
                .withHeader(Header.ALLOW, methods);
    }

    private static String describe(Context context) {
        return Text.quote(context.req().getMethod() + " " + context.path());
    }

    /** A driver's message may quote a row, and an authenticator's a token. Types and stack traces are safe to log. */
    private static Throwable withoutForeignMessages(Throwable failure) {
        Throwable copy = null;
        for (Throwable link : Lists.reverse(Throwables.getCausalChain(failure))) {
            copy = new Throwable(
                    link instanceof FermataException
                            ? link.toString()
                            : link.getClass().getName(),
                    copy);
            copy.setStackTrace(link.getStackTrace());
        }
        return requireNonNullElse(copy, failure);
    }
}
