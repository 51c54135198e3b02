package shop;

import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static java.time.Duration.ofSeconds;

import dev.fermata.Fermata;
import dev.fermata.embedded.LocalPostgres;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import java.nio.file.Path;
import java.util.UUID;

public class Main {
    public static void main(String[] args) {
        try (LocalPostgres postgres = LocalPostgres.start(Path.of("fermata-data"));
                Fermata fermata = Fermata.builder(PostgresStore.at(postgres.jdbcUrl()))
                        .register(Refund.WORKFLOW)
                        .start()) {
            switch (args[0]) {
                case "request" -> request(fermata, args[1], Integer.parseInt(args[2]));
                case "approve" -> approve(fermata, Actor.of(args[1]));
                default -> System.out.println("Usage: request ORDER EUROS | approve USER");
            }
        }
    }

    static void request(Fermata fermata, String order, int euros) {
        Execution execution = fermata.start(Refund.WORKFLOW, order, new Refund(order, euros, false));
        report(fermata, execution.id());
    }

    static void approve(Fermata fermata, Actor person) {
        var inbox = fermata.suspensions().inbox(InboxQuery.of(person), PageRequest.first());
        for (Suspension request : inbox.items()) {
            System.out.println("Approving: " + request.title());
            fermata.suspensions().approve(request.id(), person);
            report(fermata, request.executionId());
        }
    }

    /** Waits until the execution has ended or is suspended, and prints it. */
    static void report(Fermata fermata, UUID id) {
        Execution execution = fermata.executions().await(id, ofSeconds(30), SUSPENDED);
        System.out.println(execution.status() + " " + execution.state(Refund.class));
    }
}
