package dev.fermata.internal.addon;

import com.google.inject.Injector;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.internal.instance.assembly.EngineBuilder;

/** An engine that has not started yet, as an add-on sees it. */
public final class InstanceBuilder {
    private final EngineBuilder builder;

    private InstanceBuilder(EngineBuilder builder) {
        this.builder = builder;
    }

    /** Takes what {@link Fermata#builder} has returned. */
    public static InstanceBuilder of(FermataBuilder builder) {
        return new InstanceBuilder((EngineBuilder) builder);
    }

    public boolean hasDirectory() {
        return builder.hasDirectory();
    }

    /** Makes the workflows that are registered so far, and their children, run these replacements. */
    public InstanceBuilder replaceSteps(StepReplacements replacements) {
        replacements.applyTo(builder);
        return this;
    }

    /** Starts an instance whose step classes come from this injector. */
    public Fermata start(Injector steps) {
        return builder.start(steps);
    }
}
