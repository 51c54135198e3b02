package dev.fermata.server.internal.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import com.google.common.primitives.Longs;
import dev.fermata.event.Event;
import dev.fermata.internal.addon.shared.PostponedException;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Text;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes one attempt at a time, and leaves retries to the outbox. Its error messages leave out the URL, which may hold a
 * secret. Thread-safe.
 */
public final class WebhookSender {

    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    private static final int GONE = 410;

    private static final int TOO_MANY_REQUESTS = 429;

    /**
     * The specification asks a sender to slow down on these too, but a proxy also answers with them if one event
     * crashes its handler.
     */
    private static final Set<Integer> GATEWAY_ERRORS = Set.of(502, 504);

    private static final int GATEWAY_ERRORS_BEFORE_PAUSE = 5;
    private static final int FAILED_EVENTS_REMEMBERED = 10_000;

    private static final Duration OVERLOAD_PAUSE = Duration.ofSeconds(10);

    /** The outbox logs each failure, and a stack trace would say nothing about the receiver. */
    private static final class NotDeliveredException extends Exception {
        private static final long serialVersionUID = 1L;

        NotDeliveredException(String message) {
            super(message, null, false, false);
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // The console shows it, and has no use for the class's name.
        public String toString() {
            return String.valueOf(getMessage());
        }
    }

    private final URI url;
    private final List<SigningKey> keys;
    private final Duration timeout;
    private final HttpClient http;
    private final Set<String> eventsWithGatewayError = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .maximumSize(FAILED_EVENTS_REMEMBERED)
            .<String, Boolean>build()
            .asMap());
    private final AtomicInteger gatewayErrorsSinceSuccess = new AtomicInteger();
    private volatile Instant pausedUntil = Instant.MIN;
    private volatile boolean isGone;

    public WebhookSender(URI url, List<SigningKey> keys, Duration timeout) {
        this.url = url;
        this.keys = keys;
        this.timeout = timeout;
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(timeout)
                .build();
    }

    public void send(Event event) throws Exception {
        Instant now = Instant.now();
        Instant until = pausedUntil;
        if (isGone) {
            throw gone();
        } else if (now.isBefore(until)) {
            throw new PostponedException(
                    "The receiver has asked for a pause until " + until + ".", Duration.between(now, until));
        }
        HttpResponse<Void> response = exchange(request(event));
        int status = response.statusCode();
        if (status == GONE) {
            // The specification says to stop sending. The events are kept, since a proxy may have answered by mistake.
            isGone = true;
            throw gone();
        } else if (status / 100 != 2) {
            response.headers()
                    .firstValue("Retry-After")
                    .flatMap(WebhookSender::delayIn)
                    .or(() -> Optional.of(OVERLOAD_PAUSE).filter(unused -> indicatesOverload(status, event)))
                    .ifPresent(delay -> pausedUntil = Instant.now().plus(Comparators.min(delay, LONGEST_PAUSE)));
            throw new NotDeliveredException(
                    "The receiver answered " + status + (status / 100 == 3 ? ". Redirects are not followed." : "."));
        }
        gatewayErrorsSinceSuccess.set(0);
        eventsWithGatewayError.remove(event.id());
    }

    /** Each event counts once, since its failing again says nothing new about the receiver. */
    private boolean indicatesOverload(int status, Event event) {
        return status == TOO_MANY_REQUESTS
                || (GATEWAY_ERRORS.contains(status)
                        && eventsWithGatewayError.add(event.id())
                        && gatewayErrorsSinceSuccess.incrementAndGet() >= GATEWAY_ERRORS_BEFORE_PAUSE);
    }

    private static NotDeliveredException gone() {
        return new NotDeliveredException("The receiver answered 410, so it is sent nothing more until the server"
                + " restarts. Correct the webhook's URL, or remove it and unsubscribe it.");
    }

    private HttpRequest request(Event event) {
        byte[] body = JsonBinding.write(CloudEvent.of(event)).getBytes(UTF_8);
        String timestamp = Long.toString(Instant.now().getEpochSecond());
        return HttpRequest.newBuilder(url)
                .header("Content-Type", "application/cloudevents+json; charset=utf-8")
                .header("User-Agent", "Fermata")
                .header("webhook-id", event.id())
                .header("webhook-timestamp", timestamp)
                .header(
                        "webhook-signature",
                        keys.stream()
                                .map(key -> key.sign(event.id(), timestamp, body))
                                .collect(joining(" ")))
                .POST(BodyPublishers.ofByteArray(body))
                .build();
    }

    /** A request's own timeout ends with the headers, and would let an endless body hold the thread. */
    private HttpResponse<Void> exchange(HttpRequest request) throws NotDeliveredException, InterruptedException {
        CompletableFuture<HttpResponse<Void>> response = http.sendAsync(request, BodyHandlers.discarding());
        try {
            return response.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new NotDeliveredException("The receiver did not answer within " + timeout + ".");
        } catch (ExecutionException e) {
            throw new NotDeliveredException("The receiver cannot be reached: "
                    + Text.quote(Text.describe(requireNonNullElse(e.getCause(), e))));
        } finally {
            response.cancel(true);
        }
    }

    private static Optional<Duration> delayIn(String retryAfter) {
        Long seconds = Longs.tryParse(retryAfter);
        try {
            return Optional.of(
                    seconds != null
                            ? Duration.ofSeconds(Math.max(seconds, 0))
                            : Duration.between(
                                    Instant.now(),
                                    ZonedDateTime.parse(retryAfter, DateTimeFormatter.RFC_1123_DATE_TIME)));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
