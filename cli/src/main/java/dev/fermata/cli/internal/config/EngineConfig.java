package dev.fermata.cli.internal.config;

import dev.fermata.FermataBuilder;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The engine's settings. */
record EngineConfig(
        @Nullable Integer workers,
        @Nullable Duration lease,
        @Nullable Duration pollInterval,
        @Nullable Duration shutdownGrace,
        @Nullable Duration retention) {
    void applyTo(FermataBuilder builder) {
        Config.with(builder, workers, FermataBuilder::workers);
        Config.with(builder, lease, FermataBuilder::lease);
        Config.with(builder, pollInterval, FermataBuilder::pollInterval);
        Config.with(builder, shutdownGrace, FermataBuilder::shutdownGrace);
        applyRetentionTo(builder);
    }

    void applyRetentionTo(FermataBuilder builder) {
        Config.with(builder, retention, FermataBuilder::retention);
    }
}
