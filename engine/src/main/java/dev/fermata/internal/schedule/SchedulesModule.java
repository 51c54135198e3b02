package dev.fermata.internal.schedule;

import com.google.inject.AbstractModule;
import dev.fermata.internal.api.TenantSchedules;

/** Wires one node's schedules. */
public final class SchedulesModule extends AbstractModule {
    private final Declarations declarations;

    public SchedulesModule(Declarations declarations) {
        this.declarations = declarations;
    }

    @Override
    protected void configure() {
        bind(Declarations.class).toInstance(declarations);
        bind(TenantSchedules.class).to(SchedulesApi.Factory.class);
    }
}
