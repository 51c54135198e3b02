package dev.fermata.postgres.queue;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Invoices.PAYMENT;
import static dev.fermata.postgres.fixture.Invoices.TWICE;
import static dev.fermata.postgres.fixture.Invoices.awaitMessage;
import static dev.fermata.queue.MessageStatus.DONE;
import static dev.fermata.queue.MessageStatus.PARKED;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.Tenant;
import dev.fermata.approval.Approval;
import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices.Invoice;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.postgres.fixture.ScriptedDestination;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.workflow.Workflow;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueSendingTest {
    private record Result(String invoice, boolean paid) {}

    private static final Invoice INVOICE = new Invoice("INV-1", 100);

    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedDestination results = new ScriptedDestination();

    private final Workflow<Invoice> twoMessages = Workflow.define(
            "two",
            1,
            Invoice.class,
            flow -> flow.send("first", results, invoice -> OutgoingMessage.of("\uFEFFfirst\0"))
                    .send(
                            "second",
                            results,
                            invoice -> OutgoingMessage.of("second")
                                    .withGroup("own")
                                    .withDeduplicationId("2"))
                    .end("sent"));

    @Test
    void aSendNodeSendsJsonAndKeepsItOutOfTheHistory() {
        // spotless:off
        // example: docs/guides/queues.md
        Workflow<Invoice> payment = Workflow.define("payment", 1, Invoice.class, flow -> flow
                .step("pay", this::pay)
                .send("report", results, invoice -> new Result(invoice.number(), true))
                .end("paid"));
        // end of example
        // spotless:on
        Fermata fermata = instances.start(payment);

        Execution execution = reach(fermata, fermata.start(payment, INVOICE), ExecutionStatus.COMPLETED);

        eventually(() -> assertThat(results.bodies()).containsExactly("{\"invoice\":\"INV-1\",\"paid\":true}"));
        assertThat(results.sent.get(0).group()).contains(execution.id().toString());
        assertThat(fermata.executions().history(execution.id()))
                .filteredOn(event -> event.type().equals(Event.MESSAGE_QUEUED))
                .singleElement()
                .satisfies(event -> assertThat(event.data()).hasToString("{\"destination\":\"test:results\"}"));
        eventually(() -> assertThat(instances.database.count("select count(*) from outbox"))
                .isZero());
    }

    @Test
    void messagesOutliveTheirInstanceAndAMissingQueueInOrderAndWithTheSameId() {
        results.beforeSend = message -> {
            throw new QueueSetupException("The queue results does not exist.");
        };
        Fermata first = instances.start(twoMessages);
        reach(first, first.start(twoMessages, INVOICE), ExecutionStatus.COMPLETED);
        eventually(() -> assertThat(first.health().problems())
                .containsEntry("queue test:results (sending)", "The queue results does not exist."));
        first.close();

        results.beforeSend = message -> {};
        instances.database.advanceClock(ofHours(1));
        instances.start(twoMessages);

        eventually(() -> assertThat(results.bodies()).containsExactly("\uFEFFfirst\0", "second"));
        assertThat(results.sent.get(0).deduplicationId())
                .isPresent()
                .isEqualTo(results.attempted.get(0).deduplicationId());
        assertThat(results.sent.get(1).deduplicationId()).contains("2");
        assertThat(results.sent.get(1).group()).contains("own");
    }

    @Test
    void aMessageDoesNotWaitForTheStepAfterItAndIsNotRepeatedWithIt() {
        CountDownLatch gate = new CountDownLatch(1);
        AtomicInteger attempts = new AtomicInteger();
        Workflow<Invoice> asking = Workflow.define(
                "asking",
                1,
                Invoice.class,
                flow -> flow.send("ask", results, Invoice::amount)
                        .step("slow", invoice -> {
                            gate.await();
                            if (attempts.incrementAndGet() == 1) {
                                throw new IllegalStateException("Once more");
                            }
                            return invoice;
                        })
                        .retry(TWICE)
                        .end("done"));
        Fermata fermata = instances.start(asking);
        Execution execution = fermata.start(asking, INVOICE);

        eventually(() -> assertThat(results.bodies()).containsExactly("100"));
        gate.countDown();

        reach(fermata, execution, ExecutionStatus.COMPLETED);
        assertThat(Instances.history(fermata, execution.id())).containsOnlyOnce(Event.MESSAGE_QUEUED);
    }

    @Test
    void aMessageThatIsTooLargeStallsItsExecutionWhichGoesOnFromThereAfterAFix() {
        AtomicInteger size = new AtomicInteger(ScriptedDestination.LONGEST_BODY);
        Workflow<Invoice> large = Workflow.define(
                "large",
                1,
                Invoice.class,
                flow -> flow.step("pay", this::pay)
                        .send("small", results, Invoice::amount)
                        .send("large", results, invoice -> "x".repeat(size.get()))
                        .end("sent"));
        Fermata fermata = instances.start(large);

        Execution stalled = reach(fermata, fermata.start(large, INVOICE), ExecutionStatus.STALLED);

        assertThat(stalled.node()).isEqualTo("large");
        assertThat(stalled.error().orElseThrow().message()).contains("\"large\"", "too large for test:results");
        size.set(1);
        fermata.executions().retry(stalled.id());
        eventually(() -> assertThat(results.bodies()).containsExactly("100", "\"x\""));
    }

    @Test
    void aMessageThatOnlyTheQueueRefusesIsParkedForItsTenantAndSentWhenReplayed() {
        results.beforeSend = message -> {
            if (message.body().contains("first")) {
                throw new MessageRefusedException("The queue has a lower limit.");
            }
        };
        Tenant acme = instances.start(twoMessages).tenant("acme");
        Execution execution = acme.start(twoMessages, INVOICE);

        TrackedMessage parked = awaitMessage(acme, execution.id() + ":2:message", PARKED);

        assertThat(parked.source()).isEqualTo("to test:results");
        assertThat(parked.error()).contains("The queue has a lower limit.");
        eventually(() -> assertThat(results.bodies()).containsExactly("second"));
        results.beforeSend = message -> {};
        acme.messages().replay(parked.id());
        awaitMessage(acme, parked.messageId(), DONE);
        assertThat(results.bodies()).containsExactly("second", "\uFEFFfirst\0");
        assertThat(results.sent.get(1).deduplicationId()).contains(parked.messageId());
    }

    @Test
    void aQueueWithoutOrderGetsOnlyTheGroupsThatMessagesNameAlsoOnAReplay() {
        results.ordersGroups = false;
        results.beforeSend = message -> {
            if (message.body().contains("first")) {
                throw new MessageRefusedException("The queue has a lower limit.");
            }
        };
        Tenant acme = instances.start(twoMessages).tenant("acme");
        Execution execution = acme.start(twoMessages, INVOICE);
        TrackedMessage parked = awaitMessage(acme, execution.id() + ":2:message", PARKED);
        eventually(() -> assertThat(results.bodies()).containsExactly("second"));

        results.beforeSend = message -> {};
        acme.messages().replay(parked.id());

        awaitMessage(acme, parked.messageId(), DONE);
        assertThat(results.sent).map(message -> message.group().orElse("none")).containsExactly("own", "none");
        assertThat(results.attempted.get(0).group()).isEmpty();
    }

    @Test
    void forwardedEventsAreJsonInTheOrderOfTheirExecution() {
        FermataBuilder builder = instances.builder(PAYMENT);
        // spotless:off
        // example: docs/guides/queues.md
        builder.forward("audit", results, Event.EXECUTION_STARTED, Event.EXECUTION_COMPLETED);
        // end of example
        // spotless:on
        UUID id = instances.start(builder).start(PAYMENT, "INV-1", INVOICE).id();

        eventually(() -> assertThat(results.sent).hasSize(2));
        assertThat(results.sent)
                .extracting(message -> message.deduplicationId().orElseThrow())
                .containsExactly(id + ":1", id + ":3");
        assertThat(results.bodies().get(1))
                .contains(
                        "\"type\":\"execution.completed\"",
                        "\"key\":\"INV-1\"",
                        "\"actor\":null",
                        "\"data\":{\"outcome\":\"paid\"}");
    }

    @Test
    void aForwardedEventThatIsTooLargeIsParkedAndTheLaterOnesGoOn() {
        Fermata fermata = instances.start(instances.builder().forward("audit", results));
        Approval approval =
                fermata.approvals().request(Reviews.request(ofHours(1))).value();

        fermata.suspensions()
                .approve(approval.suspension().id(), Reviews.MANAGER, "x".repeat(ScriptedDestination.LONGEST_BODY));

        assertThat(awaitMessage(fermata, approval.id() + ":3", PARKED).body()).contains(Event.SUSPENSION_DECIDED);
        eventually(
                () -> assertThat(results.bodies()).hasSize(3).last().asString().contains(Event.EXECUTION_COMPLETED));
    }

    @Test
    void aLoopThatOnlySendsAndTwoDestinationsOfOneNameAreRefused() {
        assertThatThrownBy(() -> Workflow.define(
                        "loop",
                        1,
                        Invoice.class,
                        flow -> flow.send("again", results, Invoice::amount).goTo("again")))
                .hasMessageContaining("the state never changes");
        assertThatThrownBy(() -> instances
                        .builder(twoMessages)
                        .forward("audit", new ScriptedDestination())
                        .start())
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("two destinations named \"test:results\"");
    }

    private Invoice pay(Invoice invoice) {
        return invoice;
    }
}
