package dev.fermata.azure;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.azure.core.credential.AzureSasCredential;
import com.azure.core.credential.TokenCredential;
import com.azure.storage.queue.QueueAsyncClient;
import com.azure.storage.queue.QueueClientBuilder;
import com.google.common.base.CharMatcher;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.MessageChecks;
import dev.fermata.queue.adapter.QueueDestination;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import reactor.core.publisher.Mono;

/**
 * A queue of a storage account, and the means to reach it. Immutable. Nothing connects until an engine starts, so a
 * missing queue or wrong credentials show in its health, not here.
 */
public final class AzureQueue {
    private static final Pattern QUEUE_NAME = Pattern.compile("(?=.{3,63}$)[a-z0-9]+(-[a-z0-9]+)*");
    private static final Pattern UNSIGNED_URL = Pattern.compile("https?://[^?]+");
    private static final Duration NEVER_EXPIRES = Duration.ofSeconds(-1);

    private final String name;
    private final UnaryOperator<QueueClientBuilder> configure;
    private final Encoding encoding;
    private final Duration timeToLive;

    private AzureQueue(
            String name, UnaryOperator<QueueClientBuilder> configure, Encoding encoding, Duration timeToLive) {
        this.name = name;
        this.configure = configure;
        this.encoding = encoding;
        this.timeToLive = timeToLive;
    }

    /**
     * A queue of the account that a connection string names, with a key or a shared access signature.
     *
     * @throws InvalidInputException if the connection string or the name is malformed
     */
    public static AzureQueue of(String connectionString, String queueName) {
        requireNonNull(connectionString, "connectionString");
        requireNonNull(queueName, "queueName");
        return parse(
                client -> client.connectionString(connectionString.strip()).queueName(queueName),
                "connectionString must name a storage account and its key or signature, as the portal shows it.");
    }

    /**
     * The queue at a URL such as {@code https://ACCOUNT.queue.core.windows.net/invoices}, with a shared access
     * signature. Updating the credential takes effect at the next request.
     *
     * @throws InvalidInputException if that is not a queue's URL, or has a signature of its own
     */
    public static AzureQueue at(String queueUrl, AzureSasCredential signature) {
        requireNonNull(queueUrl, "queueUrl");
        requireNonNull(signature, "signature");
        return parse(
                client -> client.endpoint(unsigned(queueUrl)).credential(signature),
                "queueUrl must have the form https://ACCOUNT.queue.core.windows.net/QUEUE, without the signature.");
    }

    /**
     * The queue at a URL, with tokens from Microsoft Entra ID, such as those of a managed identity.
     *
     * @throws InvalidInputException if that is not a queue's HTTPS URL
     */
    public static AzureQueue at(String queueUrl, TokenCredential credential) {
        requireNonNull(queueUrl, "queueUrl");
        requireNonNull(credential, "credential");
        TokenCredential tokens =
                request -> Mono.defer(() -> credential.getToken(request)).onErrorMap(AzureErrors.NoTokenException::new);
        return parse(
                client -> client.endpoint(unsigned(queueUrl)).credential(tokens),
                "queueUrl must have the form https://ACCOUNT.queue.core.windows.net/QUEUE. A token needs HTTPS.");
    }

    /** How the queue's messages are encoded, in both directions. {@link Encoding#RAW} by default. */
    public AzureQueue withEncoding(Encoding encoding) {
        return new AzureQueue(name, configure, requireNonNull(encoding, "encoding"), timeToLive);
    }

    /**
     * How long a sent message may wait before Azure drops it: 1 second to 68 years. By default it never expires, where
     * Azure's own default is a week.
     *
     * @throws InvalidInputException if the time is out of range, or not whole seconds
     */
    public AzureQueue withTimeToLive(Duration timeToLive) {
        MessageChecks.wholeSeconds("timeToLive", timeToLive, Integer.MAX_VALUE);
        return new AzureQueue(name, configure, encoding, timeToLive);
    }

    /** This queue to take messages from, which needs the permission to process them. */
    public AzureSource source() {
        return new AzureSource(this);
    }

    /** This queue to send messages to, which needs the permission to add them. All calls return equal objects. */
    public QueueDestination destination() {
        return new AzureDestination(this);
    }

    /** The queue's name in logs and in the tracking table: {@code azure:ACCOUNT:QUEUE}. */
    @Override
    public String toString() {
        return name;
    }

    Encoding encoding() {
        return encoding;
    }

    Duration timeToLive() {
        return timeToLive;
    }

    AzureConnection connect(int concurrentCalls) {
        return new AzureConnection(configure.apply(new QueueClientBuilder()), concurrentCalls);
    }

    /** The SDK logs a URL that it cannot parse, so it gets none that could hold a signature. */
    private static String unsigned(String queueUrl) {
        String url = CharMatcher.is('/').trimTrailingFrom(queueUrl.strip());
        checkArgument(UNSIGNED_URL.matcher(url).matches());
        return url;
    }

    /** Lets the SDK parse the address now, so that a mistake shows where it was made. */
    private static AzureQueue parse(UnaryOperator<QueueClientBuilder> configure, String errorMessage) {
        QueueAsyncClient parsed;
        try {
            parsed = configure
                    .apply(new QueueClientBuilder())
                    .httpClient(request -> Mono.empty())
                    .buildAsyncClient();
        } catch (RuntimeException mayQuoteTheSecret) {
            throw new InvalidInputException(errorMessage);
        }
        if (!QUEUE_NAME.matcher(parsed.getQueueName()).matches()) {
            throw new InvalidInputException(
                    "An Azure queue's name must have 3 to 63 lower-case letters, digits and single inner hyphens.");
        }
        return new AzureQueue(
                "azure:" + parsed.getAccountName() + ":" + parsed.getQueueName(),
                configure,
                Encoding.RAW,
                NEVER_EXPIRES);
    }
}
