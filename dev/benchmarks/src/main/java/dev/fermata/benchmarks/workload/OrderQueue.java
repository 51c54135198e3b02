package dev.fermata.benchmarks.workload;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Sql;
import dev.fermata.benchmarks.engine.Counts;
import dev.fermata.benchmarks.engine.FermataEngine;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.json.Json;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.sqs.SqsSource;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** A queue of numbered orders on an ElasticMQ in this JVM, and an instance that starts an execution for each. */
final class OrderQueue implements AutoCloseable {
    /** The most that SQS takes or gives in one call. */
    static final int BATCH = 10;

    static final String STARTED = "select count(*) from fermata.execution";

    private static final String NAME = "orders";

    public record Order(int number) {}

    private static final Workflow<Order> WORKFLOW = Workflow.define(
            "order", 1, Order.class, flow -> flow.step("fill", order -> order).end("filled"));

    private final ElasticMq emulator = ElasticMq.start();
    private final SqsSource source = emulator.createQueue(NAME).source();
    private final String url = emulator.url(NAME);

    WatchedSource source(int pollers) {
        return new WatchedSource(source.withPollers(pollers));
    }

    static Fermata instanceOn(QueueSource source, Database database) {
        return FermataEngine.builder(database)
                .register(WORKFLOW)
                .bind(Binding.from(source).read(Order.class).start(WORKFLOW))
                .start();
    }

    void fill(int count) throws Exception {
        try (Clients clients = new Clients()) {
            clients.each(
                    (count + BATCH - 1) / BATCH, batch -> send(batch * BATCH, Math.min(count, (batch + 1) * BATCH)));
        }
    }

    /** Sends the orders from one number up to another, in one call. */
    void send(int from, int until) {
        List<SendMessageBatchRequestEntry> entries = IntStream.range(from, until)
                .mapToObj(number -> SendMessageBatchRequestEntry.builder()
                        .id(Integer.toString(number))
                        .messageBody(Json.of(new Order(number)).toString())
                        .build())
                .toList();
        emulator.client().sendMessageBatch(call -> call.queueUrl(url).entries(entries));
    }

    /** One iteration of a bare loop on the SDK's client. Returns how many messages it deleted. */
    int receiveAndDelete() {
        List<DeleteMessageBatchRequestEntry> entries = emulator
                .client()
                .receiveMessage(
                        call -> call.queueUrl(url).maxNumberOfMessages(BATCH).waitTimeSeconds(1))
                .messages()
                .stream()
                .map(message -> DeleteMessageBatchRequestEntry.builder()
                        .id(message.messageId())
                        .receiptHandle(message.receiptHandle())
                        .build())
                .toList();
        return entries.isEmpty()
                ? 0
                : emulator.client()
                        .deleteMessageBatch(call -> call.queueUrl(url).entries(entries))
                        .successful()
                        .size();
    }

    void checkEmpty() {
        Map<QueueAttributeName, String> none = Map.of(
                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES, "0",
                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE, "0");
        Expect.same(
                "what is left in the queue",
                none,
                emulator.client()
                        .getQueueAttributes(call -> call.queueUrl(url).attributeNames(none.keySet()))
                        .attributes());
    }

    /** Checks that each order has run once, and has left the queue. */
    void checkFilled(Sql sql, int count) throws InterruptedException {
        Expect.count(sql, FermataEngine.QUERIES.finished(), count);
        Expect.same("the counts in the database", new Counts(0, 0, count, count), FermataEngine.QUERIES.read(sql));
        Expect.same("the executions", (long) count, sql.number(STARTED));
        Expect.same(
                "the different orders",
                (long) count,
                sql.number("select count(distinct state) from fermata.execution"));
        checkEmpty();
    }

    @Override
    public void close() {
        emulator.close();
    }
}
