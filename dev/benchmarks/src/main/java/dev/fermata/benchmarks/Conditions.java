package dev.fermata.benchmarks;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.engine.Engine;
import dev.fermata.benchmarks.engine.Product;
import dev.fermata.benchmarks.workload.Clients;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** The hardware, versions and settings without which the figures say nothing. */
final class Conditions {
    private Conditions() {}

    static Map<String, String> of(Options options, Server server) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        Map<String, String> conditions = new LinkedHashMap<>();
        conditions.put("Date", LocalDate.now(ZoneOffset.UTC).toString());
        conditions.put(
                "Machine",
                String.format(
                        Locale.ROOT,
                        "%d cores of %s, %.0f GB, %s %s; load average %.2f at the start",
                        system.getAvailableProcessors(),
                        processor().orElse(system.getArch()),
                        system.getTotalMemorySize() / (double) (1 << 30),
                        system.getName(),
                        system.getVersion(),
                        system.getSystemLoadAverage()));
        conditions.put(
                "Java",
                (System.getProperty("java.vm.name") + " " + Runtime.version() + ", heap " + Variant.Jvm.HEAP_MEGABYTES
                                + " MB " + String.join(" ", options.jvmOptions))
                        .strip());
        conditions.put("PostgreSQL", server.describe() + (options.jdbcUrl == null ? "; on the same machine" : ""));
        conditions.put("Engines", versions(options.products()));
        conditions.put(
                "Load",
                "%d client threads, pool of %d%s, %d round trips in flight for %d s, %d latency samples"
                        .formatted(
                                Clients.THREADS,
                                Engine.POOL_SIZE,
                                options.products().contains(Product.FLOWABLE) ? " (Flowable 32)" : "",
                                options.inFlight,
                                options.seconds,
                                options.samples));
        if (options.jfr) {
            conditions.put("Profiling", "Flight recording was on");
        }
        return conditions;
    }

    private static Optional<String> processor() throws IOException {
        Path linux = Path.of("/proc/cpuinfo");
        return Files.notExists(linux)
                ? Optional.empty()
                : Files.readAllLines(linux).stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst();
    }

    static String versions(Set<Product> products) throws IOException {
        try (InputStream file = Conditions.class.getResourceAsStream("versions.properties")) {
            Properties versions = new Properties();
            versions.load(file);
            return products.stream()
                    .map(product -> product + " " + versions.getProperty(product.toString()))
                    .collect(joining(", "));
        }
    }
}
