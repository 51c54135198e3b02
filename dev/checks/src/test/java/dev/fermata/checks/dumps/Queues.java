package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.eventually;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.FermataBuilder;
import dev.fermata.event.Event;
import dev.fermata.page.PageRequest;
import dev.fermata.queue.Binding;
import dev.fermata.queue.Message;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueUnavailableException;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tracked messages in each status, messages that are unsent or were refused, and events that are undelivered. */
final class Queues implements DumpCase {
    private final InMemoryQueue queue = new InMemoryQueue();
    private final List<String> handled = new CopyOnWriteArrayList<>();
    private final Set<String> sent = ConcurrentHashMap.newKeySet();
    private final Set<String> heard = ConcurrentHashMap.newKeySet();
    private boolean troubled;

    private final Workflow<Trail> report = Workflow.define(
            "report",
            1,
            Trail.class,
            flow -> flow.send(
                            "tell",
                            InMemoryQueue.destination(this::send),
                            trail -> OutgoingMessage.of(trail.plan())
                                    .withGroup("reports")
                                    .withDeduplicationId("r-1"))
                    .end("told"));

    @Override
    public String name() {
        return "queues";
    }

    @Override
    public void configure(FermataBuilder builder, DumpInstance instance) {
        troubled = instance.troubled;
        builder.register(report)
                .subscribe("audit", this::hear, Event.MESSAGE_QUEUED)
                .bind(Binding.from(queue.source())
                        .keyedBy(body -> body)
                        .handle(this::handle)
                        .withRetry(RetryPolicy.attempts(5).withBackoff(ofHours(1), ofHours(1))));
    }

    @Override
    public void prepare(DumpInstance instance) {
        instance.start(report, "unsent");
        instance.start(report, "refused");
        queue.incoming.add(message("done", "fine"));
        await(instance, "done", MessageStatus.DONE);
        queue.incoming.addAll(List.of(
                message("duplicate", "fine"),
                message("discarded", "bad for good"),
                message("pending", "later").withAttributes(Map.of("colour", "red")),
                message("parked", "bad for now").withGroup("ordered"),
                message("held", "behind").withGroup("ordered")));
        instance.fermata
                .messages()
                .discard(await(instance, "discarded", MessageStatus.PARKED).id());
        await(instance, "duplicate", MessageStatus.DUPLICATE);
        await(instance, "held", MessageStatus.HELD);
        eventually(() -> assertThat(
                        await(instance, "pending", MessageStatus.PENDING).error())
                .isPresent());
        eventually(() -> assertThat(list(instance, MessageQuery.parked())).hasSize(2));
    }

    @Override
    public void resume(DumpInstance instance) {
        assertThat(await(instance, "discarded", MessageStatus.DISCARDED).body()).isEqualTo("bad for good");
        assertThat(await(instance, "held", MessageStatus.HELD).heldBy())
                .contains(await(instance, "parked", MessageStatus.PARKED).id());
        list(instance, MessageQuery.parked())
                .forEach(parked -> instance.fermata.messages().replay(parked.id()));
        queue.incoming.addAll(List.of(message("done", "redelivered"), message("sent again", "fine")));
        await(instance, "sent again", MessageStatus.DUPLICATE);
        await(instance, "held", MessageStatus.DONE);
        eventually(() -> assertThat(sent).containsOnly("unsent in reports as r-1", "refused in reports as r-1"));
        eventually(() -> assertThat(heard).containsOnly("unsent", "refused"));
    }

    @Override
    public void verify(DumpInstance instance) {
        eventually(() -> assertThat(handled).contains("later{colour=red}"));
        assertThat(handled)
                .containsOnly("bad for now{}", "behind{}", "later{colour=red}")
                .containsSubsequence("bad for now{}", "behind{}");
    }

    private void handle(String body, Message message) throws IOException {
        if (troubled && body.startsWith("bad")) {
            throw new NonRetryableException("It makes no sense.");
        } else if (troubled && body.equals("later")) {
            throw new IOException("The ledger is away.");
        }
        handled.add(body + message.attributes());
    }

    private void send(OutgoingMessage message) {
        if (troubled) {
            throw message.body().equals("refused")
                    ? new MessageRefusedException("It is too large.")
                    : new QueueUnavailableException("The queue is away.");
        }
        sent.add(message.body() + " in " + message.group().orElseThrow() + " as "
                + message.deduplicationId().orElseThrow());
    }

    private void hear(Event event) throws IOException {
        if (troubled) {
            throw new IOException("The audit log is away.");
        }
        heard.add(event.key().orElseThrow());
    }

    private static ReceivedMessage message(String id, String body) {
        return ReceivedMessage.of(id, body, id);
    }

    private static TrackedMessage await(DumpInstance instance, String id, MessageStatus status) {
        MessageQuery query = MessageQuery.all().withMessageId(id);
        eventually(() -> assertThat(list(instance, query))
                .as(id)
                .extracting(TrackedMessage::status)
                .containsExactly(status));
        return list(instance, query).get(0);
    }

    private static List<TrackedMessage> list(DumpInstance instance, MessageQuery query) {
        return instance.fermata.messages().list(query, PageRequest.first()).items();
    }
}
