package dev.fermata.benchmarks.engine;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.dbos.transact.DBOS;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.workflow.Workflow;
import dev.dbos.transact.workflow.WorkflowHandle;
import dev.fermata.benchmarks.database.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** DBOS with its defaults, which have no conductor and no admin server. The approval is {@code recv} with a timeout. */
final class DbosEngine implements Engine {
    private static final String TOPIC = "decision";
    private static final String OUTPUTS = "select count(*) from dbos.operation_outputs where function_name ";

    private final Database database;
    private final Trips trips;
    private final HikariDataSource pool;
    private final DBOS dbos;
    private final Flows flows;
    private final Map<Long, WorkflowHandle<Void, RuntimeException>> handles = new ConcurrentHashMap<>();
    // A handle can only be waited for by blocking, which on a client thread would hold up other starts and decisions.
    private final ExecutorService endWatchers = Executors.newCachedThreadPool();

    public interface Flows {
        void roundTrip(long number);

        void timed(long number, long deadlineMillis);
    }

    public final class DurableFlows implements Flows {
        @Override
        @Workflow
        public void roundTrip(long number) {
            dbos.runStep(() -> number, "before");
            awaitDecision(number, Duration.ofHours(1));
        }

        @Override
        @Workflow
        public void timed(long number, long deadlineMillis) {
            awaitDecision(number, Duration.between(Instant.now(), Instant.ofEpochMilli(deadlineMillis)));
        }

        private void awaitDecision(long number, Duration timeout) {
            trips.get(number).asked().complete(requireNonNull(DBOS.workflowId()));
            dbos.recv(TOPIC, timeout);
            dbos.runStep(() -> trips.resume(number), "after");
        }
    }

    DbosEngine(Database database, Trips trips) {
        this.database = database;
        this.trips = trips;
        pool = database.pool(POOL_SIZE);
        dbos = new DBOS(DBOSConfig.defaults("benchmarks").withDataSource(pool));
        flows = dbos.registerProxy(Flows.class, new DurableFlows());
        dbos.launch();
    }

    @Override
    public void start(Trip trip) {
        handles.put(trip.number(), dbos.startWorkflow(() -> flows.roundTrip(trip.number())));
    }

    @Override
    public void approve(Trip trip, String approval) {
        dbos.send(approval, "approved", TOPIC);
        WorkflowHandle<Void, RuntimeException> handle = requireNonNull(handles.remove(trip.number()));
        endWatchers.execute(() -> {
            try {
                handle.getResult();
                trip.ended().complete(null);
            } catch (RuntimeException e) {
                trip.fail(e);
            }
        });
    }

    @Override
    public void startTimed(Trip trip, Instant deadline) {
        dbos.startWorkflow(() -> flows.timed(trip.number(), deadline.toEpochMilli()));
        // DBOS takes a duration, and counts it from a statement later. A backlog of starts would widen that gap.
        trip.asked().orTimeout(2, TimeUnit.MINUTES).join();
    }

    @Override
    public Instant storedDeadline(Trip trip, Instant asked) {
        return Instant.ofEpochMilli(database.sql().number("""
                select substring(output from '[0-9]+') from dbos.operation_outputs
                where workflow_uuid = ? and function_name = 'DBOS.sleep'""", trip.asked().join()));
    }

    @Override
    public Counts.Queries queries() {
        return new Counts.Queries(
                "select (" + OUTPUTS + "= 'DBOS.sleep') - (" + OUTPUTS + "= 'DBOS.recv')",
                OUTPUTS + "= 'DBOS.recv' and output like '%approved%'",
                OUTPUTS + "in ('before', 'after')",
                "select count(*) from dbos.workflow_status where status = 'SUCCESS'");
    }

    @Override
    public void close() {
        dbos.shutdown();
        endWatchers.shutdownNow();
        pool.close();
    }
}
