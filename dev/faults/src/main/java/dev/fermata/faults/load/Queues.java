package dev.fermata.faults.load;

import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE;

import com.azure.storage.queue.QueueClient;
import dev.fermata.emulators.Azurite;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.faults.instance.InstanceMain;
import dev.fermata.faults.ledger.Ledger;
import java.util.Map;

/** A queue on each emulator, and their producer. A message goes into the ledger under the id that its queue gave it. */
public final class Queues {
    private final Ledger ledger;
    private final Azurite azurite;
    private final ElasticMq elasticMq;
    private final String sqs;
    private final QueueClient azure;

    public Queues(Azurite azurite, ElasticMq elasticMq, Ledger ledger) {
        this.azurite = azurite;
        this.elasticMq = elasticMq;
        this.sqs = elasticMq.url(InstanceMain.QUEUE);
        this.azure = azurite.client(InstanceMain.QUEUE);
        this.ledger = ledger;
        elasticMq.createQueue(InstanceMain.QUEUE);
        azurite.createQueue(InstanceMain.QUEUE);
    }

    /** The queues' addresses, as environment variables for an instance. */
    public Map<String, String> environment() {
        return Map.of(InstanceMain.SQS_URL, sqs, InstanceMain.AZURE_CONNECTION, azurite.connectionString());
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
