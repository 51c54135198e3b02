package shop;

import static java.time.Duration.ofDays;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.execution.Execution;
import dev.fermata.testkit.FermataTestKit;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RefundTest {
    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(Refund.WORKFLOW);

    @Test
    void financeDecidesWhenMiaDoesNotAnswer() {
        Execution refund = kit.start(Refund.WORKFLOW, new Refund("order-3", 480, false));

        kit.advance(ofDays(2));
        kit.as("fay", "finance").approve();

        assertEquals(Optional.of("paid"), kit.current(refund).outcome());
    }

    @Test
    void aRefundThatNobodyAnswersIsRejected() {
        Execution refund = kit.start(Refund.WORKFLOW, new Refund("order-4", 480, false));

        kit.advance(ofDays(5));

        assertEquals(Optional.of("rejected"), kit.current(refund).outcome());
    }
}
