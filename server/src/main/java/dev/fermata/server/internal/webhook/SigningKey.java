package dev.fermata.server.internal.webhook;

import static dev.fermata.error.Localizable.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.fermata.error.InvalidInputException;
import java.util.Base64;

/** A secret of Standard Webhooks. */
public final class SigningKey {
    private static final String PREFIX = "whsec_";
    private static final int MIN_BYTES = 24;
    private static final int MAX_BYTES = 64;

    private final HashFunction hmac;

    private SigningKey(byte[] key) {
        this.hmac = Hashing.hmacSha256(key);
    }

    /** As in the specification's own libraries, the prefix may be left out. */
    public static SigningKey of(String secret) {
        String text = secret.strip();
        byte[] key;
        try {
            key = Base64.getDecoder().decode(text.startsWith(PREFIX) ? text.substring(PREFIX.length()) : text);
        } catch (IllegalArgumentException notBase64) {
            throw malformed();
        }
        if (key.length < MIN_BYTES || key.length > MAX_BYTES) {
            throw malformed();
        }
        return new SigningKey(key);
    }

    String sign(String id, String timestamp, byte[] body) {
        byte[] signature = hmac.newHasher()
                .putString(id + "." + timestamp + ".", UTF_8)
                .putBytes(body)
                .hash()
                .asBytes();
        return "v1," + Base64.getEncoder().encodeToString(signature);
    }

    private static InvalidInputException malformed() {
        return new InvalidInputException(text("server.webhookSecret", PREFIX, MIN_BYTES, MAX_BYTES));
    }
}
