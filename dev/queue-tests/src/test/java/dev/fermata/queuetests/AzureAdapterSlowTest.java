package dev.fermata.queuetests;

import static dev.fermata.queuetests.Waits.PATIENCE;
import static dev.fermata.queuetests.Waits.inBackground;
import static dev.fermata.queuetests.Waits.receive;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.credential.AzureSasCredential;
import com.azure.core.credential.TokenCredential;
import com.azure.storage.queue.models.PeekedMessageItem;
import com.azure.storage.queue.sas.QueueSasPermission;
import com.azure.storage.queue.sas.QueueServiceSasSignatureValues;
import dev.fermata.azure.AzureQueue;
import dev.fermata.azure.Encoding;
import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.queue.adapter.QueueUnavailableException;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.queuetests.ServiceProxy.Reply;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class AzureAdapterSlowTest {
    private final TestQueue.Azure queue = TestQueue.Azure.created();

    @AutoClose
    private final ServiceProxy proxy = new ServiceProxy();

    @Test
    void aMessageInTheWrongEncodingDoesNotFailItsBatch() {
        List<String> bodies = List.of("e30=", "{}", "");
        bodies.forEach(queue::put);

        try (QueueReceiver receiver =
                queue.queue().withEncoding(Encoding.BASE64).source().open()) {
            assertThat(receiver.receive()).extracting(ReceivedMessage::body).isEqualTo(bodies);
        }
    }

    @Test
    void base64CarriesControlCharactersAndThreeQuartersAsMuch() {
        QueueDestination base64 = queue.queue().withEncoding(Encoding.BASE64).destination();
        String largest = "\0".repeat(48 * 1024);

        send(base64, largest);

        assertThat(queue.client().receiveMessage().getBody().toString()).isEqualTo("A".repeat(64 * 1024));
        assertThatThrownBy(() -> send(base64, largest + "x")).isInstanceOf(MessageRefusedException.class);
        assertThatThrownBy(() -> send(base64, "\uD800")).isInstanceOf(MessageRefusedException.class);
    }

    @Test
    void aSentMessageNeverExpiresUnlessItIsGivenATimeToLive() {
        send(queue.queue().destination(), "for good");
        send(queue.queue().withTimeToLive(Duration.ofHours(1)).destination(), "for an hour");

        List<PeekedMessageItem> sent =
                queue.client().peekMessages(2, null, null).stream().toList();

        assertThat(sent.get(0).getExpirationTime().getYear()).isEqualTo(9999);
        assertThat(sent.get(1).getExpirationTime())
                .isEqualTo(sent.get(1).getInsertionTime().plusHours(1));
    }

    @Test
    void theIdlePauseDoublesUpToItsLimit() {
        try (QueueReceiver receiver = queue.queue().source().open()) {
            assertThat(List.of(1, 2, 3, 7, Integer.MAX_VALUE))
                    .extracting(empty -> receiver.idlePause(empty).toMillis())
                    .containsExactly(100L, 200L, 400L, 5_000L, 5_000L);
        }
    }

    @Test
    void aSignatureCanBeReplacedWhileTheQueueIsOpen() {
        AzureSasCredential signature = new AzureSasCredential(signatureValidFor(Duration.ofHours(-1)));
        AzureQueue signed = AzureQueue.at(queue.client().getQueueUrl(), signature);
        assertThat(signed).hasToString(queue.queue().toString());

        try (QueueReceiver receiver = signed.source().open()) {
            assertThatThrownBy(receiver::receive)
                    .isInstanceOf(QueueSetupException.class)
                    .hasMessageContainingAll(queue.name(), "refused the credentials")
                    .hasMessageNotContaining("sig=");

            signature.update("?" + signatureValidFor(Duration.ofHours(1)));
            send(signed.destination(), "signed");

            assertThat(receiver.acknowledge(receive(receiver, 1))).isEmpty();
            assertThat(queue.depth()).isZero();
        }
    }

    @Test
    void aWrongKeyIsRefusedByNameWithoutBeingQuoted() {
        String wrongKey = queue.address().replaceFirst("AccountKey=[^;]+", "AccountKey=d3Jvbmcga2V5");

        assertThatThrownBy(() -> send(AzureQueue.of(wrongKey, queue.name()).destination(), "body"))
                .isInstanceOf(QueueSetupException.class)
                .hasMessageContainingAll(queue.name(), "refused the credentials")
                .hasMessageNotContaining("d3Jvbmcga2V5")
                .hasNoCause();
    }

    @Test
    void aCredentialWithoutATokenIsASetupError() {
        TokenCredential signedOut = request -> Mono.error(new IllegalStateException("hunter2"));
        String url = queue.client().getQueueUrl().replace("http:", "https:");

        assertThatThrownBy(() -> send(AzureQueue.at(url, signedOut).destination(), "body"))
                .isInstanceOf(QueueSetupException.class)
                .hasMessageContainingAll(queue.name(), "gave no token")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aDeleteThatFindsNoMessageIsAFailureBecauseAzureSaysThatOfStaleReceiptsToo() {
        queue.put("body");
        try (QueueReceiver receiver = queue.queue().source().open()) {
            List<ReceivedMessage> received = receive(receiver, 1);
            assertThat(receiver.acknowledge(received)).isEmpty();

            assertThat(receiver.acknowledge(received))
                    .extracting(AcknowledgeFailure::reason)
                    .containsExactly("404 MessageNotFound");
        }
    }

    @Test
    void aBusyServerIsTransient() {
        proxy.answer(call -> Reply.azureError(503, "ServerBusy"));

        assertThatThrownBy(() -> send(proxy.azureQueue().destination(), "body"))
                .isInstanceOf(QueueUnavailableException.class)
                .hasMessage("azure:local:invoices is unavailable (503 ServerBusy).");
    }

    @Test
    void closingEndsAReceiveThatGetsNoAnswer() throws InterruptedException {
        CountDownLatch waiting = proxy.hang();
        QueueReceiver receiver = proxy.azureQueue().source().open();
        CompletableFuture<List<ReceivedMessage>> receive = inBackground(receiver::receive);
        waiting.await();

        receiver.close();

        assertThat(receive).succeedsWithin(PATIENCE).isEqualTo(List.of());
    }

    private String signatureValidFor(Duration time) {
        return queue.client()
                .generateSas(new QueueServiceSasSignatureValues(
                        OffsetDateTime.now(ZoneOffset.UTC).plus(time), QueueSasPermission.parse("ap")));
    }

    private static void send(QueueDestination destination, String body) {
        try (QueueSender sender = destination.open()) {
            sender.send(OutgoingMessage.of(body));
        }
    }
}
