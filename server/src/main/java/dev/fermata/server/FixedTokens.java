package dev.fermata.server;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.CharMatcher;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.fermata.error.InvalidInputException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Always compares the digests of all tokens, so that timing reveals neither a token's length nor its position. */
final class FixedTokens implements Authenticator {
    private static final CharMatcher FITS_A_HEADER = CharMatcher.inRange('!', '~');

    private final Map<HashCode, Caller> callersByDigest = new HashMap<>();

    FixedTokens(Map<String, Caller> callersByToken) {
        callersByToken.forEach((token, caller) -> {
            if (token.isEmpty() || !FITS_A_HEADER.matchesAllOf(token)) {
                throw new InvalidInputException(text("server.tokenNotAscii", caller));
            }
            callersByDigest.put(digest(token), caller);
        });
    }

    @Override
    public Optional<Caller> authenticate(String token) {
        byte[] offered = digest(token).asBytes();
        Caller found = null;
        for (Map.Entry<HashCode, Caller> known : callersByDigest.entrySet()) {
            if (MessageDigest.isEqual(known.getKey().asBytes(), offered)) {
                found = known.getValue();
            }
        }
        return Optional.ofNullable(found);
    }

    private static HashCode digest(String token) {
        return Hashing.sha256().hashUnencodedChars(token);
    }
}
