package dev.fermata.checks.docs;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.testkit.FermataTestKit;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TestingExamplesTest {
    record Refund(int euros, String manager) {}

    // spotless:off
    private final Workflow<Refund> refunds = Workflow.define("refund", 1, Refund.class, flow -> flow
            .when("is-large", refund -> refund.euros() > 100, large -> large
                    .approval("review", review -> review
                            .ask(refund -> user(refund.manager()), ofDays(2))
                            .escalateTo(group("finance"), ofDays(3))
                            .onTimeoutReject()
                            .ifRejected(rejected -> rejected.end("rejected"))))
            .step("pay", refund -> refund)
            .end("paid"));
    // spotless:on

    // example: docs/guides/testing.md
    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(refunds);

    @Test
    void financeDecidesWhenTheManagerIsSilent() {
        Execution refund = kit.start(refunds, new Refund(480, "mia"));
        assertThat(kit.as("mia").inbox()).hasSize(1);

        kit.advance(ofDays(2));
        kit.as("fay", "finance").approve("Fair enough");

        assertThat(kit.current(refund).outcome()).contains("paid");
    }
    // end of example

    @Test
    void aPaymentThatKeepsFailingStalls() {
        // example: docs/guides/testing.md
        kit.replaceStep(refunds, "pay", refund -> {
            throw new IOException("The bank is down");
        });
        Execution refund = kit.start(refunds, new Refund(20, "mia"));

        kit.advance(ofHours(1));

        assertThat(kit.current(refund).status()).isEqualTo(ExecutionStatus.STALLED);
        // end of example
    }
}
