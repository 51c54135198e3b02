package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.FermataBuilder;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Times;
import dev.fermata.suspension.SweepSettings;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When this instance looks for expired suspensions. */
public record SweepConfig(
        @Nullable Duration every,
        @Nullable String cron,
        @Nullable String zone,
        @Nullable Boolean onDemand,
        @Nullable Integer batchSize) {
    public SweepConfig {
        if (Stream.of(every != null, cron != null, Boolean.TRUE.equals(onDemand))
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new InvalidInputException("Give only one of \"every\", \"cron\" and \"onDemand\".");
        } else if ((cron == null) != (zone == null)) {
            throw new InvalidInputException("\"cron\" and \"zone\" go together.");
        }
    }

    public SweepSettings withBatchSize(SweepSettings settings) {
        return Config.with(settings, batchSize, SweepSettings::withBatchSize);
    }

    void applyTo(FermataBuilder builder) {
        if (cron != null && zone != null) {
            builder.sweep(withBatchSize(SweepSettings.cron(cron, Times.zone(zone))));
        } else if (Boolean.TRUE.equals(onDemand)) {
            builder.sweep(withBatchSize(SweepSettings.onDemand()));
        } else if (every != null || batchSize != null) {
            builder.sweep(withBatchSize(SweepSettings.every(requireNonNullElse(every, Duration.ofSeconds(1)))));
        }
    }
}
