package dev.fermata.samples.invoices;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;

import dev.fermata.FermataBuilder;
import dev.fermata.identity.Assignees;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.WorkingCalendar;
import dev.fermata.workflow.Branch;
import dev.fermata.workflow.Workflow;
import java.time.ZoneId;
import java.util.function.Function;

/** The larger an invoice, the more people must sign it off. Any kind of queue will do on either side. */
public final class InvoiceWorkflow {
    private static final WorkingCalendar BERLIN = WorkingCalendar.in(ZoneId.of("Europe/Berlin"));

    /** The message that tells the payment system what to do. */
    public record Result(String number, boolean approved) {}

    private final QueueDestination results;

    private InvoiceWorkflow(QueueDestination results) {
        this.results = results;
    }

    // spotless:off
    /**
     * Adds the workflow, its people and its binding to an instance. An invoice that is sent twice is dropped by its
     * number.
     */
    public static FermataBuilder install(FermataBuilder builder, QueueSource invoices, QueueDestination results) {
        Workflow<Invoice> workflow = new InvoiceWorkflow(results).define();
        return builder.register(workflow)
                .directory(Staff.DIRECTORY)
                .bind(Binding.from(invoices).read(Invoice.class).keyedBy(Invoice::number).start(workflow));
    }

    private Workflow<Invoice> define() {
        return Workflow.define("invoice", 1, Invoice.class, flow -> flow
                .when("needs-owner", invoice -> invoice.isAtLeast(1_000),
                        signOff("owner", Quorum.anyOne(), Staff::ownerOf, group("controllers")))
                .when("needs-finance", invoice -> invoice.isAbove(10_000),
                        signOff("finance", Quorum.anyOne(), invoice -> group("finance"), group("treasury")))
                .when("needs-executives", invoice -> invoice.isAbove(100_000),
                        signOff("executives", Quorum.of(2), invoice -> group("executives"), group("board")))
                .send("pay", results, invoice -> new Result(invoice.number(), true))
                .end("approved"));
    }

    /** The company's rules. The backup joins in after three working days, and three more of silence are a refusal. */
    private Branch<Invoice> signOff(String name, Quorum quorum, Function<Invoice, Assignees> people, Assignees backup) {
        return flow -> flow.approval(name, approval -> approval
                .title(invoice -> "Pay " + invoice.amount() + " EUR to " + invoice.supplier())
                .payload(invoice -> invoice)
                .exclude(invoice -> user(invoice.enteredBy()))
                .excludeEarlierApprovers()
                .ask(people, BERLIN.days(3)).quorum(quorum).remindAfter(BERLIN.days(1))
                .escalateTo(backup, BERLIN.days(3)).quorum(quorum).remindAfter(BERLIN.days(1)).keepPeople().keepVotes()
                .onTimeoutReject()
                .ifRejected(rejected -> rejected
                        .send(name + "-refused", results, invoice -> new Result(invoice.number(), false))
                        .end("rejected")));
    }
    // spotless:on
}
