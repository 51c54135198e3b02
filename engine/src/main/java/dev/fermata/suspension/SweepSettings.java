package dev.fermata.suspension;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.schedule.cron.Cron;
import dev.fermata.internal.text.Checks;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When this instance looks for expired suspensions. Immutable.
 *
 * <p>A late sweep delays the timeout behaviour, but never lets a late decision in.
 */
public final class SweepSettings {
    private static final int DEFAULT_BATCH_SIZE = 64;

    private final @Nullable Duration interval;
    private final @Nullable String cron;
    private final ZoneId zone;
    private final int batchSize;

    private SweepSettings(@Nullable Duration interval, @Nullable String cron, ZoneId zone, int batchSize) {
        this.interval = interval;
        this.cron = cron;
        this.zone = zone;
        this.batchSize = batchSize;
    }

    /** Sweeps at this interval, and also at each deadline that falls between two sweeps. The default is one second. */
    public static SweepSettings every(Duration interval) {
        return new SweepSettings(Checks.duration("interval", interval), null, ZoneOffset.UTC, DEFAULT_BATCH_SIZE);
    }

    /**
     * Sweeps only at the times of a cron expression: five Unix fields, a nickname such as {@code @hourly}, or the six
     * or seven fields of Spring and Quartz.
     *
     * @throws InvalidInputException if the expression is wrong or never fires
     */
    public static SweepSettings cron(String expression, ZoneId zone) {
        Cron.parse(expression, zone);
        return new SweepSettings(null, expression, zone, DEFAULT_BATCH_SIZE);
    }

    /** Sweeps only when asked to, for when another instance or an outside scheduler does it. */
    public static SweepSettings onDemand() {
        return new SweepSettings(null, null, ZoneOffset.UTC, DEFAULT_BATCH_SIZE);
    }

    /**
     * How many suspensions one transaction expires: 1 to 10,000, and 64 by default. Larger batches are cheaper, and
     * hold their executions' locks for longer.
     */
    public SweepSettings withBatchSize(int batchSize) {
        return new SweepSettings(interval, cron, zone, Checks.range("batchSize", batchSize, 1, 10_000));
    }

    public Optional<Duration> interval() {
        return Optional.ofNullable(interval);
    }

    public Optional<String> cron() {
        return Optional.ofNullable(cron);
    }

    /** The zone of the cron expression. */
    public ZoneId zone() {
        return zone;
    }

    public int batchSize() {
        return batchSize;
    }
}
