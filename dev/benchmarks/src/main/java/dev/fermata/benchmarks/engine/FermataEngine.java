package dev.fermata.benchmarks.engine;

import static java.util.Objects.requireNonNull;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.suspension.Expiry;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Fermata through its public API, with default settings and full history. */
public final class FermataEngine implements Engine {
    public static final Counts.Queries QUERIES = new Counts.Queries(
            "select count(*) from fermata.suspension where status = 'pending'",
            "select count(*) from fermata.decision where actor is not null",
            "select count(*) from fermata.history where type = 'step.completed'",
            "select count(*) from fermata.execution where status = 'completed'");

    static final Actor APPROVER = Actor.of("approver");

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Fermata fermata;
    private final Client client;
    private final Workflow<TimedTicket> timed;
    private final Map<Long, UUID> executions = new ConcurrentHashMap<>();

    public record Ticket(long number, int steps) {
        Ticket stepped() {
            return new Ticket(number, steps + 1);
        }
    }

    public record TimedTicket(long number, Instant deadline, int steps) {}

    /** The two calls of a round trip. */
    interface Client extends AutoCloseable {
        UUID start(Ticket ticket);

        void approve(UUID suspension);

        @Override
        void close();
    }

    FermataEngine(Database database, Trips trips, BiFunction<Fermata, Workflow<Ticket>, Client> connect) {
        Workflow<Ticket> roundTrip = roundTrip(trips);
        timed = timed(trips);
        fermata = builder(database).register(roundTrip, timed).start();
        client = connect.apply(fermata, roundTrip);
    }

    public static FermataBuilder builder(Database database) {
        return Fermata.builder(PostgresStore.at(database.jdbcUrl()).withPoolSize(POOL_SIZE));
    }

    // spotless:off
    private static Workflow<Ticket> roundTrip(Trips trips) {
        return Workflow.define("round-trip", 1, Ticket.class, flow -> flow
                        .step("before", Ticket::stepped)
                        .approval("review", review -> review
                                .ask(Assignees.user(APPROVER.id()), Duration.ofHours(1))
                                .onTimeoutApprove()
                                .ifRejected(rejected -> rejected.end("rejected")))
                        .step("after", ticket -> {
                            trips.resume(ticket.number());
                            return ticket.stepped();
                        })
                        .end("done"))
                .startableBy(Role.STARTER, Ticket.class, (ticket, caller) -> ticket);
    }

    private static Workflow<TimedTicket> timed(Trips trips) {
        return Workflow.define("timed", 1, TimedTicket.class, flow -> flow
                .approval("review", review -> review
                        .ask(Assignees.user(APPROVER.id()), ticket -> Expiry.at(ticket.deadline()))
                        .onTimeoutApprove()
                        .ifRejected(rejected -> rejected.end("rejected")))
                .step("after", ticket -> {
                    trips.resume(ticket.number());
                    return new TimedTicket(ticket.number(), ticket.deadline(), 1);
                })
                .end("done"));
    }
    // spotless:on

    @Override
    public void start(Trip trip) {
        UUID id = client.start(new Ticket(trip.number(), 0));
        executions.put(trip.number(), id);
        when(
                trip,
                id,
                ExecutionStatus.SUSPENDED,
                execution -> trip.asked()
                        .complete(execution.suspensionId().orElseThrow().toString()));
    }

    @Override
    public void approve(Trip trip, String approval) {
        client.approve(UUID.fromString(approval));
        UUID id = requireNonNull(executions.remove(trip.number()));
        when(trip, id, ExecutionStatus.COMPLETED, execution -> trip.ended().complete(null));
    }

    @Override
    public void startTimed(Trip trip, Instant deadline) {
        fermata.start(timed, new TimedTicket(trip.number(), deadline, 0));
    }

    @Override
    public Counts.Queries queries() {
        return QUERIES;
    }

    @Override
    public void close() {
        client.close();
        fermata.close();
    }

    private void when(Trip trip, UUID id, ExecutionStatus status, Consumer<Execution> then) {
        fermata.executions()
                .awaitAsync(id, PATIENCE, status)
                .thenAccept(execution -> {
                    if (execution.status() != status) {
                        throw new IllegalStateException(id + " is " + execution.status() + ", not " + status);
                    }
                    then.accept(execution);
                })
                .exceptionally(failure -> {
                    trip.fail(failure);
                    return null;
                });
    }
}
