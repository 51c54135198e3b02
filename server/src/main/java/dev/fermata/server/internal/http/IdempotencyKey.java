package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.internal.text.Checks;
import io.javalin.http.Context;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Idempotency-Key header of the IETF draft. Clients that send it retry, so ignoring it would create duplicates. */
final class IdempotencyKey {
    private static final String HEADER = "Idempotency-Key";

    /** A string of RFC 8941, or the bare text that most clients send. */
    private static final Pattern VALUE = Pattern.compile("\"((?:[ -~&&[^\"\\\\]]|\\\\[\"\\\\])*+)\"|[ -~&&[^\"]]*+");

    private IdempotencyKey() {}

    static <T> T apply(Context context, Function<@Nullable String, T> action) {
        List<String> values = Collections.list(context.req().getHeaders(HEADER));
        if (values.isEmpty()) {
            return action.apply(null);
        }
        Matcher value = VALUE.matcher(values.get(0));
        if (values.size() > 1 || !value.matches()) {
            throw new InvalidInputException(text("http.idempotencyKey.malformed"));
        }
        String key = value.group(1) == null ? value.group() : value.group(1).replaceAll("\\\\(.)", "$1");
        try {
            return action.apply(Checks.key(HEADER, key));
        } catch (KeyConflictException e) {
            // In the draft 409 means that the first request is still running, and a client would keep retrying.
            throw new ProblemException(
                    Problem.KEY_REUSED, e.isErased() ? e.localizable() : text("http.idempotencyKey.inUse"));
        }
    }
}
