package dev.fermata.queuetests;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fermata.azure.AzureQueue;
import dev.fermata.sqs.SqsQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between an adapter and ElasticMQ to count long polls, and shows the faults that the emulators cannot. */
final class ServiceProxy implements AutoCloseable {
    final AtomicInteger pollsBegun = new AtomicInteger();
    final AtomicInteger pollsEnded = new AtomicInteger();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpServer server;
    private volatile Handler handler = this::forward;

    ServiceProxy() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    SqsQueue before(TestQueue.Sqs queue) {
        return queue.queue().withEndpoint(URI.create(origin()));
    }

    /** A queue for which only {@link #answer} speaks. */
    AzureQueue azureQueue() {
        return AzureQueue.of(
                "DefaultEndpointsProtocol=http;AccountName=local;AccountKey=a2V5;QueueEndpoint=" + origin() + "/local",
                "invoices");
    }

    void answer(Handler handler) {
        this.handler = handler;
    }

    /** Answers nothing until the proxy closes, and opens the latch once a request is waiting. */
    CountDownLatch hang() {
        CountDownLatch waiting = new CountDownLatch(1);
        answer(call -> {
            waiting.countDown();
            new CountDownLatch(1).await();
            throw new AssertionError("Nothing opens that latch.");
        });
        return waiting;
    }

    Reply forward(Call call) throws IOException, InterruptedException {
        HttpResponse<String> response = client.send(
                HttpRequest.newBuilder(URI.create(Emulators.elasticMq().url("")).resolve("/"))
                        .header("X-Amz-Target", "AmazonSQS." + call.action())
                        .header("Content-Type", "application/x-amz-json-1.0")
                        .POST(BodyPublishers.ofString(call.body()))
                        .build(),
                BodyHandlers.ofString());
        return new Reply(response.statusCode(), Map.of(), response.body());
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String target = exchange.getRequestHeaders().getFirst("X-Amz-Target");
        Call call = new Call(
                target == null ? exchange.getRequestMethod() : target.replace("AmazonSQS.", ""),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        int poll = call.isPoll() ? 1 : 0;
        pollsBegun.addAndGet(poll);
        try (exchange) {
            Reply reply = handler.handle(call);
            pollsEnded.addAndGet(poll);
            byte[] body = reply.body().getBytes(UTF_8);
            reply.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    interface Handler {
        /** Throwing an {@link IOException} drops the connection. */
        Reply handle(Call call) throws IOException, InterruptedException;
    }

    record Call(String action, String body) {
        boolean isPoll() {
            return action.equals("ReceiveMessage");
        }
    }

    record Reply(int status, Map<String, String> headers, String body) {
        static Reply sqsError(int status, String code, String text) {
            return new Reply(
                    status, Map.of(), "{\"__type\":\"com.amazonaws.sqs#" + code + "\",\"message\":\"" + text + "\"}");
        }

        static Reply azureError(int status, String code) {
            return new Reply(
                    status,
                    Map.of("x-ms-error-code", code, "Content-Type", "application/xml"),
                    "<Error><Code>" + code + "</Code><Message>Refused.</Message></Error>");
        }
    }
}
