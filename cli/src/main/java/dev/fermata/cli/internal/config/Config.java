package dev.fermata.cli.internal.config;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.addon.InstanceBuilder;
import dev.fermata.server.ApiTokens;
import dev.fermata.server.FermataServer;
import dev.fermata.server.internal.http.Hosts;
import dev.fermata.server.internal.webhook.WebhookNames;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole configuration. An absent key keeps the default of the Java API. */
public record Config(
        DatabaseConfig database,
        HttpConfig http,
        @Nullable OidcConfig oidc,
        EngineConfig engine,
        SweepConfig sweep,
        List<ConfiguredDirectory.Person> people,
        List<ConfiguredDirectory.Group> completeGroups,
        List<Path> jars,
        List<ScheduleConfig> schedules,
        List<BindingConfig> bindings,
        List<ForwardConfig> forwards,
        @Nullable MailConfig mail,
        List<WebhookConfig> webhooks) {

    public Config {

        WebhookNames names = new WebhookNames();
        each("webhooks", webhooks, webhook -> names.add(webhook.name()));
        if (mail != null) {

            boolean staysLocal =
                    http.isLoopback() && Hosts.isLoopback(mail.host().strip());
            if (http.secret() == null || (http.publicUrl() == null && !staysLocal)) {
                throw new InvalidInputException("\"mail\" needs \"http.secret\" and \"http.publicUrl\" for its links.");
            }
        }
        if (oidc != null && oidc.clientId() != null && http.publicUrl() == null) {
            throw new InvalidInputException(
                    "\"oidc.clientId\" needs \"http.publicUrl\", to which the provider sends people back.");
        }
    }

    public void applyTo(FermataBuilder builder, WorkflowJars workflows) {
        workflows.applyTo(builder);
        if (mail != null && people.isEmpty() && !InstanceBuilder.of(builder).hasDirectory()) {
            throw new InvalidInputException(
                    "\"mail\" needs \"people\" with their \"email\", or a jar that sets a directory.");
        }
        applyPeopleTo(builder);
        within("engine", () -> engine.applyTo(builder));
        within("sweep", () -> sweep.applyTo(builder));
        each("schedules", schedules, schedule -> schedule.applyTo(builder, workflows));
        each("bindings", bindings, binding -> builder.bind(binding.toBinding(workflows)));
        each("forwards", forwards, forward -> forward.applyTo(builder));
    }

    public void applyRetentionTo(FermataBuilder builder) {
        within("engine", () -> engine.applyRetentionTo(builder));
    }

    public void applyPeopleTo(FermataBuilder builder) {
        ConfiguredDirectory directory = new ConfiguredDirectory();
        within("people", () -> people.forEach(directory::add));
        each("completeGroups", completeGroups, directory::declareComplete);
        if (!people.isEmpty()) {
            builder.directory(directory);
        }
    }

    /** Sets up the server, with {@link #http} as the command's options have changed it. */
    public FermataServer.Builder server(Fermata fermata, HttpConfig listening) {
        FermataServer.Builder server = listening.applyTo(FermataServer.builder(fermata, ApiTokens.of(fermata)));
        webhooks.forEach(webhook -> server.webhook(webhook.toSettings()));
        if (mail != null) {
            server.mail(mail.toSettings());
        }
        return oidc == null ? server : server.openIdConnect(oidc.toSettings());
    }

    /** Leaves out URLs, which may hold secrets. */
    public List<String> describeNotifications() {
        return Stream.concat(
                        Stream.ofNullable(mail).map(MailConfig::toSettings),
                        webhooks.stream().map(WebhookConfig::toSettings))
                .map(Object::toString)
                .toList();
    }

    /** The sections hold passwords. */
    @Override
    public String toString() {
        return "the configuration";
    }

    /** Applies a setting if it is given. */
    static <T, V> T with(T target, @Nullable V value, BiFunction<T, V, T> setter) {
        return value == null ? target : setter.apply(target, value);
    }

    private static <T> void each(String key, List<T> items, Consumer<T> apply) {
        for (int i = 0; i < items.size(); i++) {
            T item = items.get(i);
            within(key + "[" + i + "]", () -> apply.accept(item));
        }
    }

    private static void within(String key, Runnable apply) {
        try {
            apply.run();
        } catch (InvalidInputException e) {
            throw new InvalidInputException("The section " + key + ": " + e.getMessage());
        }
    }
}
