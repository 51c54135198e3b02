package dev.fermata.benchmarks.workload;

import static java.util.Objects.requireNonNull;

import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.engine.FermataEngine.Ticket;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Profiling;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.json.StoredValue;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The CPU time that checking its states adds to a round trip, beside what the round trip costs this JVM. */
public record StateCheck(RoundTrips roundTrips) implements Workload {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int ROUNDS = 10;
    private static final int CALLS = 5_000;

    public record Line(String sku, int count, BigDecimal price) {}

    public record Order(String id, String buyer, LocalDate due, List<Line> lines) {}

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        Figures figures = roundTrips.run(server, profiling);
        double tripMicros = 1_000 * requireNonNull(figures.values().get("JVM CPU ms each"));
        List<Line> lines = IntStream.range(0, 20)
                .mapToObj(i -> new Line("article-" + i, i, BigDecimal.valueOf(1_999 + i, 2)))
                .toList();
        double ticket = addedMicros(new Ticket(1_000_000, 1), Ticket.class);
        double order = addedMicros(new Order("o-1", "ann@example.com", LocalDate.EPOCH, lines), Order.class);
        return figures.and("Checks, CPU µs each", ticket)
                .and("Checks, % of the JVM's CPU", 100 * ticket / tripMicros)
                .and("Checks of an order of 20 lines, CPU µs each", order)
                .and("Checks of that order, % of the JVM's CPU", 100 * order / tripMicros);
    }

    /** The two alternate, and the best round of each counts, so that warming up and other load drop out. */
    private static <S> double addedMicros(S state, Class<S> type) {
        double checked = Double.MAX_VALUE;
        double unchecked = Double.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            checked = Math.min(checked, micros(() -> checked(state, type)));
            unchecked = Math.min(unchecked, micros(() -> unchecked(state, type)));
        }
        return checked - unchecked;
    }

    /** A start and two steps. The approval after the first step reads its result. */
    private static <S> String checked(S state, Class<S> type) {
        String json = JsonText.compact(StoredValue.of("The state", state, type).json());
        for (int step = 0; step < 2; step++) {
            StoredValue<S> before = new StoredValue<>(json, type);
            StoredValue<S> after = before.replacedBy("The state", before.read(), type);
            if (step == 0) {
                after.read();
            }
            json = after.json();
        }
        return json;
    }

    /** The same with plain Jackson. */
    private static <S> String unchecked(S state, Class<S> type) {
        String json = JsonText.withinLimits("The state", JsonBinding.write(state));
        for (int step = 0; step < 2; step++) {
            json = JsonText.withinLimits("The state", JsonBinding.write(JsonBinding.read(json, type)));
            if (step == 0) {
                JsonBinding.read(json, type);
            }
        }
        return json;
    }

    private static double micros(Supplier<String> work) {
        long begin = THREADS.getCurrentThreadCpuTime();
        for (int i = 0; i < CALLS; i++) {
            if (work.get().isEmpty()) {
                throw new IllegalStateException("No state was written.");
            }
        }
        return (THREADS.getCurrentThreadCpuTime() - begin) / 1e3 / CALLS;
    }
}
