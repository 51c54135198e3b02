package dev.fermata.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** The meters that one binding has put into its registry. Each is registered at its first use. */
final class Meters {
    /** A meter's name and its meaning. */
    record Name(String name, String description) {}

    private record Key(String name, List<String> tags) {}

    private final MeterRegistry registry;
    private final Map<Key, Meter> registered = new ConcurrentHashMap<>();
    private volatile boolean removed;

    Meters(MeterRegistry registry) {
        this.registry = registry;
    }

    Counter counter(Name name, String... tags) {
        return (Counter) meter(
                name,
                tags,
                key -> Counter.builder(name.name())
                        .description(name.description())
                        .tags(tags)
                        .register(registry));
    }

    Timer timer(Name name, List<Duration> buckets, String... tags) {
        return (Timer) meter(
                name,
                tags,
                key -> Timer.builder(name.name())
                        .description(name.description())
                        .serviceLevelObjectives(buckets.toArray(Duration[]::new))
                        .tags(tags)
                        .register(registry));
    }

    void gauge(Name name, Supplier<Number> value, String... tags) {
        meter(
                name,
                tags,
                key -> Gauge.builder(name.name(), value)
                        .description(name.description())
                        .tags(tags)
                        .register(registry));
    }

    /** Each registry shows it in its own unit of time. */
    void age(Name name, Supplier<Number> seconds, String... tags) {
        meter(
                name,
                tags,
                key -> TimeGauge.builder(name.name(), seconds, TimeUnit.SECONDS)
                        .description(name.description())
                        .tags(tags)
                        .register(registry));
    }

    void removeAll() {
        removed = true;
        registered.values().forEach(registry::remove);
    }

    private Meter meter(Name name, String[] tags, Function<Key, Meter> register) {
        Key key = new Key(name.name(), List.of(tags));
        Meter meter = registered.get(key);
        if (meter == null) {
            // Not within computeIfAbsent: a registry may read a gauge while registering it, and that read registers
            // other meters.
            meter = register.apply(key);
            registered.put(key, meter);
            if (removed) {
                registry.remove(meter);
            }
        }
        return meter;
    }
}
