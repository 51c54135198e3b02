package shop.full;

import static java.time.Duration.ofDays;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.execution.Execution;
import dev.fermata.testkit.FermataTestKit;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import shop.refunds.Refund;

class KitTest {
    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(Refund.WORKFLOW);

    @Test
    void financeDecidesWhenTheManagerIsSilent() {
        Execution refund = kit.start(Refund.WORKFLOW, new Refund(480, "mia"));
        assertEquals(1, kit.as("mia").inbox().size());

        kit.advance(ofDays(2));
        kit.as("fay", "finance").approve("Fair enough");

        assertEquals(Optional.of("paid"), kit.current(refund).outcome());
    }
}
