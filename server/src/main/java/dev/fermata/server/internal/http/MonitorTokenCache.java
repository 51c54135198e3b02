package dev.fermata.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.fermata.error.UnavailableException;
import dev.fermata.identity.Role;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import java.time.Duration;
import java.util.Optional;

/** Keeps accepting a monitor's last valid token while the database is down, which is when metrics matter most. */
final class MonitorTokenCache implements Authenticator {
    private final Authenticator authenticator;
    private final Cache<HashCode, Caller> lastSeen = CacheBuilder.newBuilder()
            .maximumSize(100)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    MonitorTokenCache(Authenticator authenticator) {
        this.authenticator = authenticator;
    }

    @Override
    public Optional<Caller> authenticate(String token) {
        HashCode digest = Hashing.sha256().hashString(token, UTF_8);
        try {
            Optional<Caller> caller = authenticator.authenticate(token);
            caller.filter(known -> known.actor().hasRole(Role.MONITOR))
                    .ifPresentOrElse(monitor -> lastSeen.put(digest, monitor), () -> lastSeen.invalidate(digest));
            return caller;
        } catch (UnavailableException outage) {
            return Optional.of(
                    Optional.ofNullable(lastSeen.getIfPresent(digest)).orElseThrow(() -> outage));
        }
    }
}
