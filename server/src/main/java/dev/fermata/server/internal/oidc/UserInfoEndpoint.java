package dev.fermata.server.internal.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.nimbusds.jose.util.JSONObjectUtils;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Text;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the provider for the claims that a token lacks. Thread-safe. */
final class UserInfoEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(UserInfoEndpoint.class);
    private static final String NAME = "userinfo_endpoint";
    private static final Set<Integer> TOKEN_REJECTED = Set.of(400, 401, 403, 404);
    private static final Duration CACHE_LIFETIME = Duration.ofMinutes(5);
    private static final Duration FAILURE_LIFETIME = Duration.ofSeconds(10);
    private static final int CACHED_CHARACTERS = 8 << 20;
    private static final int CHARACTERS_OF_OVERHEAD = 512;

    private record Cached(UserInfo userInfo, long atNanos) {
        boolean isStale() {
            return userInfo.failed() && System.nanoTime() - atNanos > FAILURE_LIFETIME.toNanos();
        }
    }

    private final Discovery discovery;
    private final Cache<HashCode, Cached> byToken = CacheBuilder.newBuilder()
            .expireAfterWrite(CACHE_LIFETIME)
            .maximumWeight(CACHED_CHARACTERS)
            .<HashCode, Cached>weigher((token, cached) -> cached.toString().length() + CHARACTERS_OF_OVERHEAD)
            .build();

    UserInfoEndpoint(Discovery discovery) {
        this.discovery = discovery;
    }

    /** For a bearer token, which comes with each request. Concurrent requests share one call. */
    UserInfo fetchCached(String accessToken, Claims verified) {
        HashCode key = Hashing.sha256().hashString(accessToken, UTF_8);
        Cached known = byToken.getIfPresent(key);
        if (known != null && known.isStale()) {
            byToken.asMap().remove(key, known);
        }
        try {
            return byToken.get(key, () -> new Cached(fetch(accessToken, verified), System.nanoTime()))
                    .userInfo();
        } catch (ExecutionException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    UserInfo fetch(String accessToken, Claims verified) {
        Discovery.Provider provider = discovery.provider();
        if (!provider.document().hasNonNull(NAME)
                || accessToken.isEmpty()
                || !CharMatcher.inRange('!', '~').matchesAllOf(accessToken)) {
            return UserInfo.NONE;
        }
        try {
            return read(ProviderCalls.get(provider.endpoint(NAME), accessToken), verified);
        } catch (IOException | UnavailableException e) {
            LOG.warn("The OpenID Connect provider's user-info cannot be used: {}", Text.describe(e));
            return UserInfo.FAILED;
        }
    }

    private static UserInfo read(ProviderCalls.Response response, Claims verified) throws IOException {
        if (TOKEN_REJECTED.contains(response.status())) {
            LOG.debug("The user-info endpoint refused a token with {}.", response.status());
            return UserInfo.NONE;
        } else if (response.status() != 200) {
            throw new IOException("It answered " + response.status());
        }
        Claims claims;
        try {
            claims = new Claims(JSONObjectUtils.parse(response.body()));
        } catch (ParseException mayQuotePersonalData) {
            throw new IOException("Its answer is not a JSON object");
        }
        // Okta's access tokens have the login in "sub", and the subject in "uid".
        String subject = claims.textOrEmpty("sub");
        if (subject.isEmpty() || !(verified.is("sub", subject) || verified.is("uid", subject))) {
            throw new IOException("Its answer is about another subject than the token");
        }
        return new UserInfo(claims, false);
    }
}
