package dev.fermata.faults.load;

import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE;

import com.azure.storage.queue.QueueClient;
import dev.fermata.emulators.Azurite;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.faults.ledger.Ledger;
import dev.fermata.faults.node.NodeMain;
import java.util.Map;

/** A queue on each emulator, and their producer. A message goes into the ledger under the id that its queue gave it. */
public final class Queues implements AutoCloseable {
    private final Ledger ledger;
    private final Azurite azurite = Azurite.start();
    private final ElasticMq elasticMq = ElasticMq.start();
    private final String sqs = elasticMq.url(NodeMain.QUEUE);
    private final QueueClient azure = azurite.client(NodeMain.QUEUE);

    public Queues(Ledger ledger) {
        this.ledger = ledger;
        elasticMq.createQueue(NodeMain.QUEUE);
        azurite.createQueue(NodeMain.QUEUE);
    }

    /** Tells a node where the queues are. */
    public Map<String, String> environment() {
        return Map.of(NodeMain.SQS_URL, sqs, NodeMain.AZURE_CONNECTION, azurite.connectionString());
    }

    /** How many messages have not been deleted, visible or not. */
    public long left() {
        long inSqs = elasticMq
                .client()
                .getQueueAttributes(call -> call.queueUrl(sqs)
                        .attributeNames(APPROXIMATE_NUMBER_OF_MESSAGES, APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE))
                .attributes()
                .values()
                .stream()
                .mapToLong(Long::parseLong)
                .sum();
        return inSqs + azure.getProperties().getApproximateMessagesCountLong();
    }

    @Override
    public void close() {
        azurite.close();
        elasticMq.close();
    }

    void sendToSqs(String text) {
        String id = elasticMq
                .client()
                .sendMessage(call -> call.queueUrl(sqs).messageBody(text))
                .messageId();
        ledger.add("message", "sqs", id);
    }

    void sendToAzure(String text) {
        ledger.add("message", "azure", azure.sendMessage(text).getMessageId());
    }
}
