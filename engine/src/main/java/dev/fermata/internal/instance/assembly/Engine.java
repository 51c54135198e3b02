package dev.fermata.internal.instance.assembly;

import static dev.fermata.error.Localizable.text;

import com.google.inject.Injector;
import dev.fermata.Fermata;
import dev.fermata.Health;
import dev.fermata.Tenant;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.api.Scope;
import dev.fermata.internal.api.TenantApi;
import dev.fermata.internal.retention.RetentionJob;
import dev.fermata.internal.text.Checks;
import dev.fermata.suspension.SweepResult;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** The one implementation of {@link Fermata}. */
@Singleton
public final class Engine extends TenantApi implements Fermata {
    private final Scope.Parts parts;

    private final RetentionJob retention;
    private final HealthCheck healthCheck;
    private final Lifecycle lifecycle;
    private final Injector injector;
    private volatile boolean closing;

    @Inject
    Engine(Scope.Parts parts, RetentionJob retention, HealthCheck healthCheck, Lifecycle lifecycle, Injector injector) {

        super(new Scope(parts, DEFAULT, null));
        this.parts = parts;

        this.retention = retention;
        this.healthCheck = healthCheck;
        this.lifecycle = lifecycle;
        this.injector = injector;
    }

    /** The injector that holds the engine's parts. Works through a proxy too, such as Spring's for a lazy bean. */
    public static Injector injectorOf(Fermata fermata) {
        if (fermata.tenant(DEFAULT) instanceof View view) {
            return view.injector();
        }
        throw new InvalidInputException(text("instance.foreignEngine"));
    }

    void open() {
        lifecycle.start();
    }

    @Override
    public Tenant tenant(String name) {
        return new View(Checks.key("tenant", name));
    }

    @Override
    public SweepResult sweep() {
        return parts.sweep().run(null);
    }

    @Override
    public long purge() {
        return retention.purge();
    }

    @Override
    public boolean unsubscribe(String name) {
        return parts.storage().outbox().unsubscribe(Checks.name(text("instance.subject.subscriptionName"), name));
    }

    @Override
    public Health health() {
        return closing ? HealthCheck.CLOSED : healthCheck.report();
    }

    @Override
    public boolean isLive() {
        return healthCheck.isLive();
    }

    @Override
    public void close() {
        closing = true;
        lifecycle.stop();
    }

    private final class View extends TenantApi {
        View(String tenant) {
            super(new Scope(parts, tenant, null));
        }

        Injector injector() {
            return injector;
        }
    }
}
