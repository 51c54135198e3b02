package dev.fermata.cli.internal.config;

import dev.fermata.server.Webhook;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A URL that receives events: those of the given types, or else all. */
record WebhookConfig(
        String name,
        URI url,
        String secret,
        @Nullable String previousSecret,
        List<String> events,
        @Nullable String tenant,
        @Nullable Duration timeout)
        implements Validated {

    @Override
    public Webhook toSettings() {
        Webhook webhook = Webhook.of(name, url, secret).withEvents(events.toArray(String[]::new));
        webhook = Config.with(webhook, previousSecret, Webhook::withPreviousSecret);
        webhook = Config.with(webhook, tenant, Webhook::withTenant);
        return Config.with(webhook, timeout, Webhook::withTimeout);
    }
}
