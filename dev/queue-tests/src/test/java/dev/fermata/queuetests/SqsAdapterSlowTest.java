package dev.fermata.queuetests;

import static dev.fermata.queuetests.Emulators.elasticMq;
import static dev.fermata.queuetests.TestQueue.LONG_LEASE;
import static dev.fermata.queuetests.Waits.PATIENCE;
import static dev.fermata.queuetests.Waits.eventually;
import static dev.fermata.queuetests.Waits.inBackground;
import static dev.fermata.queuetests.Waits.receive;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.queue.adapter.QueueUnavailableException;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.queuetests.ServiceProxy.Reply;
import dev.fermata.sqs.SqsQueue;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.utils.SdkAutoCloseable;

class SqsAdapterSlowTest {
    private final TestQueue.Sqs queue = TestQueue.Sqs.created("");

    @AutoClose
    private final ServiceProxy proxy = new ServiceProxy();

    @AutoClose
    private final QueueReceiver receiver = proxy.before(queue)
            .source()
            .withPollers(60)
            .withVisibilityTimeout(LONG_LEASE)
            .open();

    @Test
    void deletesFinishWhileSixtyPollsAreStillOpen() {
        IntStream.range(0, 5).forEach(i -> queue.put("message " + i));
        List<ReceivedMessage> received = receive(receiver, 5);
        int earlierPolls = proxy.pollsEnded.get();
        List<CompletableFuture<List<ReceivedMessage>>> polls = park(60);

        assertThat(receiver.acknowledge(received)).isEmpty();

        assertThat(queue.depth()).isZero();
        assertThat(proxy.pollsEnded).hasValue(earlierPolls);
        assertThat(polls).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void closingEndsEveryPollBeforeTheQueueAnswers() {
        List<CompletableFuture<List<ReceivedMessage>>> polls = park(3);

        receiver.close();

        polls.forEach(poll -> assertThat(poll).succeedsWithin(PATIENCE).isEqualTo(List.of()));
        assertThat(proxy.pollsEnded).hasValue(0);
    }

    @Test
    void aDeleteCallThatFailsAsAWholeFailsEachOfItsMessages() {
        IntStream.range(0, 3).forEach(i -> queue.put("message " + i));
        List<ReceivedMessage> received = receive(receiver, 3);
        proxy.answer(call -> Reply.sqsError(500, "InternalError", "Sorry."));

        assertThat(receiver.acknowledge(received))
                .allMatch(failure -> failure.reason().equals("500 InternalError"))
                .extracting(AcknowledgeFailure::message)
                .isEqualTo(received);
    }

    @ParameterizedTest
    @CsvSource({
        "403, InvalidClientTokenId, refused the credentials",
        "403, AccessDenied, refused the credentials",
        "400, KmsDisabled, refused the request"
    })
    void aRefusalNamesTheQueueAndQuotesNoSecret(int status, String code, String saying) {
        proxy.answer(call -> Reply.sqsError(status, code, "x-amz-security-token:hunter2"));

        assertThatThrownBy(receiver::receive)
                .isInstanceOf(QueueSetupException.class)
                .hasMessageContainingAll(queue.name(), code, saying)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource({"403, RequestThrottled", "403, OverLimit", "400, KmsThrottled", "503, ServiceUnavailable"})
    void throttlingAndServerErrorsAreTransient(int status, String code) {
        proxy.answer(call -> Reply.sqsError(status, code, "Later."));

        assertThatThrownBy(receiver::receive)
                .isInstanceOf(QueueUnavailableException.class)
                .hasMessageContainingAll(queue.name(), code);
    }

    @Test
    void aDroppedConnectionIsTransient() {
        proxy.answer(call -> {
            throw new IOException("dropped");
        });

        assertThatThrownBy(receiver::receive).isInstanceOf(QueueUnavailableException.class);
    }

    @Test
    void aProviderWithoutCredentialsIsASetupError() {
        SqsQueue locked = SqsQueue.at(queue.address(), Region.EU_WEST_1, () -> {
            throw new IllegalStateException("hunter2");
        });

        try (QueueReceiver refused = locked.source().open()) {
            assertThatThrownBy(refused::receive)
                    .isInstanceOf(QueueSetupException.class)
                    .hasMessageContainingAll(queue.name(), "gave no credentials")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void theUsersCredentialsProviderIsNotClosed() {
        AtomicBoolean closed = new AtomicBoolean();
        class Shared implements AwsCredentialsProvider, SdkAutoCloseable {
            @Override
            public AwsCredentials resolveCredentials() {
                return AwsBasicCredentials.create("key", "secret");
            }

            @Override
            public void close() {
                closed.set(true);
            }
        }

        try (QueueSender sender = SqsQueue.at(queue.address(), Region.EU_WEST_1, new Shared())
                .destination()
                .open()) {
            sender.send(OutgoingMessage.of("body"));
        }

        assertThat(closed).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"aws.useFipsEndpoint", "aws.useDualstackEndpoint"})
    void theSdksChoiceOfEndpointsDoesNotStopRequestsToTheQueuesOwn(String setting) {
        System.setProperty(setting, "true");
        try (QueueSender sender = queue.destination().open()) {
            sender.send(OutgoingMessage.of("body"));
        } finally {
            System.clearProperty(setting);
        }

        assertThat(queue.depth()).isOne();
    }

    @Test
    void attributesArriveAsText() {
        MessageAttributeValue.Builder value = MessageAttributeValue.builder();
        Map<String, MessageAttributeValue> attributes = Map.of(
                "tenant",
                value.copy().dataType("String").stringValue("acme").build(),
                "trace",
                value.dataType("Binary")
                        .binaryValue(SdkBytes.fromUtf8String("abc"))
                        .build());
        elasticMq()
                .client()
                .sendMessage(send ->
                        send.queueUrl(queue.address()).messageBody("body").messageAttributes(attributes));

        assertThat(receive(receiver, 1).get(0).attributes()).isEqualTo(Map.of("tenant", "acme", "trace", "YWJj"));
    }

    @Test
    void aStandardQueueCarriesAGroupForFairnessButNotForOrder() {
        TestQueue standard = TestQueue.Sqs.created("");
        try (QueueSender sender = standard.destination().open();
                QueueReceiver fair = standard.source(LONG_LEASE).open()) {
            sender.send(OutgoingMessage.of("grouped").withGroup("acme").withDeduplicationId("1"));
            sender.send(OutgoingMessage.of("plain"));

            assertThat(receive(fair, 2))
                    .allSatisfy(message -> assertThat(message.group()).isEmpty())
                    .map(message -> message.body() + message.attributes())
                    .containsExactlyInAnyOrder("grouped{AWS.MessageGroupId=acme}", "plain{}");
        }
    }

    @Test
    void aFifoQueueTakesAnyTextAsGroupOrIdAndDropsOnlyARepeatedId() {
        TestQueue fifo = TestQueue.Sqs.created(".fifo");
        String group = "Zoë's orders ".repeat(20);
        try (QueueSender sender = fifo.destination().open();
                QueueReceiver ordered = fifo.source(LONG_LEASE).open()) {
            sender.send(OutgoingMessage.of("first").withGroup(group).withDeduplicationId("№ 1"));
            sender.send(OutgoingMessage.of("repeat").withGroup(group).withDeduplicationId("№ 1"));
            sender.send(OutgoingMessage.of("twin").withGroup(group));
            sender.send(OutgoingMessage.of("twin").withGroup(group));

            List<ReceivedMessage> received = receive(ordered, 3);

            assertThat(received).extracting(ReceivedMessage::body).containsExactly("first", "twin", "twin");
            assertThat(received.stream().map(m -> m.group().orElseThrow()).distinct())
                    .hasSize(1);
        }
    }

    /** Returns once the queue has all the polls in hand. */
    private List<CompletableFuture<List<ReceivedMessage>>> park(int pollers) {
        int expected = proxy.pollsBegun.get() + pollers;
        List<CompletableFuture<List<ReceivedMessage>>> polls = Stream.generate(() -> inBackground(receiver::receive))
                .limit(pollers)
                .toList();
        eventually(() -> assertThat(proxy.pollsBegun).hasValue(expected));
        return polls;
    }
}
