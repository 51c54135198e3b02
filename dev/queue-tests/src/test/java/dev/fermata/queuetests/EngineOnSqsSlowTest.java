package dev.fermata.queuetests;

import static dev.fermata.queuetests.Cluster.parked;
import static dev.fermata.queuetests.Cluster.startingJobs;
import static dev.fermata.queuetests.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.json.Json;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageHandler;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.sqs.Envelope;
import dev.fermata.sqs.SqsQueue;
import dev.fermata.sqs.SqsSource;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.regions.Region;

class EngineOnSqsSlowTest {
    @AutoClose
    private final Cluster cluster = new Cluster();

    private final TestQueue.Sqs queue = TestQueue.Sqs.created("");

    @Test
    void aFifoGroupKeepsItsOrderWhileAnotherOvertakesIt() {
        TestQueue fifo = TestQueue.Sqs.created(".fifo");
        try (QueueSender sender = fifo.destination().open()) {
            IntStream.range(0, 15)
                    .forEach(i -> List.of("slow", "fast")
                            .forEach(group ->
                                    sender.send(OutgoingMessage.of(group + i).withGroup(group))));
        }
        List<String> handled = new CopyOnWriteArrayList<>();
        CountDownLatch fastGroupDone = new CountDownLatch(15);
        Binding ordered = Binding.from(fifo.source(TestQueue.LONG_LEASE)).handle((text, message) -> {
            if (text.equals("slow0")) {
                fastGroupDone.await();
            }
            handled.add(text);
            fastGroupDone.countDown();
        });

        cluster.start(ordered);
        cluster.jobsOnceDrained(cluster.start(ordered), fifo);

        assertThat(handled)
                .isEqualTo(IntStream.range(0, 30)
                        .mapToObj(i -> (i < 15 ? "fast" : "slow") + i % 15)
                        .toList());
    }

    @Test
    void aFifoGroupKeepsItsOrderWhenAnInstanceRecordsItsBatchTooLate() {
        TestQueue fifo = TestQueue.Sqs.created(".fifo");
        List<String> handled = new CopyOnWriteArrayList<>();
        MessageHandler<String> handler = (text, message) -> handled.add(text);
        CountDownLatch holding = new CountDownLatch(1);
        QueueSource late = HookedSource.onFirstBatch(fifo.source(TestQueue.SHORT_LEASE), batch -> {
            holding.countDown();
            eventually(() -> assertThat(handled).contains("4"));
            return batch;
        });
        try (QueueSender sender = fifo.destination().open()) {
            Stream.of("1", "2").map(OutgoingMessage::of).forEach(sender::send);
            Fermata slow = cluster.start(Binding.from(late).handle(handler));
            eventually(() -> assertThat(holding.getCount()).isZero());

            Stream.of("3", "4").map(OutgoingMessage::of).forEach(sender::send);
            cluster.start(Binding.from(fifo.source(TestQueue.LONG_LEASE)).handle(handler));

            eventually(() ->
                    assertThat(slow.messages().activity().get(0).redelivered()).isEqualTo(2));
            cluster.jobsOnceDrained(slow, fifo);
        }
        assertThat(handled).containsExactly("1", "2", "3", "4");
    }

    @Test
    void theConfiguredEnvelopeIsUnwrappedAnotherIsParkedAndTestEventsStartNothing() {
        String record = "{\"s3\":{\"object\":{\"key\":\"a.pdf\",\"sequencer\":\"01\"}}}";
        String event = "{\"Records\":[" + record + "]}";
        String testEvent = "{\"Event\":\"s3:TestEvent\"}";
        List.of(sns("1", event), sns("2", event), event, sns("3", testEvent), testEvent)
                .forEach(queue::put);
        String queueUrl = queue.address();
        AwsCredentialsProvider credentials = () -> AwsBasicCredentials.create("key", "secret");

        // example: docs/guides/queues.md
        SqsQueue uploads = SqsQueue.at(queueUrl, Region.EU_WEST_1, credentials);
        SqsSource source = uploads.source().withPollers(4).withEnvelopes(Envelope.SNS, Envelope.S3);
        // end of example
        Fermata instance = cluster.start(startingJobs(source));

        assertThat(cluster.jobsOnceDrained(instance, queue)).containsExactly(record);
        assertThat(parked(instance)).singleElement().satisfies(message -> {
            assertThat(message.body()).isEqualTo(event);
            assertThat(message.error().orElseThrow()).contains("Expected an SNS notification");
        });
    }

    @Test
    void sixtyPollersHoldUpNoDeleteAndAllOutliveAnError() {
        try (ServiceProxy proxy = new ServiceProxy()) {
            Fermata instance =
                    cluster.start(startingJobs(proxy.before(queue).source().withPollers(60)));
            eventually(() -> assertThat(proxy.pollsBegun).hasValue(60));
            AtomicInteger toDrop = new AtomicInteger(20);
            proxy.answer(call -> {
                if (call.isPoll() && toDrop.getAndDecrement() > 0) {
                    throw new IOException("dropped");
                }
                return proxy.forward(call);
            });

            List.of("a", "b", "c", "d", "e").forEach(queue::put);

            assertThat(cluster.jobsOnceDrained(instance, queue)).hasSize(5);
            assertThat(proxy.pollsEnded).hasValueLessThanOrEqualTo(5);
            eventually(() ->
                    assertThat(proxy.pollsBegun.get() - proxy.pollsEnded.get()).isEqualTo(60 + 20));
            instance.close();
        }
    }

    private static String sns(String id, String message) {
        return Json.of(Map.of("Type", "Notification", "MessageId", id, "Message", message))
                .toString();
    }
}
