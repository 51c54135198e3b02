package dev.fermata.queuetests;

import static dev.fermata.queuetests.Cluster.startingJobs;
import static dev.fermata.queuetests.TestQueue.LONG_LEASE;
import static dev.fermata.queuetests.TestQueue.SHORT_LEASE;
import static dev.fermata.queuetests.Waits.PATIENCE;
import static dev.fermata.queuetests.Waits.eventually;
import static dev.fermata.queuetests.Waits.receive;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.queue.Binding;
import dev.fermata.queue.SourceActivity;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.queuetests.Cluster.Job;
import dev.fermata.testsupport.FaultProxy;
import dev.fermata.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Service.class)
class EngineOnEitherQueueSlowTest {
    @AutoClose
    private final Cluster cluster = new Cluster();

    private final Service service;
    private final TestQueue queue;

    EngineOnEitherQueueSlowTest(Service service) {
        this.service = service;
        this.queue = service.newQueue();
    }

    @Test
    void workThatOutlastsThreeVisibilityTimeoutsRunsOnce() {
        AtomicInteger runs = new AtomicInteger();
        CountDownLatch mayEnd = new CountDownLatch(1);
        Binding slow = Binding.from(queue.source(SHORT_LEASE)).handle((text, message) -> {
            runs.incrementAndGet();
            mayEnd.await();
        });
        Fermata instance = cluster.start(slow);
        cluster.start(slow);
        queue.put("slow");
        eventually(() -> assertThat(runs).hasValue(1));

        // The measure of time is a message that nobody deletes, coming back three times.
        TestQueue hourglass = service.newQueue();
        hourglass.put("sand");
        try (QueueReceiver turns = hourglass.source(SHORT_LEASE).open()) {
            receive(turns, 4);
        }
        mayEnd.countDown();

        cluster.jobsOnceDrained(instance, queue);
        assertThat(runs).hasValue(1);
    }

    @Test
    void nothingIsDeletedWhileTheDatabaseIsAwayAndReceivingPauses() {
        List.of("a", "b", "c").forEach(queue::put);
        CountDownLatch started = new CountDownLatch(1);
        try (FaultProxy link = FaultProxy.to(cluster.database)) {
            QueueSource source = HookedSource.onFirstBatch(queue.source(LONG_LEASE), batch -> {
                eventually(() -> assertThat(started.getCount()).isZero());
                link.cut();
                return batch;
            });
            String recording = "queue " + source.name() + " (recording)";
            try (Fermata instance = Cluster.builder(link.jdbcUrl(), cluster.database.schema())
                    .bind(startingJobs(source))
                    .start()) {
                started.countDown();
                eventually(() -> assertThat(instance.health().problems()).containsKey(recording));
                eventually(() -> assertThat(instance.messages().activity()).allMatch(SourceActivity::isPaused));
                assertThat(queue.depth()).isEqualTo(3);

                link.restore();

                assertThat(cluster.jobsOnceDrained(instance, queue)).containsExactlyInAnyOrder("a", "b", "c");
            }
        }
    }

    @Test
    void failedDeletesAreCountedAndTheirMessagesRunOnce() {
        List.of("a", "b", "c", "d").forEach(queue::put);
        QueueSource source = HookedSource.onFirstBatch(queue.source(SHORT_LEASE), batch -> {
            // The first message comes twice, and the receipts of three others are of no use.
            List<ReceivedMessage> spoiled = new ArrayList<>(batch.subList(0, 1));
            batch.forEach(each -> spoiled.add(ReceivedMessage.of(each.messageId(), each.body(), each.receipt() + "0")));
            return spoiled;
        });

        Fermata instance = cluster.start(startingJobs(source));

        assertThat(cluster.jobsOnceDrained(instance, queue)).containsExactlyInAnyOrder("a", "b", "c", "d");
        SourceActivity activity = instance.messages().activity().get(0);
        assertThat(activity.failedAcknowledgements()).isGreaterThanOrEqualTo(3);
        assertThat(activity.redelivered()).isGreaterThanOrEqualTo(4);
    }

    @Test
    void anInstanceWhoseBatchWentToAnotherCarriesOn() {
        List.of("a", "b").forEach(queue::put);
        CountDownLatch holding = new CountDownLatch(1);
        Fermata slow = cluster.start(startingJobs(HookedSource.onFirstBatch(queue.source(SHORT_LEASE), batch -> {
            holding.countDown();
            eventually(() -> assertThat(queue.depth()).isZero());
            return batch;
        })));
        eventually(() -> assertThat(holding.getCount()).isZero());

        try (Fermata quick =
                cluster.builder().bind(startingJobs(queue.source(SHORT_LEASE))).start()) {
            eventually(() ->
                    assertThat(slow.messages().activity().get(0).redelivered()).isEqualTo(2));
            assertThat(cluster.jobsOnceDrained(quick, queue)).hasSize(2);
        }
        queue.put("c");

        assertThat(cluster.jobsOnceDrained(slow, queue)).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(slow.messages().activity().get(0).failedAcknowledgements()).isEqualTo(2);
    }

    @Test
    void aMissingQueueShowsInHealthUntilItIsCreated() {
        TestQueue missing = service.missingQueue();
        QueueSource source = missing.source(LONG_LEASE);
        Fermata instance = cluster.start(startingJobs(source));
        eventually(() -> assertThat(instance.health().problems().get("queue " + source.name()))
                .contains(missing.name(), "does not exist"));

        missing.create();
        missing.put("a");

        assertThat(cluster.jobsOnceDrained(instance, missing)).containsExactly("a");
        eventually(() -> assertThat(instance.health().problems()).isEmpty());
    }

    @Test
    void aWorkflowAndAForwardCanEachAskOneQueueForItsDestination() {
        Supplier<QueueDestination> results = queue.destinations();
        Workflow<Job> report = Workflow.define(
                "report",
                1,
                Job.class,
                flow -> flow.send("tell", results.get(), Job::text).end("told"));
        Fermata instance = cluster.start(
                cluster.builder().register(report).forward("audit", results.get(), Event.EXECUTION_STARTED));

        instance.start(report, new Job("sent"));

        try (QueueReceiver receiver = queue.source(LONG_LEASE).open()) {
            assertThat(receive(receiver, 2))
                    .extracting(ReceivedMessage::body)
                    .contains("\"sent\"")
                    .anyMatch(body -> body.contains(Event.EXECUTION_STARTED));
        }
    }

    @Test
    void aWorkflowSendsAMessageAndStallsOnOneThatIsTooLarge() {
        Workflow<Job> report = Workflow.define(
                "report",
                1,
                Job.class,
                flow -> flow.send("tell", queue.destination(), job -> List.of(job.text(), job.text()))
                        .end("told"));
        Fermata instance = cluster.start(cluster.builder().register(report));

        Execution large = instance.start(report, new Job("x".repeat(service.largestBytes / 2)));
        instance.start(report, new Job("small"));

        Execution stalled = instance.executions().await(large.id(), PATIENCE, ExecutionStatus.STALLED);
        assertThat(stalled.error().orElseThrow().message()).contains(queue.name(), "up to " + service.largestBytes);
        try (QueueReceiver receiver = queue.source(LONG_LEASE).open()) {
            assertThat(receive(receiver, 1)).extracting(ReceivedMessage::body).containsExactly("[\"small\",\"small\"]");
        }
    }
}
