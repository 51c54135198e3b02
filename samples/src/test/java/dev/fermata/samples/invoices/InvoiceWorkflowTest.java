package dev.fermata.samples.invoices;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.page.PageRequest;
import dev.fermata.queue.MessageQuery;
import dev.fermata.samples.invoices.InvoiceWorkflow.Result;
import dev.fermata.testkit.FermataTestKit;
import dev.fermata.testkit.TestQueue;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvoiceWorkflowTest {
    // example: docs/testing.md
    final TestQueue invoices = TestQueue.named("invoices");
    final TestQueue results = TestQueue.named("results");

    @RegisterExtension
    final FermataTestKit kit =
            FermataTestKit.of(builder -> InvoiceWorkflow.install(builder, invoices.source(), results.destination()));

    @Test
    void aLargeInvoiceWaitsForFinance() {
        kit.deliver(invoices, new Invoice("A-1", "Acme", new BigDecimal("1000.01")));
        assertThat(results.sent()).isEmpty();

        kit.as("fay", "finance").about("Pay 1000.01 EUR to Acme").approve();

        assertThat(results.sent(Result.class)).containsExactly(new Result("A-1", true));
    }
    // end of example

    @Test
    void aSmallInvoiceIsApprovedOnceThoughItIsSentTwice() {
        Invoice invoice = new Invoice("A-1", "Acme", new BigDecimal("1000"));

        kit.deliver(invoices, invoice);
        kit.deliver(invoices, invoice);
        kit.deliver(invoices, "{\"number\": \" A-1 \", \"supplier\": \"Acme\", \"amount\": 1000.00}");

        assertThat(results.sent(Result.class)).containsExactly(new Result("A-1", true));
    }

    @Test
    void aRejectionAndFiveDaysOfSilenceAreBothRefusals() {
        kit.deliver(invoices, new Invoice("A-1", "Acme", new BigDecimal("2000")));
        kit.deliver(invoices, new Invoice("B-1", "Bolt", new BigDecimal("3000")));

        kit.as("fay", "finance").about("Bolt").reject();
        kit.advance(ofDays(5));

        assertThat(results.sent(Result.class)).containsExactly(new Result("B-1", false), new Result("A-1", false));
    }

    @ParameterizedTest
    @CsvSource({"Acme, -5", "' ', 5"})
    void anInvoiceThatBreaksARuleIsParkedWithIt(String supplier, int amount) {
        kit.deliver(invoices, Map.of("number", "A-1", "supplier", supplier, "amount", amount));

        assertThat(kit.fermata()
                        .messages()
                        .list(MessageQuery.parked(), PageRequest.first())
                        .items())
                .singleElement()
                .satisfies(parked -> assertThat(parked.error().orElseThrow()).contains("a positive amount"));
        assertThat(results.sent()).isEmpty();
    }
}
