package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.error.Localizable;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Authentication as in RFC 6750. */
final class BearerToken {
    private static final Pattern CREDENTIAL = Pattern.compile("Bearer\\s+(\\S+)", Pattern.CASE_INSENSITIVE);
    private static final String CHALLENGE = "Bearer realm=\"fermata\"";

    private BearerToken() {}

    static Caller callerOf(Context context, Authenticator authenticator) {
        Matcher credential = CREDENTIAL.matcher(requireNonNullElse(context.header(Header.AUTHORIZATION), ""));
        if (!credential.matches()) {
            throw unauthenticated(text("http.token.missing"), CHALLENGE);
        }
        return authenticator
                .authenticate(credential.group(1))
                .orElseThrow(
                        () -> unauthenticated(text("http.token.invalid"), CHALLENGE + ", error=\"invalid_token\""));
    }

    private static ProblemException unauthenticated(Localizable detail, String challenge) {
        return new ProblemException(Problem.UNAUTHENTICATED, detail).withHeader(Header.WWW_AUTHENTICATE, challenge);
    }
}
