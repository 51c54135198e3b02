package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;

import dev.fermata.Fermata;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.metrics.FermataMetrics;
import dev.fermata.server.internal.http.Limit;
import dev.fermata.server.internal.http.RejectionCounts;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For Prometheus. Measuring begins with the first scrape, so a server that nobody watches pays nothing. */
final class MetricsRoutes {
    private static final String TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8";

    private final Fermata fermata;
    private final Router router;
    private @Nullable PrometheusMeterRegistry registry;

    private MetricsRoutes(Fermata fermata, Router router) {
        this.fermata = fermata;
        this.router = router;
    }

    static void addTo(Router router, Fermata fermata) {
        router.describedIn("metrics.yaml");
        router.getForMonitors("/metrics", new MetricsRoutes(fermata, router)::scrape);
    }

    private Reply scrape(Request request) {
        request.requireRole(Role.MONITOR, actor -> text("rest.denied.metrics", actor));
        return Reply.of(200, TEXT_FORMAT, registry().scrape());
    }

    private synchronized PrometheusMeterRegistry registry() {
        if (registry == null) {
            registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
            measure(registry);
        }
        return registry;
    }

    private void measure(PrometheusMeterRegistry meters) {
        FermataMetrics engineMetrics = FermataMetrics.of(fermata);
        JvmGcMetrics gcMetrics = new JvmGcMetrics();
        router.serverState().whenClosed(() -> {
            engineMetrics.close();
            gcMetrics.close();
            meters.close();
        });
        Stream.of(
                        engineMetrics,
                        gcMetrics,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics(),
                        new UptimeMetrics())
                .forEach(binder -> binder.bindTo(meters));
        RejectionCounts rejectionCounts = router.serverState().rejectionCounts();
        for (Limit limit : Limit.values()) {
            FunctionCounter.builder("fermata.http.refusals", rejectionCounts, counted -> counted.count(limit))
                    .description("Requests turned away and connections cut, by the limit that was reached")
                    .tag("limit", EnumNames.of(limit))
                    .register(meters);
        }
    }
}
