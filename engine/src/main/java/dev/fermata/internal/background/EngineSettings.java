package dev.fermata.internal.background;

import dev.fermata.suspension.SweepSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The engine's settings, as {@code FermataBuilder} documents them. */
public record EngineSettings(
        int workers,
        Duration lease,
        Duration pollInterval,
        Duration shutdownGrace,
        SweepSettings sweep,
        @Nullable Duration retention) {}
