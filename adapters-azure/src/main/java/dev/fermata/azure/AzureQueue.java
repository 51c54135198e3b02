package dev.fermata.azure;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.azure.core.credential.AzureSasCredential;
import com.azure.core.credential.TokenCredential;
import com.azure.storage.queue.QueueAsyncClient;
import com.azure.storage.queue.QueueClientBuilder;
import dev.fermata.error.InvalidInputException;
import dev.fermata.queue.adapter.QueueDestination;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import reactor.core.publisher.Mono;

/** A queue of a storage account, the means to reach it, and the encoding of its messages. Immutable. */
public final class AzureQueue {
    private static final Pattern QUEUE_NAME = Pattern.compile("(?=.{3,63}$)[a-z0-9]+(-[a-z0-9]+)*");
    private static final Pattern UNSIGNED_URL = Pattern.compile("https?://[^?]+");
    private static final Duration NEVER_EXPIRES = Duration.ofSeconds(-1);

    private final String name;
    private final UnaryOperator<QueueClientBuilder> access;
    private final Encoding encoding;

    private AzureQueue(String name, UnaryOperator<QueueClientBuilder> access, Encoding encoding) {
        this.name = name;
        this.access = access;
        this.encoding = encoding;
    }

    /**
     * A queue of the account that a connection string names, with a key or a shared access signature.
     *
     * @throws InvalidInputException if the connection string or the name is malformed
     */
    public static AzureQueue of(String connectionString, String queueName) {
        requireNonNull(connectionString, "connectionString");
        requireNonNull(queueName, "queueName");
        return reachedBy(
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
        return reachedBy(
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
        return reachedBy(
                client -> client.endpoint(unsigned(queueUrl)).credential(tokens),
                "queueUrl must have the form https://ACCOUNT.queue.core.windows.net/QUEUE. A token needs HTTPS.");
    }

    /** How the queue's messages are encoded, in both directions. {@link Encoding#RAW} by default. */
    public AzureQueue withEncoding(Encoding encoding) {
        return new AzureQueue(name, access, requireNonNull(encoding, "encoding"));
    }

    /** This queue to take messages from. */
    public AzureSource source() {
        return new AzureSource(this);
    }

    /** This queue to send messages to. They never expire, where Azure's own default would drop them after a week. */
    public QueueDestination destination() {
        return new AzureDestination(this, NEVER_EXPIRES);
    }

    /**
     * This queue to send messages to that Azure drops if nobody has taken them in time.
     *
     * @throws InvalidInputException unless the time is between 1 second and 68 years, in whole seconds
     */
    public QueueDestination destination(Duration timeToLive) {
        return new AzureDestination(this, wholeSeconds("timeToLive", timeToLive, Integer.MAX_VALUE));
    }

    /** The queue's name in logs and in the tracking table: {@code azure:ACCOUNT:QUEUE}. */
    @Override
    public String toString() {
        return name;
    }

    Encoding encoding() {
        return encoding;
    }

    AzureConnection connect(int concurrentCalls) {
        return new AzureConnection(access.apply(new QueueClientBuilder()), concurrentCalls);
    }

    static Duration wholeSeconds(String what, Duration duration, long most) {
        if (duration.getNano() != 0 || duration.getSeconds() < 1 || duration.getSeconds() > most) {
            throw new InvalidInputException(
                    what + " must be 1 to " + most + " whole seconds, as Azure demands, but is " + duration + ".");
        }
        return duration;
    }

    /** The SDK logs a URL that it cannot parse, so it gets none that could hold a signature. */
    private static String unsigned(String queueUrl) {
        String url = queueUrl.strip();
        checkArgument(UNSIGNED_URL.matcher(url).matches());
        return url;
    }

    /** Lets the SDK parse the address now, so that a mistake shows where it was made. */
    private static AzureQueue reachedBy(UnaryOperator<QueueClientBuilder> access, String rule) {
        QueueAsyncClient parsed;
        try {
            parsed = access.apply(new QueueClientBuilder())
                    .httpClient(request -> Mono.empty())
                    .buildAsyncClient();
        } catch (RuntimeException mayQuoteTheSecret) {
            throw new InvalidInputException(rule);
        }
        if (!QUEUE_NAME.matcher(parsed.getQueueName()).matches()) {
            throw new InvalidInputException(
                    "An Azure queue's name must have 3 to 63 lower-case letters, digits and single inner hyphens.");
        }
        return new AzureQueue("azure:" + parsed.getAccountName() + ":" + parsed.getQueueName(), access, Encoding.RAW);
    }
}
