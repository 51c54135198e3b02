package dev.fermata.postgres.queue;

import static dev.fermata.postgres.fixture.Invoices.awaitMessage;
import static dev.fermata.postgres.fixture.Invoices.invoice;
import static dev.fermata.queue.MessageStatus.DONE;
import static dev.fermata.queue.MessageStatus.PARKED;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices.Invoice;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueExamplesTest {
    private record Payment(String invoice) {
        static Payment of(Invoice invoice) {
            return new Payment(invoice.number());
        }
    }

    private record Answer(UUID suspension, Verdict verdict) {}

    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedQueue queue = new ScriptedQueue();

    @Test
    void invoicesStartPayments() {
        Workflow<Payment> payment = Workflow.define(
                "payment",
                1,
                Payment.class,
                flow -> flow.step("pay", state -> state).end("paid"));
        PostgresStore store = instances.store();
        QueueSource invoices = queue;
        // spotless:off
        // example: docs/guides/queues.md
        Fermata fermata = Fermata.builder(store)
                .register(payment)
                .bind(Binding.from(invoices)
                        .read(Invoice.class)
                        .keyedBy(Invoice::number)
                        .start(payment, Payment::of))
                .start();
        // end of example
        // spotless:on
        instances.closeLater(fermata);

        queue.deliver(invoice("INV-1"));

        Execution started = fermata.executions()
                .get(awaitMessage(fermata, "INV-1", DONE).executionId().orElseThrow());
        assertThat(started.key()).contains("INV-1");
        assertThat(started.state(Payment.class)).isEqualTo(new Payment("INV-1"));
    }

    @Test
    void answersDecide() {
        QueueSource answers = queue;
        // spotless:off
        // example: docs/guides/queues.md
        Binding decisions = Binding.from(answers)
                .read(Answer.class)
                .decideAs(Actor.of("erp").withGroups("finance"), answer -> DecisionRequest.of(answer.suspension(), answer.verdict()));
        // end of example
        // spotless:on
        Fermata fermata = instances.start(instances.builder().bind(decisions));
        UUID suspension = fermata.approvals()
                .request(ApprovalRequest.of("Pay", Assignees.group("finance"), ofDays(1)))
                .value()
                .suspension()
                .id();

        queue.deliver(ScriptedQueue.message(
                "a", Json.of(new Answer(suspension, Verdict.REJECTED)).toString()));

        awaitMessage(fermata, "a", DONE);
        assertThat(fermata.suspensions().get(suspension).status()).isEqualTo(SuspensionStatus.REJECTED);
    }

    @Test
    void aHandlersParkedMessagesAreReplayed() {
        AtomicBoolean open = new AtomicBoolean();
        BiConsumer<Invoice, String> archive = (invoice, key) -> {
            if (!open.get()) {
                throw new NonRetryableException("The archive is closed.");
            }
        };
        QueueSource invoices = queue;
        // spotless:off
        // example: docs/guides/queues.md
        Binding archiving = Binding.from(invoices)
                .readKnownFields(Invoice.class)
                .handle((invoice, message) -> archive.accept(invoice, message.idempotencyKey()))
                .withConcurrency(20)
                .withRetry(RetryPolicy.attempts(10));
        // end of example
        // spotless:on
        Fermata fermata = instances.start(instances.builder().bind(archiving));
        queue.deliver(invoice("a"));
        awaitMessage(fermata, "a", PARKED);
        open.set(true);

        // spotless:off
        // example: docs/guides/queues.md
        for (TrackedMessage parked : fermata.messages().list(MessageQuery.parked(), PageRequest.first()).items()) {
            fermata.messages().replay(parked.id());
        }
        // end of example
        // spotless:on

        awaitMessage(fermata, "a", DONE);
    }
}
