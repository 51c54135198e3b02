package dev.fermata.server;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.fermata.error.InvalidInputException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Always compares the digests of all tokens, so that timing reveals neither a token's length nor its position. */
final class FixedTokens implements Authenticator {
    private static final CharMatcher FITS_A_HEADER = CharMatcher.inRange('!', '~');

    private final List<Credential> credentials;

    FixedTokens(Map<String, Caller> callersByToken) {
        credentials = callersByToken.entrySet().stream()
                .map(entry -> new Credential(entry.getKey(), entry.getValue()))
                .toList();
    }

    @Override
    public Optional<Caller> authenticate(String token) {
        byte[] offered = digest(token);
        Caller found = null;
        for (Credential credential : credentials) {
            if (MessageDigest.isEqual(credential.digest, offered)) {
                found = credential.caller;
            }
        }
        return Optional.ofNullable(found);
    }

    private static byte[] digest(String token) {
        return Hashing.sha256().hashUnencodedChars(token).asBytes();
    }

    private static final class Credential {
        final byte[] digest;
        final Caller caller;

        Credential(String token, Caller caller) {
            if (token.isEmpty() || !FITS_A_HEADER.matchesAllOf(token)) {
                throw new InvalidInputException(text("server.tokenNotAscii", caller));
            }
            this.digest = digest(token);
            this.caller = caller;
        }
    }
}
