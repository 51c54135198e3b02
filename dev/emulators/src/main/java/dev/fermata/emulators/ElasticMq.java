package dev.fermata.emulators;

import dev.fermata.sqs.SqsQueue;
import java.net.URI;
import java.util.Map;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** An SQS emulator inside this JVM. It accepts any credentials. */
public final class ElasticMq implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String ACCOUNT = "000000000000";
    private static final Region REGION = Region.EU_WEST_1;
    private static final AwsCredentialsProvider CREDENTIALS =
            StaticCredentialsProvider.create(AwsBasicCredentials.create("local-key", "local-secret"));

    private final SQSRestServer server;
    private final URI endpoint;
    private final SqsClient client;

    private ElasticMq(SQSRestServer server) {
        this.server = server;
        this.endpoint = URI.create("http://" + HOST + ":"
                + server.waitUntilStarted().localAddress().getPort());
        this.client = SqsClient.builder()
                .endpointOverride(endpoint)
                .region(REGION)
                .credentialsProvider(CREDENTIALS)
                .build();
    }

    public static ElasticMq start() {
        return new ElasticMq(
                SQSRestServerBuilder.withInterface(HOST).withDynamicPort().start());
    }

    /** The queue at a {@link #url}, also from another process. */
    public static SqsQueue queueAt(String url) {
        return SqsQueue.at(url, REGION, CREDENTIALS);
    }

    /** Creates a queue, which is FIFO if its name ends in {@code .fifo}. */
    public SqsQueue createQueue(String name) {
        Map<QueueAttributeName, String> attributes =
                name.endsWith(".fifo") ? Map.of(QueueAttributeName.FIFO_QUEUE, "true") : Map.of();
        client.createQueue(queue -> queue.queueName(name).attributes(attributes));
        return queueAt(url(name));
    }

    /** Where a queue of this name is, or would be. */
    public String url(String queueName) {
        return endpoint + "/" + ACCOUNT + "/" + queueName;
    }

    /** The SDK's own client, for the producer or consumer in a test. */
    public SqsClient client() {
        return client;
    }

    @Override
    public void close() {
        client.close();
        server.stopAndWait();
    }
}
