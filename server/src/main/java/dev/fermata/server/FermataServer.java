package dev.fermata.server;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import dev.fermata.Fermata;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.identity.Directory;
import dev.fermata.internal.text.Checks;
import dev.fermata.server.internal.api.ApiRoutes;
import dev.fermata.server.internal.http.Hosts;
import dev.fermata.server.internal.http.HttpServer;
import dev.fermata.server.internal.http.Router;
import dev.fermata.server.internal.oidc.RelyingParty;
import dev.fermata.server.internal.web.WebRoutes;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.server.internal.web.page.Site;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Serves an engine's inbox, console and API, which {@code /openapi.json} describes, in plain HTTP. Thread-safe. */
public final class FermataServer implements AutoCloseable {
    private final HttpServer http;
    private final URI uri;
    private final Queue<Runnable> stops = new ConcurrentLinkedQueue<>();

    /** The routes, visible for the test that requests each of them. */
    final Router api;

    final PageRouter pages;

    private FermataServer(HttpServer http, String host, Router api, PageRouter pages) {
        this.api = api;
        this.pages = pages;
        this.http = http;
        this.uri = URI.create("http://" + HostAndPort.fromParts(host, http.port()));
    }

    /** Sets up a server for a running engine. The engine stays yours: close it after the server. */
    public static Builder builder(Fermata fermata, Authenticator authenticator) {
        return new Builder(requireNonNull(fermata, "fermata"), requireNonNull(authenticator, "authenticator"));
    }

    /** The port that it listens on, which is never 0. */
    public int port() {
        return uri.getPort();
    }

    /** Where it listens, with no path: {@code http://127.0.0.1:8080}. */
    public URI uri() {
        return uri;
    }

    /**
     * Reports itself as not ready, and waits for the {@linkplain Builder#shutdownDelay delay}. Then it refuses new
     * requests, ends long polls, and gives the others ten seconds to finish. Closing twice does nothing.
     */
    @Override
    public void close() {
        http.close();
        for (Runnable stop = stops.poll(); stop != null; stop = stops.poll()) {
            stop.run();
        }
    }

    /** Sets up one server. Not thread-safe. Each setter throws {@link InvalidInputException} for a wrong value. */
    public static final class Builder {
        private final Fermata fermata;
        private final Authenticator authenticator;
        private final NotificationSetup notifications = new NotificationSetup();
        private String host = "127.0.0.1";
        private int port = 8080;
        private Capacity capacity = Capacity.standard();
        private Duration shutdownDelay = Duration.ZERO;
        private Sealer sealer = Sealer.random();
        private boolean hasSecret;
        private @Nullable URI publicUrl;
        private @Nullable OpenIdConnect openIdConnect;
        private List<String> demoTokens = List.of();

        private Builder(Fermata fermata, Authenticator authenticator) {
            this.fermata = fermata;
            this.authenticator = authenticator;
        }

        /**
         * The name or address to listen on; {@code 127.0.0.1} by default. Before you open it to a network, put a proxy
         * with TLS in front, or tokens travel in the clear.
         */
        public Builder host(String host) {
            this.host = Hosts.checked(host);
            return this;
        }

        /** The port to listen on; 8080 by default, and any free one for 0. */
        public Builder port(int port) {
            this.port = Checks.range("port", port, 0, 65_535);
            return this;
        }

        /** How many requests it handles at once; {@link Capacity#standard} by default. */
        public Builder capacity(Capacity capacity) {
            this.capacity = requireNonNull(capacity, "capacity");
            return this;
        }

        /**
         * How long {@link FermataServer#close} goes on serving after {@code /health/ready} has turned to 503, so that a
         * load balancer can notice; none by default. An interrupt of the closing thread ends the delay.
         */
        public Builder shutdownDelay(Duration delay) {
            this.shutdownDelay = delay.isZero() ? delay : Checks.duration("shutdownDelay", delay);
            return this;
        }

        /**
         * The key to browser sessions and mail links: at least 32 random characters, the same on every server. Whoever
         * has it can act as anyone. By default it is random, so a session is valid on one server only, until that
         * stops.
         */
        public Builder secret(String secret) {
            this.sealer = Sealer.of(secret);
            this.hasSecret = true;
            return this;
        }

        /**
         * The address at which people reach the server, with no path: {@code https://approvals.example.com}. With
         * {@code https}, browsers send the session's cookie over TLS only.
         */
        public Builder publicUrl(URI url) {
            this.publicUrl = Site.origin(url);
            return this;
        }

        /** Also accepts the people whom this provider has authenticated. The authenticator is asked first. */
        public Builder openIdConnect(OpenIdConnect provider) {
            this.openIdConnect = requireNonNull(provider, "provider");
            return this;
        }

        /**
         * For demos: lets anyone who opens the sign-in page use one of these tokens with a click. Such a server starts
         * only on a loopback address and without a public URL.
         */
        public Builder demoSignIn(List<String> tokens) {
            this.demoTokens = List.copyOf(tokens);
            return this;
        }

        /**
         * Mails people what waits for them, and how their requests have ended. It needs a {@link #secret}, a
         * {@link #publicUrl} unless both this host and the SMTP server are on loopback, and an engine whose
         * {@link Directory} has addresses.
         *
         * <p>From the first start on, mail is kept until a server with these settings sends it. To end that,
         * {@linkplain Fermata#unsubscribe unsubscribe} {@code fermata:mail}.
         */
        public Builder mail(MailSettings settings) {
            notifications.sendMail(requireNonNull(settings, "settings"));
            return this;
        }

        /**
         * For demos, instead of {@link #mail}: shows the latest mail, links included, to anyone at {@code /mailbox}.
         * Such a server starts only on a loopback address and without a public URL.
         */
        public Builder demoMailbox() {
            notifications.keepMail();
            return this;
        }

        /**
         * Adds one of up to 100 webhooks. From the first start on, its events are kept until a server with this webhook
         * delivers them. To end that, {@linkplain Fermata#unsubscribe unsubscribe} {@code fermata:webhook:NAME}.
         */
        public Builder webhook(Webhook webhook) {
            notifications.add(requireNonNull(webhook, "webhook"));
            return this;
        }

        /**
         * Starts to listen.
         *
         * @throws InvalidInputException if a demo's sign-in or mailbox would be open to a network, or OpenID Connect
         *     or mail lacks a setting
         * @throws UnavailableException if mail or a webhook cannot be subscribed, because the database is unreachable
         * @throws FermataException if the port is taken, or the host is not this machine
         */
        public FermataServer start() {
            if (!demoTokens.isEmpty() && (publicUrl != null || !Hosts.isLoopback(host))) {
                throw new InvalidInputException(text("server.demoSignInNotLocal"));
            }
            RelyingParty relyingParty = openIdConnect == null ? null : openIdConnect.connect(publicUrl);
            Site site = new Site(fermata, authenticator, sealer, publicUrl, demoTokens);
            PageRouter pages = WebRoutes.of(site);
            if (relyingParty != null) {
                relyingParty.addTo(pages);
            }
            notifications.prepare(pages, site, host, hasSecret);
            Router api = ApiRoutes.of(fermata, relyingParty == null ? authenticator : authenticator.or(relyingParty));
            HttpServer.Settings settings = new HttpServer.Settings(host, port, capacity, shutdownDelay);
            FermataServer server = new FermataServer(HttpServer.start(settings, api, pages), host, api, pages);
            try {
                notifications.start(site, server.uri, server.stops::add);
            } catch (RuntimeException e) {
                server.close();
                throw e;
            }
            return server;
        }
    }
}
