package dev.fermata.server;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import java.util.Map;
import java.util.Optional;

/** Resolves a bearer token to a caller. It is called once for each request, on many threads at once. */
@FunctionalInterface
public interface Authenticator {
    /**
     * Looks up the token of an {@code Authorization: Bearer} header.
     *
     * @return the caller, or nothing to answer 401
     * @throws UnavailableException to answer 503, when the token cannot be checked for now. Any other exception
     *     that is not one of Fermata's answers 500, and its message is kept out of the log.
     */
    Optional<Caller> authenticate(String token);

    /** Asks this authenticator, and the other one about each token that this does not know. */
    default Authenticator or(Authenticator other) {
        requireNonNull(other, "other");
        return token -> authenticate(token).or(() -> other.authenticate(token));
    }

    /**
     * Accepts a fixed set of tokens, which it compares in constant time.
     *
     * @throws InvalidInputException if a token is empty, or has a space or a character that is not printable ASCII
     */
    static Authenticator ofTokens(Map<String, Caller> callersByToken) {
        return new FixedTokens(callersByToken);
    }
}
