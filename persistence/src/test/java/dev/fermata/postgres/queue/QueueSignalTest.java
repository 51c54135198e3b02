package dev.fermata.postgres.queue;

import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Invoices.TWICE;
import static dev.fermata.postgres.fixture.Invoices.awaitMessage;
import static dev.fermata.postgres.fixture.ScriptedQueue.message;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.StartRequest;
import dev.fermata.json.Json;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.Payload;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueSignalTest {
    record Payment(String order, int cents) {}

    private static final Signal<Payment> PAID = Signal.of("paid", Payment.class);

    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedQueue queue = new ScriptedQueue();

    /** Adds up payments until they come to 100. */
    private final Workflow<Integer> order = Workflow.define(
            "order",
            1,
            Integer.class,
            flow -> flow.awaitSignal(
                            "payment",
                            PAID,
                            wait -> wait.record((sum, payment) -> sum + payment.cents())
                                    .within(ofDays(1))
                                    .onTimeoutFail())
                    .when("short", sum -> sum < 100, more -> more.goTo("payment"))
                    .end("paid"));

    @Test
    void aSignalThatComesBeforeItsExecutionOrAfterItsEndIsParkedNeverDropped() {
        // example: docs/guides/queues.md
        Binding payments = Binding.from(queue)
                .read(Payment.class)
                .signal(order, Payment::order, payment -> SignalRequest.of(PAID, payment));
        // end of example
        Fermata fermata = instances.start(instances.builder(order).bind(payments.withRetry(TWICE)));
        queue.deliver(payment("early", 100));
        TrackedMessage early = awaitMessage(fermata, "early", MessageStatus.PARKED);
        assertThat(early.attempts()).isEqualTo(2);
        assertThat(early.error().orElseThrow()).contains("no execution of \"order\" with the key \"K\"");

        Execution execution = fermata.start(order, "K", 0);
        fermata.messages().replay(early.id());
        reach(fermata, execution, ExecutionStatus.COMPLETED);
        queue.deliver(payment("late", 1));

        assertThat(awaitMessage(fermata, "late", MessageStatus.PARKED).error().orElseThrow())
                .contains("ended before the signal");
    }

    @Test
    void aSignalWhoseWaitLiesBehindTheExecutionIsParked() {
        Workflow<Integer> once = Workflow.define(
                "once",
                1,
                Integer.class,
                flow -> flow.awaitSignal(
                                "payment", PAID, wait -> wait.within(ofDays(1)).onTimeoutFail())
                        .sleep("return-period", ofDays(30))
                        .end("paid"));
        Binding payments = Binding.from(queue)
                .read(Payment.class)
                .signal(once, Payment::order, payment -> SignalRequest.of(PAID, payment));
        Fermata fermata = instances.start(instances.builder(once).bind(payments));
        Execution execution = fermata.start(once, "K", 0);
        queue.deliver(payment("first", 100));
        reach(fermata, execution, ExecutionStatus.WAITING);

        queue.deliver(payment("second", 100));

        assertThat(awaitMessage(fermata, "second", MessageStatus.PARKED).error().orElseThrow())
                .contains("passed every wait for the signal \"paid\"");
    }

    @Test
    void messagesOfOneBatchThatSignalOrStartMakeOneExecutionWithEverySignal() {
        Fermata fermata = startSignallingOrStarting();

        queue.deliver(payment("a", 20), payment("b", 30), payment("c", 50));

        UUID id = awaitMessage(fermata, "a", MessageStatus.DONE).executionId().orElseThrow();
        assertThat(reach(fermata, fermata.executions().get(id), ExecutionStatus.COMPLETED)
                        .state(Integer.class))
                .isEqualTo(100);
        assertThat(instances.database.count("select count(*) from execution")).isOne();
    }

    @Test
    void anEnvelopeThatWouldStartOneExecutionTwiceIsParkedAndCanBeReplayedOnceThatExists() {
        queue.decoder = raw -> Decoded.of(List.of(Payload.of(raw), Payload.of(raw)));
        Fermata fermata = startSignallingOrStarting();

        queue.deliver(payment("halves", 50));

        TrackedMessage parked = awaitMessage(fermata, "halves", MessageStatus.PARKED);
        assertThat(parked.error().orElseThrow()).contains("\"K\"", "replay");
        assertThat(instances.database.count("select count(*) from execution")).isZero();
        Execution execution = fermata.start(order, "K", 0);
        fermata.messages().replay(parked.id());
        assertThat(reach(fermata, execution, ExecutionStatus.COMPLETED).state(Integer.class))
                .isEqualTo(100);
    }

    private Fermata startSignallingOrStarting() {
        return instances.start(instances
                .builder(order)
                .bind(Binding.from(queue)
                        .read(Payment.class)
                        .signalOrStart(
                                payment -> StartRequest.of(order, 0).withKey(payment.order()),
                                payment -> SignalRequest.of(PAID, payment))));
    }

    private static ReceivedMessage payment(String id, int cents) {
        return message(id, Json.of(new Payment("K", cents)).toString());
    }
}
