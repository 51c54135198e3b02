package dev.fermata.azure;

import com.azure.core.http.okhttp.OkHttpAsyncHttpClientBuilder;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import com.azure.storage.queue.QueueAsyncClient;
import com.azure.storage.queue.QueueClientBuilder;
import com.azure.storage.queue.QueueMessageEncoding;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import okhttp3.ConnectionPool;
import okhttp3.Dispatcher;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * A queue client with threads and connections of its own, so that they can be closed. The SDK's client cannot close
 * them.
 */
final class AzureConnection implements AutoCloseable {
    private static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

    /** The second try covers a pooled connection that has gone stale. The engine does any further retries. */
    private static final RequestRetryOptions RETRIES =
            new RequestRetryOptions(RetryPolicyType.FIXED, 2, RESPONSE_TIMEOUT, RETRY_PAUSE, RETRY_PAUSE, null);

    private final Dispatcher dispatcher = new Dispatcher();
    private final Sinks.Empty<Void> closing = Sinks.empty();
    private final ConnectionPool pool;
    private final QueueAsyncClient client;

    AzureConnection(QueueClientBuilder builder, int concurrentCalls) {
        dispatcher.setMaxRequests(concurrentCalls);
        dispatcher.setMaxRequestsPerHost(concurrentCalls);
        pool = new ConnectionPool(concurrentCalls, 1, TimeUnit.MINUTES);
        client = builder.httpClient(new OkHttpAsyncHttpClientBuilder()
                        .dispatcher(dispatcher)
                        .connectionPool(pool)
                        .readTimeout(RESPONSE_TIMEOUT)
                        .build())
                .retryOptions(RETRIES)
                // With the SDK's decoding, one message in another encoding would fail its whole batch.
                .messageEncoding(QueueMessageEncoding.NONE)
                .buildAsyncClient();
    }

    /** A call that ends with a {@link CancellationException} as soon as the connection is closed. */
    <T> Mono<T> call(Function<QueueAsyncClient, Mono<T>> operation) {
        return Mono.firstWithSignal(
                closing.asMono().then(Mono.error(CancellationException::new)),
                Mono.defer(() -> operation.apply(client)));
    }

    @Override
    public void close() {
        closing.tryEmitEmpty();
        dispatcher.executorService().shutdown();
        pool.evictAll();
    }
}
