package dev.fermata.metrics;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import dev.fermata.Fermata;
import dev.fermata.internal.addon.Instance;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;

/**
 * One engine's metrics: see docs/reference/monitoring.md. They span all tenants, so show them only to operators.
 *
 * <p>The gauges share one reading of the database, which is taken when they are asked and kept for five seconds. A
 * scrape waits two seconds for it at most. This class is thread-safe.
 */
public final class FermataMetrics implements MeterBinder, AutoCloseable {
    private final Instance instance;
    private final BacklogReader backlogReader;
    private final List<Runnable> onClose = new ArrayList<>();
    private boolean closed;

    FermataMetrics(Fermata fermata, Ticker ticker) {
        this.instance = Instance.of(requireNonNull(fermata, "fermata"));
        this.backlogReader = new BacklogReader(instance.backlogs(), ticker);
    }

    /** Measures nothing until it is bound to a registry. */
    public static FermataMetrics of(Fermata fermata) {
        return new FermataMetrics(fermata, Ticker.systemTicker());
    }

    /**
     * Counts from now on. Give each engine in a JVM a registry of its own.
     *
     * @throws IllegalStateException if this is closed
     */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        if (closed) {
            throw new IllegalStateException("These metrics are closed.");
        }
        Meters meters = new Meters(requireNonNull(registry, "registry"));
        new Gauges(meters, backlogReader, instance.jobHealth()).register();
        onClose.add(instance.observe(new ActivityMeters(meters, instance.workflowNames())));
        onClose.add(meters::removeAll);
    }

    /** Stops measuring, and takes the meters out of their registries. The engine goes on. */
    @Override
    public synchronized void close() {
        closed = true;
        onClose.forEach(Runnable::run);
        onClose.clear();
    }
}
