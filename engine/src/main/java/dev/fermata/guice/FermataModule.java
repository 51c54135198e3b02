package dev.fermata.guice;

import com.google.inject.AbstractModule;
import com.google.inject.Injector;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.internal.addon.InstanceBuilder;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@link Fermata}, and has the application's injector make the workflows' step classes.
 *
 * <p>The application provides a {@link FermataBuilder} that it has not started. The engine starts when the injector is
 * created. Guice has no shutdown, so the application closes it.
 */
public final class FermataModule extends AbstractModule {
    /** Makes the module. Installing it twice is the same as once. */
    public FermataModule() {}

    @Override
    protected void configure() {
        bind(Fermata.class).toProvider(Starter.class).asEagerSingleton();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FermataModule;
    }

    @Override
    public int hashCode() {
        return FermataModule.class.hashCode();
    }

    static final class Starter implements Provider<Fermata> {
        private final FermataBuilder builder;
        private final Injector application;

        @Inject
        Starter(FermataBuilder builder, Injector application) {
            this.builder = builder;
            this.application = application;
        }

        @Override
        public Fermata get() {
            return InstanceBuilder.of(builder).start(application);
        }
    }
}
