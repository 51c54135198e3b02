package dev.fermata.samples.invoices;

import static dev.fermata.identity.Assignees.group;
import static java.time.Duration.ofDays;

import dev.fermata.FermataBuilder;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.workflow.Workflow;
import java.math.BigDecimal;

/** Approves small invoices at once, and asks finance about the rest. Any kind of queue will do on either side. */
public final class InvoiceWorkflow {
    private static final BigDecimal SMALL = BigDecimal.valueOf(1_000);

    /** The message that tells the payment system what to do. */
    public record Result(String number, boolean approved) {}

    private InvoiceWorkflow() {}

    /** Adds the workflow and its binding to a node. An invoice that is sent twice is dropped by its number. */
    public static FermataBuilder install(FermataBuilder node, QueueSource invoices, QueueDestination results) {
        // spotless:off
        Workflow<Invoice> workflow = Workflow.define("invoice", 1, Invoice.class, flow -> flow
                .when("needs-approval", invoice -> invoice.amount().compareTo(SMALL) > 0, large -> large
                        .approval("approve", approval -> approval
                                .title(invoice -> "Pay " + invoice.amount() + " EUR to " + invoice.supplier())
                                .ask(group("finance"), ofDays(5))
                                .onTimeoutReject()
                                .ifRejected(rejected -> rejected
                                        .send("send-refusal", results, invoice -> new Result(invoice.number(), false))
                                        .end("rejected"))))
                .send("send-approval", results, invoice -> new Result(invoice.number(), true))
                .end("approved"));

        return node.register(workflow).bind(Binding.from(invoices)
                .read(Invoice.class)
                .keyedBy(Invoice::number)
                .start(workflow));
        // spotless:on
    }
}
