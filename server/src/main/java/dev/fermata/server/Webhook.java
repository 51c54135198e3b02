package dev.fermata.server;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.internal.addon.EngineRules;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.webhook.SigningKey;
import dev.fermata.server.internal.webhook.WebhookSender;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An address that gets events as CloudEvents, signed as Standard Webhooks specifies. Immutable. Each method throws
 * {@link InvalidInputException} for a wrong value.
 *
 * @see FermataServer.Builder#webhook
 */
public final class Webhook {
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(1);

    private final String name;
    private final URI url;
    private final List<SigningKey> keys;
    private final Set<String> types;
    private final @Nullable String tenant;
    private final Duration timeout;

    private Webhook(
            String name, URI url, List<SigningKey> keys, Set<String> types, @Nullable String tenant, Duration timeout) {
        this.name = name;
        this.url = url;
        this.keys = keys;
        this.types = types;
        this.tenant = tenant;
        this.timeout = timeout;
    }

    /**
     * A webhook for every event of every tenant.
     *
     * @param name under which its events are kept until they are delivered, even if the URL changes
     * @param url {@code https} or {@code http}. The server posts wherever it points, so never take it from a request.
     * @param secret {@code whsec_} and then 24 to 64 random bytes in base64
     */
    public static Webhook of(String name, URI url, String secret) {
        Checks.name(
                text("server.subject.webhookSubscription"),
                subscriptionOf(Checks.name(text("server.subject.webhookName"), name)));
        String scheme = requireNonNullElse(url.getScheme(), "").toLowerCase(Locale.ROOT);
        if (!Set.of("http", "https").contains(scheme)
                || url.getHost() == null
                || url.getUserInfo() != null
                || url.getPort() > 65_535) {
            throw new InvalidInputException(text("server.webhookUrl", Text.quote(name)));
        }
        return new Webhook(name, url, List.of(SigningKey.of(secret)), Set.of(), null, Duration.ofSeconds(15));
    }

    /** Sends only these types, which are constants of {@link Event}, or all if none is given. */
    public Webhook withEvents(String... wanted) {
        return new Webhook(name, url, keys, EngineRules.checkedEventTypes(List.of(wanted)), tenant, timeout);
    }

    /** Sends only this tenant's events. */
    public Webhook withTenant(String only) {
        return new Webhook(name, url, keys, types, Checks.key("tenant", only), timeout);
    }

    /** Signs with this secret as well, while the receiver changes from it to the new one. */
    public Webhook withPreviousSecret(String secret) {
        return new Webhook(name, url, List.of(keys.get(0), SigningKey.of(secret)), types, tenant, timeout);
    }

    /** How long one attempt may take in all; 15 seconds by default, and at most a minute. */
    public Webhook withTimeout(Duration limit) {
        if (Checks.duration("timeout", limit).compareTo(LONGEST_TIMEOUT) > 0) {
            throw new InvalidInputException(text("server.webhookTimeout", limit));
        }
        return new Webhook(name, url, keys, types, tenant, limit);
    }

    String name() {
        return name;
    }

    /** Returns what stops the deliveries. */
    Runnable subscribe(Instance instance) {
        WebhookSender sender = new WebhookSender(url, keys, timeout);
        return instance.subscribe(
                subscriptionOf(name),
                event -> {
                    if (tenant == null || tenant.equals(event.tenant())) {
                        sender.send(event);
                    }
                },
                types);
    }

    private static String subscriptionOf(String name) {
        return "fermata:webhook:" + name;
    }

    /** Leaves out the URL, which may hold a secret too. */
    @Override
    public String toString() {
        return "webhook " + Text.quote(name);
    }
}
