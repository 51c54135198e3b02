package dev.fermata.samples.demo;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.testkit.FermataTestKit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The examples of the payouts and of production access, as the visitor meets them. */
class DemoSamplesTest {
    private final DemoSample payouts = new Payouts();
    private final DemoSample accesses = new Accesses();

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(builder -> {
        payouts.register(builder);
        payouts.declareSchedules(builder);
        accesses.register(builder);
    });

    @Test
    void lastNightsPayoutsRunOnceAndOneWaitsForFinance() {
        payouts.seed(kit.fermata());
        kit.runUntilIdle();
        payouts.seed(kit.fermata());

        assertThat(kit.as(DemoUsers.FINANCE_1.actor()).inbox())
                .extracting(Suspension::title)
                .containsOnly("Pay 18900.00 EUR to Birch Pianos")
                .hasSameSizeAs(executions("payout-run"));
        assertThat(executions("payout-run")).extracting(Execution::slot).doesNotHaveDuplicates();
    }

    @Test
    void theRequestForAccessIsReplacedOnlyOnceItIsDecidedAndLastsAMinute() {
        accesses.seed(kit.fermata());
        accesses.seed(kit.fermata());
        Execution first = kit.as(DemoUsers.MANAGER.actor()).approve();

        accesses.seed(kit.fermata());
        kit.advance(ofMinutes(1));

        assertThat(kit.current(first).outcome()).contains("revoked");
        assertThat(executions("production-access"))
                .map(access -> access.key().orElseThrow())
                .containsExactlyInAnyOrder("access-1", "access-2");
    }

    private List<Execution> executions(String workflow) {
        return kit.fermata()
                .executions()
                .list(ExecutionQuery.all().withWorkflow(workflow), PageRequest.first())
                .items();
    }
}
