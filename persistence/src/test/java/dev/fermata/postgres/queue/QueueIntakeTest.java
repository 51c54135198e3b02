package dev.fermata.postgres.queue;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Invoices.PAYMENT;
import static dev.fermata.postgres.fixture.Invoices.activity;
import static dev.fermata.postgres.fixture.Invoices.awaitMessage;
import static dev.fermata.postgres.fixture.Invoices.invoice;
import static dev.fermata.postgres.fixture.Invoices.json;
import static dev.fermata.postgres.fixture.Invoices.paying;
import static dev.fermata.postgres.fixture.Invoices.started;
import static dev.fermata.postgres.fixture.Invoices.tracked;
import static dev.fermata.postgres.fixture.ScriptedQueue.message;
import static dev.fermata.queue.MessageStatus.DONE;
import static dev.fermata.queue.MessageStatus.PARKED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.error.NotFoundException;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices;
import dev.fermata.postgres.fixture.Invoices.Invoice;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.Message;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.SourceActivity;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueIntakeTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedQueue queue = new ScriptedQueue();

    @Test
    void aMessageIsCommittedBeforeItIsDeletedAndStartsAnExecution() {
        List<Long> rowsAtDelete = new CopyOnWriteArrayList<>();
        queue.failsToDelete =
                message -> !rowsAtDelete.add(instances.database.count("select count(*) from tracked_message"));
        Fermata fermata = start(paying(queue));

        queue.deliver(invoice("a"));

        TrackedMessage done = awaitMessage(fermata, "a", DONE);
        assertThat(fermata.executions().get(done.executionId().orElseThrow()).state(Invoice.class))
                .isEqualTo(new Invoice("a", 100));
        assertThat(done.source()).isEqualTo("test:invoices");
        assertThat(done.attempts()).isOne();
        eventually(() -> assertThat(rowsAtDelete).containsExactly(1L));
    }

    @Test
    void repeatsFailedDeletesAndLateRedeliveriesStartNothingTwice() {
        Fermata fermata = start(paying(queue));
        queue.failsToDelete = message -> Set.of("b", "c", "d").contains(message.receipt());
        queue.deliver(invoice("a"), again("a"), invoice("b"), invoice("c"), invoice("d"), invoice("e"));
        awaitMessage(fermata, "e", DONE);

        eventually(
                () -> assertThat(instances.database.count("select count(*) from execution where status = 'completed'"))
                        .isEqualTo(5));
        queue.deliver(again("b"), again("c"), again("d"), invoice("f"));

        awaitMessage(fermata, "f", DONE);
        eventually(() -> assertThat(queue.deleted).containsExactly("a", "a2", "e", "b2", "c2", "d2", "f"));
        assertThat(started(fermata)).containsExactlyInAnyOrder("a", "b", "c", "d", "e", "f");
        assertThat(tracked(fermata, MessageQuery.all())).hasSize(6);
        assertThat(activity(fermata))
                .extracting(
                        SourceActivity::received, SourceActivity::redelivered, SourceActivity::failedAcknowledgements)
                .containsExactly(10L, 4L, 3L);
    }

    @Test
    void twoInstancesThatAreBothGivenEveryMessageStartEachOnce() {
        ScriptedQueue first = new ScriptedQueue("shared", 4);
        ScriptedQueue second = new ScriptedQueue("shared", 4);
        Fermata fermata = start(paying(first));
        start(paying(second));
        List<String> ids = IntStream.range(0, 400).mapToObj(i -> "m" + i).toList();

        for (List<String> batch : Lists.partition(ids, 10)) {
            first.deliver(batch.stream().map(Invoices::invoice).toArray(ReceivedMessage[]::new));
            second.deliver(Lists.reverse(batch).stream().map(Invoices::invoice).toArray(ReceivedMessage[]::new));
        }

        eventually(() -> {
            assertThat(first.deleted.size() + second.deleted.size()).isEqualTo(800);
            assertThat(tracked(fermata, MessageQuery.all().withStatus(DONE))).hasSize(400);
        });
        assertThat(started(fermata)).containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void anyBodyAndAttributesComeBackExactly() {
        Map<String, String> bodies = Map.of(
                "empty", "",
                "odd", "\uFEFFa\0b\r\n\\u0000 \uD83D\uDE00 \uFFFD",
                "half", "\uD83D?\0",
                "large", "é\0x".repeat(1 << 18));
        Map<String, String> attributes = Map.of("k\0", "v\0\uDC00");
        Map<String, Message> seen = new ConcurrentHashMap<>();
        Fermata fermata = start(Binding.from(queue).handle((text, message) -> seen.put(message.messageId(), message)));

        bodies.forEach((id, body) -> queue.deliver(message(id, body).withAttributes(attributes)));

        bodies.forEach((id, body) -> {
            TrackedMessage done = awaitMessage(fermata, id, DONE);
            assertThat(done.body()).isEqualTo(body);
            assertThat(done.attributes()).isEqualTo(attributes);
            assertThat(seen.get(id).text()).isEqualTo(body.replace("\uFEFF", ""));
            assertThat(seen.get(id).attributes()).isEqualTo(attributes);
        });
    }

    @Test
    void idsThatNoIndexCouldHoldStayDistinct() {
        Fermata fermata = start(paying(queue));
        String longId = "x".repeat(10_000);

        queue.deliver(
                message(longId + 1, json("a")),
                message(longId + 2, json("b")),
                message(longId + 2, json("b")),
                message("\0", json("c")).withGroup("\0"));

        eventually(() -> assertThat(started(fermata)).containsExactlyInAnyOrder("a", "b", "c"));
    }

    @Test
    void aMissingQueueShowsInHealthByNameAndPollingGoesOn() {
        Fermata fermata = start(paying(queue));
        CountDownLatch created = new CountDownLatch(1);
        queue.onReceive(() -> {
            throw new LinkageError("from the client");
        });
        queue.onReceive(() -> {
            throw new QueueSetupException("The queue invoices does not exist.");
        });
        queue.onReceive(() -> {
            Uninterruptibles.awaitUninterruptibly(created);
            return List.of(invoice("a"));
        });

        eventually(() -> assertThat(fermata.health().problems())
                .containsEntry("queue test:invoices", "The queue invoices does not exist."));
        created.countDown();

        awaitMessage(fermata, "a", DONE);
        assertThat(fermata.health().problems()).isEmpty();
    }

    @Test
    void aQueueThatRefusesEveryDeleteShowsInHealth() {
        Fermata fermata = start(paying(queue));
        queue.failsToDelete = message -> !message.messageId().equals("b");

        IntStream.range(0, 3).forEach(i -> queue.deliver(invoice("a")));

        eventually(() -> assertThat(fermata.health().problems()).containsOnlyKeys("queue test:invoices (deleting)"));
        queue.deliver(invoice("b"));
        eventually(() -> assertThat(fermata.health().problems()).isEmpty());
    }

    @Test
    void receivingPausesAtTheBacklogsBoundAndResumesBelowIt() {
        CountDownLatch gate = new CountDownLatch(1);
        Binding slow =
                Binding.from(queue).handle((text, message) -> gate.await()).withBacklog(4);
        queue.deliver(invoice("a"), invoice("b"), invoice("c"), invoice("d"));
        queue.deliver(invoice("e"));
        Fermata fermata = start(slow);

        eventually(() -> assertThat(tracked(fermata, MessageQuery.all()))
                .extracting(TrackedMessage::attempts)
                .containsExactly(1, 1, 1, 1));
        ScriptedQueue sameQueue = new ScriptedQueue();
        Fermata other =
                start(Binding.from(sameQueue).handle((text, message) -> {}).withBacklog(4));

        assertThat(activity(fermata).isPaused()).isTrue();
        assertThat(activity(other).isPaused()).isTrue();
        assertThat(queue.batchesLeft()).isOne();
        assertThat(sameQueue.receives).hasValue(0);
        gate.countDown();
        awaitMessage(fermata, "e", DONE);
    }

    @Test
    void finishedMessagesArePurgedWithTheirKeysAfterTheRedeliveryWindowAndParkedOnesNever() {
        Binding binding =
                Binding.from(queue).read(Invoice.class).keyedBy(Invoice::number).handle((invoice, message) -> {});
        Fermata fermata = start(binding);
        queue.deliver(invoice("old"), message("parked", "?"));
        awaitMessage(fermata, "old", DONE);
        awaitMessage(fermata, "parked", PARKED);
        instances.database.advanceClock(ofDays(2));
        queue.deliver(invoice("recent"));
        awaitMessage(fermata, "recent", DONE);

        instances.database.advanceClock(ScriptedQueue.REDELIVERY_WINDOW);
        start(binding);

        eventually(() -> assertThat(tracked(fermata, MessageQuery.all()))
                .extracting(TrackedMessage::messageId)
                .containsExactly("recent", "parked"));
        assertThat(instances.database.column(
                        String.class, "select message_id from tracked_key left join tracked_message on id = owner_id"))
                .containsExactly("recent");
    }

    @Test
    void aBindingFixesItsTenant() {
        Fermata fermata = start(paying(queue).withTenant("acme"));
        Tenant acme = fermata.tenant("acme");

        queue.deliver(invoice("a"), message("b", "?"));

        awaitMessage(acme, "a", DONE);
        UUID parked = awaitMessage(acme, "b", PARKED).id();
        assertThat(started(acme)).containsExactly("a");
        assertThat(started(fermata)).isEmpty();
        assertThat(tracked(fermata, MessageQuery.all())).isEmpty();
        assertThat(fermata.messages().activity()).isEmpty();
        assertThat(fermata.messages().find(parked)).isEmpty();
        assertThatThrownBy(() -> fermata.messages().discard(parked)).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> fermata.messages().replay(parked)).isInstanceOf(NotFoundException.class);
    }

    @Test
    void aWrongBindingIsRefusedBeforeAnythingIsReceived() {
        assertThatThrownBy(() -> instances.builder().bind(paying(queue)).bind(paying(queue)))
                .hasMessageContaining("two bindings for queue test:invoices");
        assertThatThrownBy(() -> paying(queue).withRetention(ofHours(1))).hasMessageContaining("at least PT96H");
        assertThatThrownBy(() -> Binding.from(queue).keyedBy(text -> text).read(Invoice.class))
                .hasMessageContaining("keyedBy must come after read");
        assertThatThrownBy(() -> instances.builder().bind(paying(queue)).start())
                .hasMessageContaining("not registered");
        assertThat(queue.receives).hasValue(0);
    }

    private Fermata start(Binding binding) {
        return instances.start(instances.builder(PAYMENT).bind(binding));
    }

    private static ReceivedMessage again(String id) {
        return ReceivedMessage.of(id, json(id), id + "2");
    }
}
