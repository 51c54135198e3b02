package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.internal.text.Checks;
import dev.fermata.server.FermataServer;
import dev.fermata.server.internal.http.Hosts;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.server.internal.web.page.Site;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the server listens, and how browsers reach it. */
public record HttpConfig(
        @Nullable String host,
        @Nullable Integer port,
        @Nullable URI publicUrl,
        @Nullable String secret,
        @Nullable Duration shutdownDelay,
        CapacityConfig capacity) {
    public HttpConfig {
        if (port != null) {
            Checks.range("port", port, 0, 65_535);
        }
        // The server's own checks, made before anything has started.
        Optional.ofNullable(host).map(String::strip).ifPresent(Hosts::checked);
        Optional.ofNullable(publicUrl).ifPresent(Site::origin);
        Optional.ofNullable(secret).ifPresent(Sealer::of);
        if (shutdownDelay != null && !shutdownDelay.isZero()) {
            Checks.duration("shutdownDelay", shutdownDelay);
        }
        capacity.toSettings();
    }

    public HttpConfig overriddenBy(@Nullable String otherHost, @Nullable Integer otherPort) {
        return new HttpConfig(
                otherHost == null ? host : otherHost,
                otherPort == null ? port : otherPort,
                publicUrl,
                secret,
                shutdownDelay,
                capacity);
    }

    public boolean isLoopback() {
        return Hosts.isLoopback(hostOrLoopback());
    }

    FermataServer.Builder applyTo(FermataServer.Builder server) {
        server.host(hostOrLoopback()).port(portOrDefault()).capacity(capacity.toSettings());
        Config.with(server, shutdownDelay, FermataServer.Builder::shutdownDelay);
        Config.with(server, publicUrl, FermataServer.Builder::publicUrl);
        return Config.with(server, secret, FermataServer.Builder::secret);
    }

    private String hostOrLoopback() {
        return requireNonNullElse(host, "127.0.0.1").strip();
    }

    private int portOrDefault() {
        return requireNonNullElse(port, 8080);
    }

    @Override
    public String toString() {
        return hostOrLoopback() + ":" + portOrDefault();
    }
}
