package dev.fermata.queuetests;

import static dev.fermata.queuetests.Emulators.azurite;
import static dev.fermata.queuetests.Emulators.elasticMq;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE;

import com.azure.storage.queue.QueueClient;
import dev.fermata.azure.AzureQueue;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.sqs.SqsQueue;
import java.time.Duration;
import java.util.function.Supplier;

/** One test's queue: as the adapter reaches it, and as another program does with the service's own client. */
interface TestQueue {
    Duration SHORT_LEASE = Duration.ofSeconds(1);
    Duration LONG_LEASE = Duration.ofMinutes(10);

    Service service();

    String name();

    /** The queue's URL, or the account's connection string. */
    String address();

    void create();

    void put(String rawBody);

    /** How many messages it holds, hidden ones included. */
    long depth();

    /** Asks one adapter object for its destination, each time anew. */
    Supplier<QueueDestination> destinations();

    default QueueDestination destination() {
        return destinations().get();
    }

    default QueueSource source(Duration visibility) {
        return service().source(address(), name(), visibility);
    }

    record Sqs(String name) implements TestQueue {
        static Sqs created(String suffix) {
            Sqs queue = new Sqs(Emulators.freshName() + suffix);
            queue.create();
            return queue;
        }

        SqsQueue queue() {
            return ElasticMq.queueAt(address());
        }

        @Override
        public Service service() {
            return Service.SQS;
        }

        @Override
        public String address() {
            return elasticMq().url(name);
        }

        @Override
        public void create() {
            elasticMq().createQueue(name);
        }

        @Override
        public void put(String rawBody) {
            elasticMq().client().sendMessage(send -> send.queueUrl(address()).messageBody(rawBody));
        }

        @Override
        public long depth() {
            return elasticMq()
                    .client()
                    .getQueueAttributes(get -> get.queueUrl(address())
                            .attributeNames(APPROXIMATE_NUMBER_OF_MESSAGES, APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE))
                    .attributes()
                    .values()
                    .stream()
                    .mapToLong(Long::parseLong)
                    .sum();
        }

        @Override
        public Supplier<QueueDestination> destinations() {
            return queue()::destination;
        }
    }

    record Azure(String name) implements TestQueue {
        static Azure created() {
            return (Azure) Service.AZURE.newQueue();
        }

        AzureQueue queue() {
            return AzureQueue.of(address(), name);
        }

        QueueClient client() {
            return azurite().client(name);
        }

        @Override
        public Service service() {
            return Service.AZURE;
        }

        @Override
        public String address() {
            return azurite().connectionString();
        }

        @Override
        public void create() {
            client().create();
        }

        @Override
        public void put(String rawBody) {
            client().sendMessage(rawBody);
        }

        @Override
        public long depth() {
            return client().getProperties().getApproximateMessagesCountLong();
        }

        @Override
        public Supplier<QueueDestination> destinations() {
            return queue()::destination;
        }
    }
}
