package shop.refunds;

import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static java.time.Duration.ofSeconds;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.postgres.PostgresStore;
import java.util.UUID;

/** Brings a refund to its review, and approves it if the argument is {@code approve}. Prints where it stands. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        PostgresStore store = PostgresStore.at(System.getenv("JDBC_URL"));
        try (Fermata fermata = Fermata.builder(store).register(Refund.WORKFLOW).start()) {
            UUID id = fermata.start(Refund.WORKFLOW, "order-8841", new Refund(480, "mia")).id();
            Execution refund = fermata.executions().await(id, ofSeconds(30), SUSPENDED);
            if (args[0].equals("approve")) {
                fermata.suspensions().approve(refund.suspensionId().orElseThrow(), Actor.of("mia"), "Fair enough");
                refund = fermata.executions().await(id, ofSeconds(30));
            }
            System.out.println(id + " " + refund.status() + " " + refund.state(Refund.class).paid());
        }
    }
}
