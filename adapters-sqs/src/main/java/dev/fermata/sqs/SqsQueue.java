package dev.fermata.sqs;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSetupException;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * A standard or FIFO queue, and the means to reach it. Immutable. Nothing connects until an engine starts, so a missing
 * queue or wrong credentials show in its health, not here.
 */
public final class SqsQueue {
    private static final Pattern QUEUE_URL =
            Pattern.compile("(?<origin>https?://[\\w.:\\[\\]-]+)/(?<account>\\w+)/(?<queue>[\\w-]{1,80}(\\.fifo)?)/?");
    private static final Pattern ENDPOINT = Pattern.compile("https?://[\\w.:\\[\\]-]+(/[^?#]*)?");
    private static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(10);

    private final String url;
    private final String name;
    private final URI endpoint;
    private final Region region;
    private final AwsCredentialsProvider credentials;

    private SqsQueue(String url, String name, URI endpoint, Region region, AwsCredentialsProvider credentials) {
        this.url = url;
        this.name = name;
        this.endpoint = endpoint;
        this.region = region;
        this.credentials = credentials;
    }

    /**
     * The queue at a URL such as {@code https://sqs.eu-west-1.amazonaws.com/123456789012/invoices}. Requests go to that
     * URL's host. The credentials provider stays yours to close.
     *
     * @throws InvalidInputException if that is not a queue's URL
     */
    public static SqsQueue at(String queueUrl, Region region, AwsCredentialsProvider credentials) {
        requireNonNull(region, "region");
        requireNonNull(credentials, "credentials");
        Matcher parts = QUEUE_URL.matcher(queueUrl.strip());
        if (!parts.matches()) {
            throw new InvalidInputException("queueUrl must have the form https://HOST/ACCOUNT/QUEUE, not a name or an"
                    + " ARN. \"aws sqs get-queue-url\" prints it.");
        }
        String origin = parts.group("origin");
        String account = parts.group("account");
        String queue = parts.group("queue");
        return new SqsQueue(
                String.join("/", origin, account, queue),
                String.join(":", "sqs", region.id(), account, queue),
                URI.create(origin),
                region,
                credentials);
    }

    /**
     * Where the requests go, such as a VPC, FIPS or dual-stack endpoint; the URL's host by default. The queue's name
     * stays the same.
     *
     * @throws InvalidInputException unless it is an HTTP or HTTPS URL
     */
    public SqsQueue withEndpoint(URI endpoint) {
        if (!ENDPOINT.matcher(endpoint.toString()).matches()) {
            throw new InvalidInputException("endpoint must have the form https://HOST, with a port if it needs one.");
        }
        return new SqsQueue(url, name, endpoint, region, credentials);
    }

    /** This queue to take messages from, which needs {@code sqs:ReceiveMessage} and {@code sqs:DeleteMessage}. */
    public SqsSource source() {
        return new SqsSource(this);
    }

    /** This queue to send messages to, which needs {@code sqs:SendMessage}. All calls return equal objects. */
    public QueueDestination destination() {
        return new SqsDestination(this);
    }

    /** The queue's name in logs and in the tracking table: {@code sqs:REGION:ACCOUNT:QUEUE}. */
    @Override
    public String toString() {
        return name;
    }

    String url() {
        return url;
    }

    /**
     * A standard queue can carry group ids too, but promises no order for them. So only the suffix shows that a queue
     * is FIFO.
     */
    boolean isFifo() {
        return url.endsWith(".fifo");
    }

    /** A client with a connection pool of its own, for calls that the queue may hold for {@code waitTime}. */
    SqsClient connect(int connections, Duration waitTime) {
        Duration timeout = waitTime.plus(RESPONSE_TIMEOUT);
        return SqsClient.builder()
                .endpointOverride(endpoint)
                // With either switched on in the environment, the SDK would refuse every call to a given endpoint.
                .fipsEnabled(false)
                .dualstackEnabled(false)
                .region(region)
                .defaultsMode(DefaultsMode.STANDARD)
                .credentialsProvider(this::resolveCredentials)
                .httpClientBuilder(Apache5HttpClient.builder()
                        .maxConnections(connections)
                        .socketTimeout(timeout)
                        .tcpKeepAlive(true))
                // The second attempt covers a pooled connection that has gone stale. The engine does any further
                // retries.
                .overrideConfiguration(calls -> calls.apiCallTimeout(timeout.multipliedBy(2))
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(2)
                                .build()))
                .build();
    }

    /** Wraps the user's provider, because a client closes the provider that it is given. */
    private AwsCredentials resolveCredentials() {
        try {
            return credentials.resolveCredentials();
        } catch (RuntimeException e) {
            throw new QueueSetupException(name + ": the credentials provider gave no credentials ("
                    + e.getClass().getSimpleName() + "). Check where it looks for them.");
        }
    }
}
