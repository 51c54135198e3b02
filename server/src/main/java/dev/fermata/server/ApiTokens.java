package dev.fermata.server;

import static dev.fermata.error.Localizable.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.addon.store.TokenStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tokens that are kept in the engine's database, as digests. Nothing is cached, so a revocation takes effect on every
 * server at once, and each request costs one read. Thread-safe. Every method throws {@link UnavailableException} while
 * the database is unreachable.
 */
public final class ApiTokens implements Authenticator {
    /** Lets secret scanners recognise a token, and saves a database lookup for other kinds of bearer token. */
    private static final String PREFIX = "fermata_";

    private static final int SECRET_BYTES = 32;
    private static final int MOST_GROUPS = 1_000;
    private static final Pattern SHAPE = Pattern.compile(PREFIX + "[0-9a-f]{" + 2 * SECRET_BYTES + "}");
    private static final SecureRandom RANDOM = new SecureRandom();

    private final TokenStore store;

    private ApiTokens(TokenStore store) {
        this.store = store;
    }

    /** The tokens of all tenants of a running engine. There are none until you create one. */
    public static ApiTokens of(Fermata fermata) {
        return new ApiTokens(Instance.of(requireNonNull(fermata, "fermata")).tokens());
    }

    /**
     * Makes a token that stands for the caller, with the groups and roles that the caller has now, until it is revoked.
     *
     * @param label what it is for: 1 to 255 bytes
     * @throws InvalidInputException if the label is wrong, or there are more than 1,000 groups
     */
    public NewApiToken create(Caller caller, String label) {
        return insert(caller, label, null);
    }

    /**
     * Like {@link #create(Caller, String)}, for a token that expires by the database's clock.
     *
     * @throws InvalidInputException also if the lifetime is not positive, or is over 100 years
     */
    public NewApiToken create(Caller caller, String label, Duration lifetime) {
        return insert(caller, label, Checks.duration("lifetime", lifetime));
    }

    /** The token that has this secret, valid or not. Use it to revoke a secret that has leaked. */
    public Optional<ApiToken> findBySecret(String secret) {
        return SHAPE.matcher(secret).matches() ? store.find(digest(secret)).map(ApiToken::new) : Optional.empty();
    }

    /**
     * A tenant's tokens, valid or not, newest first.
     *
     * @throws InvalidInputException if the tenant's name or the cursor is wrong
     */
    public Page<ApiToken> list(String tenant, PageRequest page) {
        return store.list(Checks.key("tenant", tenant), page, ApiToken::new);
    }

    /**
     * Revokes a token permanently. Revoking it again changes nothing.
     *
     * @throws NotFoundException if the tenant has no such token
     */
    public void revoke(String tenant, UUID id) {
        if (!store.revoke(Checks.key("tenant", tenant), id)) {
            throw new NotFoundException(text("notFound.token", id));
        }
    }

    @Override
    public Optional<Caller> authenticate(String token) {
        return findBySecret(token).filter(ApiToken::isValid).map(ApiToken::caller);
    }

    private NewApiToken insert(Caller caller, String label, @Nullable Duration lifetime) {
        Checks.range(text("server.subject.groupCount"), caller.actor().groups().size(), 0, MOST_GROUPS);
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        String secret = PREFIX + HexFormat.of().formatHex(bytes);
        store.insert(digest(secret), caller.tenant(), caller.actor(), Checks.key("label", label), lifetime);
        return new NewApiToken(findBySecret(secret).orElseThrow(), secret);
    }

    private static String digest(String secret) {
        return Hashing.sha256().hashString(secret, UTF_8).toString();
    }
}
