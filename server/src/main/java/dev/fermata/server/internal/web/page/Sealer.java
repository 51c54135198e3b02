package dev.fermata.server.internal.web.page;

import static dev.fermata.error.Localizable.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.json.Json;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts and authenticates a value with AES-GCM, as URL-safe text. Each purpose has its own key, so text that was
 * sealed for one purpose cannot be opened for another. Thread-safe.
 */
public final class Sealer {
    private static final int MIN_SECRET_CHARACTERS = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private record Envelope(long expires, Json value) {}

    private final byte[] secret;

    private Sealer(String secret) {
        this.secret = secret.getBytes(UTF_8);
    }

    /** White space around the secret, such as a file's last line break, does not count. */
    public static Sealer of(String secret) {
        if (secret.strip().length() < MIN_SECRET_CHARACTERS) {
            throw new InvalidInputException(text("page.config.shortSecret", MIN_SECRET_CHARACTERS));
        }
        return new Sealer(secret.strip());
    }

    public static Sealer random() {
        return new Sealer(randomText());
    }

    /** 256 random bits, URL-safe. */
    public static String randomText() {
        return encode(randomBytes(32));
    }

    public String seal(String purpose, Object value, Instant expires) {
        byte[] nonce = randomBytes(NONCE_BYTES);
        byte[] plain = JsonBinding.write(new Envelope(expires.getEpochSecond(), Json.of(value)))
                .getBytes(UTF_8);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, purpose, nonce).doFinal(plain);
            return encode(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no working AES-GCM.", e);
        }
    }

    /** Empty if the text has expired, was changed, or was sealed with another secret or for another purpose. */
    public <T> Optional<T> open(String purpose, String text, Class<T> type) {
        try {
            byte[] bytes = Base64.getUrlDecoder().decode(text);
            if (bytes.length < NONCE_BYTES + TAG_BYTES) {
                return Optional.empty();
            }
            byte[] plain = cipher(Cipher.DECRYPT_MODE, purpose, Arrays.copyOf(bytes, NONCE_BYTES))
                    .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES);
            return Optional.of(JsonBinding.read(new String(plain, UTF_8), Envelope.class))
                    .filter(envelope -> envelope.expires() > Instant.now().getEpochSecond())
                    .map(envelope -> envelope.value().as(type));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, String purpose, byte[] nonce) throws GeneralSecurityException {
        byte[] key = Hashing.hmacSha256(secret).hashString(purpose, UTF_8).asBytes();
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        return cipher;
    }

    private static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
