package dev.fermata.samples.queuedemo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class InvoiceDemoTest {
    @Test
    @Timeout(180)
    void eachReadableInvoiceGetsOneResultAndTheOtherIsParked() throws InterruptedException {
        List<String> lines = new ArrayList<>();

        InvoiceDemo.run(lines::add);

        assertThat(lines)
                .filteredOn(line -> !line.startsWith("sent") && !line.startsWith("parked"))
                .containsExactlyInAnyOrder(
                        "approved  Pay 8400.00 EUR to Steel Works",
                        "rejected  Pay 99000.00 EUR to Yacht Hire",
                        "result    {\"number\":\"INV-1\",\"approved\":true}",
                        "result    {\"number\":\"INV-2\",\"approved\":true}",
                        "result    {\"number\":\"INV-3\",\"approved\":false}");
        assertThat(lines)
                .filteredOn(line -> line.startsWith("parked"))
                .singleElement()
                .asString()
                .contains("amount");
    }
}
