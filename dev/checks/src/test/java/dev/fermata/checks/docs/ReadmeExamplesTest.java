package dev.fermata.checks.docs;

import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ReadmeExamplesTest extends ExampleTest {
    record Refund(int euros, String manager) {}

    static final class Payments {
        final List<Refund> paid = new CopyOnWriteArrayList<>();

        Refund pay(Refund refund) {
            paid.add(refund);
            return refund;
        }
    }

    private final Payments payments = new Payments();

    // spotless:off
    private Workflow<Refund> refunds() {
        // example: README.md
        Workflow<Refund> refunds = Workflow.define("refund", 1, Refund.class, flow -> flow
                .when("is-large", refund -> refund.euros() > 100, large -> large
                        .approval("review", review -> review
                                .ask(refund -> user(refund.manager()), ofDays(2))
                                .escalateTo(group("finance"), ofDays(3))
                                .onTimeoutReject()
                                .ifRejected(rejected -> rejected.end("rejected"))))
                .step("pay", payments::pay)
                .end("paid"));
        // end of example
        return refunds;
    }
    // spotless:on

    @Test
    void aLargeRefundIsPaidOnceItIsApproved() {
        Workflow<Refund> refunds = refunds();

        // example: README.md
        try (Fermata fermata = Fermata.builder(store).register(refunds).start()) {
            UUID id =
                    fermata.start(refunds, "order-8841", new Refund(480, "mia")).id();
            Execution waiting = fermata.executions().await(id, ofSeconds(30), SUSPENDED);

            // Now or tomorrow, on this instance or another:
            fermata.suspensions().approve(waiting.suspensionId().orElseThrow(), Actor.of("mia"), "Fair enough");
            fermata.executions().await(id, ofSeconds(30));
        }
        // end of example

        assertThat(payments.paid).containsExactly(new Refund(480, "mia"));
    }
}
