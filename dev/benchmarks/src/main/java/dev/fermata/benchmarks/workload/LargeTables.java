package dev.fermata.benchmarks.workload;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.engine.FermataEngine;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Latencies;
import dev.fermata.benchmarks.measure.Profiling;
import dev.fermata.identity.Actor;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Round trips and inbox pages beside many suspended executions and as many finished ones.
 *
 * @param inbox how many of the suspended wait for the reader
 */
public record LargeTables(int each, int inbox, RoundTrips roundTrips) implements Workload {
    private static final int PAGE_SIZE = 50;
    private static final int MOST_PAGES = 200;
    private static final Duration READING_TIME = Duration.ofSeconds(2);

    /** Filling takes minutes, so the repetitions share a database. It is dropped when the server is closed. */
    private static final Map<LargeTables, Database> FILLED = new HashMap<>();

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        Database database = FILLED.get(this);
        if (database == null) {
            database = new Database(server);
            Backlog.fill(database, each, each, each / inbox);
            FILLED.put(this, database);
        }
        Figures figures = roundTrips.runOn(database, profiling);
        try (Fermata fermata = FermataEngine.builder(database).start()) {
            // An empty inbox is the worst case for a plan that filters its way through everyone's items.
            Actor unasked = Actor.of("unasked")
                    .withGroups(Backlog.READER.groups().stream()
                            .map(group -> "other-" + group)
                            .toList());
            return figures.and(pages(fermata, Backlog.READER, Math.min(inbox, PAGE_SIZE))
                            .figures("Inbox page"))
                    .and(pages(fermata, unasked, 0).figures("Empty inbox"));
        }
    }

    private static Latencies pages(Fermata fermata, Actor reader, int expected) {
        InboxQuery query = InboxQuery.of(reader);
        Latencies latencies = new Latencies();
        Instant limit = Instant.now().plus(READING_TIME);
        // The first page is not timed: it opens a connection.
        for (int page = 0; page < 2 || (page <= MOST_PAGES && Instant.now().isBefore(limit)); page++) {
            long begin = System.nanoTime();
            List<Suspension> items = fermata.suspensions()
                    .inbox(query, PageRequest.first(PAGE_SIZE))
                    .items();
            if (page > 0) {
                latencies.add(Duration.ofNanos(System.nanoTime() - begin));
            }
            Expect.same("the items on a page", expected, items.size());
            Expect.same(
                    "whom a page asks",
                    true,
                    items.stream().allMatch(item -> item.ask().orElseThrow().includes(reader)));
        }
        return latencies;
    }
}
