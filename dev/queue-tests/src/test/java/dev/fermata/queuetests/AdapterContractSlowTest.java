package dev.fermata.queuetests;

import static dev.fermata.queuetests.TestQueue.LONG_LEASE;
import static dev.fermata.queuetests.TestQueue.SHORT_LEASE;
import static dev.fermata.queuetests.Waits.receive;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.Payload;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What the engine relies on from any adapter. */
@ParameterizedClass
@EnumSource(Service.class)
class AdapterContractSlowTest {
    private final Service service;
    private final TestQueue queue;
    private final QueueSource source;
    private final QueueReceiver receiver;
    private final QueueSender sender;

    AdapterContractSlowTest(Service service) {
        this.service = service;
        this.queue = service.newQueue();
        this.source = queue.source(LONG_LEASE);
        this.receiver = source.open();
        this.sender = queue.destination().open();
    }

    @AfterEach
    void close() {
        receiver.close();
        sender.close();
    }

    @Test
    void aBodyArrivesExactlyAsItWasSent() {
        List<String> bodies = List.of(
                "{\"total\": 1.10, \"nul\": \"\\u0000\"}",
                "<a b='c'>&amp; ]]></a>",
                "  spaced\tout \n",
                "two\r\nlines",
                "\uFEFFGrüße, 世界 🎼",
                "1234");
        bodies.forEach(body -> sender.send(OutgoingMessage.of(body)));

        assertThat(receive(receiver, bodies.size()))
                .flatMap(message -> source.decode(message.body()).payloads())
                .extracting(Payload::text)
                .containsExactlyInAnyOrderElementsOf(bodies);
    }

    @Test
    void receivesFullBatchesAndAcknowledgesAnyNumber() {
        IntStream.range(0, 35).forEach(i -> queue.put("message " + i));

        List<ReceivedMessage> first = receiver.receive();
        assertThat(first).hasSize(service.batchSize);
        List<ReceivedMessage> rest = receive(receiver, 35 - first.size());

        assertThat(receiver.acknowledge(List.of())).isEmpty();
        assertThat(queue.depth()).isEqualTo(35);
        assertThat(receiver.acknowledge(first)).isEmpty();
        assertThat(receiver.acknowledge(rest)).isEmpty();
        assertThat(queue.depth()).isZero();
    }

    @Test
    void aStaleReceiptFailsAloneAndTheNewOneDeletes() {
        queue.put("slow");
        try (QueueReceiver impatient = queue.source(SHORT_LEASE).open()) {
            ReceivedMessage stale = receive(impatient, 1).get(0);
            ReceivedMessage again = receive(receiver, 1).get(0);
            assertThat(again.messageId()).isEqualTo(stale.messageId());
            queue.put("quick");
            ReceivedMessage other = receive(receiver, 1).get(0);

            assertThat(impatient.acknowledge(List.of(stale, other)))
                    .singleElement()
                    .satisfies(failure -> {
                        assertThat(failure.message()).isSameAs(stale);
                        assertThat(failure.reason()).contains("Receipt");
                    });
            assertThat(queue.depth()).isOne();

            assertThat(receiver.acknowledge(List.of(stale, again)))
                    .extracting(AcknowledgeFailure::message)
                    .doesNotContain(again);
            assertThat(queue.depth()).isZero();
        }
    }

    @Test
    void aMessageOfAQueueWithoutOrderHasNoGroup() {
        sender.send(OutgoingMessage.of("body").withGroup("a").withDeduplicationId("1"));

        ReceivedMessage message = receive(receiver, 1).get(0);

        assertThat(message.group()).isEmpty();
    }

    @Test
    void theLargestMessageGetsThroughAndOneMoreByteIsRefused() {
        // Only one character of two bytes, at the start: Azurite garbles one that straddles two network reads.
        String largest = "é" + "x".repeat(service.largestBytes - 2);

        sender.send(OutgoingMessage.of(largest));
        assertThatThrownBy(() -> sender.send(OutgoingMessage.of(largest + "x")))
                .isInstanceOf(MessageRefusedException.class)
                .hasMessageContainingAll(queue.name(), "up to " + service.largestBytes);

        assertThat(receive(receiver, 1).get(0).body().equals(largest)).isTrue();
        assertThat(queue.depth()).isOne();
    }

    @Test
    void aForbiddenCharacterIsRefusedWithoutAskingTheQueue() {
        for (char forbidden : new char[] {0, 0x1B, 0xD800, 0xFFFF}) {
            assertThatThrownBy(() -> service.missingQueue().destination().check(OutgoingMessage.of("a" + forbidden)))
                    .isInstanceOf(MessageRefusedException.class)
                    .hasMessageContaining("U+%04X", (int) forbidden);
        }
    }

    @Test
    void aMissingQueueIsNamedAndWorksOnceItExists() {
        TestQueue missing = service.missingQueue();
        try (QueueReceiver early = missing.source(LONG_LEASE).open();
                QueueSender eager = missing.destination().open()) {
            assertThatThrownBy(early::receive)
                    .isInstanceOf(QueueSetupException.class)
                    .hasMessageContainingAll(missing.name(), "does not exist");
            assertThatThrownBy(() -> eager.send(OutgoingMessage.of("body")))
                    .isInstanceOf(QueueSetupException.class)
                    .hasMessageContainingAll(missing.name(), "does not exist");
            assertThat(early.acknowledge(List.of(ReceivedMessage.of("id", "body", "receipt"))))
                    .hasSize(1);

            missing.create();
            eager.send(OutgoingMessage.of("body"));
            assertThat(receive(early, 1)).hasSize(1);
        }
    }

    @Test
    void aClosedReceiverTakesNothingAndDeletesNothing() {
        queue.put("taken");
        List<ReceivedMessage> taken = receive(receiver, 1);
        queue.put("left");

        receiver.close();

        assertThat(receiver.receive()).isEmpty();
        assertThat(receiver.acknowledge(taken)).hasSize(1);
        assertThat(queue.depth()).isEqualTo(2);
    }
}
