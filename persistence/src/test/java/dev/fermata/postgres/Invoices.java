package dev.fermata.postgres;

import static dev.fermata.postgres.Nodes.eventually;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Tenant;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.SourceActivity;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Messages that start a workflow, and ways to look at what became of them. */
final class Invoices {
    record Invoice(String number, int amount) {}

    static final Workflow<Invoice> PAYMENT = Workflow.define(
            "payment",
            1,
            Invoice.class,
            flow -> flow.step("pay", invoice -> invoice).end("paid"));

    static final RetryPolicy TWICE = RetryPolicy.attempts(2).withBackoff(ofMillis(1), ofMillis(1));

    private Invoices() {}

    static String json(String number) {
        return Json.of(new Invoice(number, 100)).toString();
    }

    /** An invoice whose number is its message's id. */
    static ReceivedMessage invoice(String id) {
        return ScriptedQueue.message(id, json(id));
    }

    /** Has no business key, so that only the tracking table stands between a redelivery and a second execution. */
    static Binding paying(QueueSource queue) {
        return Binding.from(queue).read(Invoice.class).start(PAYMENT);
    }

    static List<String> started(Tenant tenant) {
        return tenant.executions().list(ExecutionQuery.all(), PageRequest.first(1_000)).items().stream()
                .map(execution -> execution.state(Invoice.class).number())
                .toList();
    }

    static List<TrackedMessage> tracked(Tenant tenant, MessageQuery query) {
        return tenant.messages().list(query, PageRequest.first(1_000)).items();
    }

    /** Waits for the message with this id to have the status. */
    static TrackedMessage awaitMessage(Tenant tenant, String messageId, MessageStatus status) {
        MessageQuery query = MessageQuery.all().withMessageId(messageId);
        AtomicReference<List<TrackedMessage>> found = new AtomicReference<>();
        eventually(() -> {
            found.set(tracked(tenant, query));
            assertThat(found.get()).extracting(TrackedMessage::status).containsExactly(status);
        });
        return found.get().get(0);
    }

    static SourceActivity activity(Tenant tenant) {
        return tenant.messages().activity().get(0);
    }
}
