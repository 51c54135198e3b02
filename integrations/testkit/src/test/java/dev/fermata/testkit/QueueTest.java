package dev.fermata.testkit;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.execution.Execution;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.queue.Binding;
import dev.fermata.queue.Message;
import dev.fermata.queue.MessageQuery;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueTest {
    private static final Signal<String> PAID = Signal.of("paid", String.class);

    record Payment(String order) {}

    private final TestQueue payments = TestQueue.named("payments");
    private final TestQueue receipts = TestQueue.named("receipts");
    private final TestQueue chores = TestQueue.named("chores");
    private final List<String> attempts = new CopyOnWriteArrayList<>();
    private final AtomicInteger readings = new AtomicInteger();
    private volatile Connection rival;

    // spotless:off
    private final Workflow<Payment> order = Workflow.define("order", 1, Payment.class, flow -> flow
            .awaitSignal("payment", PAID, wait -> wait.within(ofDays(14)).onTimeout(late -> late.end("unpaid")))
            .send("receipt", receipts.destination(), payment -> payment)
            .end("paid"));

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(builder -> builder
            .register(order)
            .bind(Binding.from(payments.source()).read(this::readPayment)
                    .signal(order, Payment::order, payment -> SignalRequest.of(PAID, "in full")))
            .bind(Binding.from(chores.source()).keyedBy(body -> body).handle(this::doChore)
                    .withRetry(RetryPolicy.attempts(3).withBackoff(ofHours(1), ofDays(1)).withJitter(0))
                    .withRetention(ofDays(7))));
    // spotless:on

    @Test
    void allThatAMessageCausesHasHappenedWhenDeliverReturnsAlsoAfterDowntime() {
        kit.fermata().start(order, "o-1", new Payment("o-1"));
        kit.downFor(ofDays(1));

        kit.deliver(payments, new Payment("o-1"));

        assertThat(receipts.sent()).containsExactly("{\"order\":\"o-1\"}");
        assertThat(receipts.sent(Payment.class)).containsExactly(new Payment("o-1"));
    }

    @Test
    void aMessageIsRetriedAfterEachPauseAndThenParked() {
        kit.deliver(chores, "impossible");
        assertThat(attempts).hasSize(1);

        kit.advance(ofDays(1));

        assertThat(attempts).containsExactly("impossible PT0S", "impossible PT1H", "impossible PT3H");
        assertThat(kit.fermata()
                        .messages()
                        .list(MessageQuery.parked(), PageRequest.first())
                        .items())
                .hasSize(1);
    }

    @Test
    void aKeyIsForgottenWhenItsRetentionHasPassed() {
        kit.deliver(chores, "sweep");
        kit.advance(ofDays(6));
        kit.deliver(chores, "sweep");
        assertThat(attempts).hasSize(1);

        kit.advance(ofDays(2));
        kit.deliver(chores, "sweep");

        assertThat(attempts).hasSize(2);
    }

    @Test
    void aMessageThatMeetsALockGoesOnWithoutTheClockMoving() throws SQLException {
        Execution waiting = kit.current(kit.fermata().start(order, "o-1", new Payment("o-1")));
        try (Connection connection = kit.dataSource().getConnection()) {
            connection.setAutoCommit(false);
            kit.fermata().joining(connection).executions().cancel(waiting.id());
            rival = connection;

            kit.deliver(payments, new Payment("o-1"));
        }

        assertThat(readings).hasValueGreaterThan(1);
        assertThat(receipts.sent()).hasSize(1);
    }

    @Test
    void aQueueThatIsNotBoundIsRefused() {
        assertThatThrownBy(() -> kit.deliver(receipts, "lost"))
                .hasMessageStartingWith("The engine has no binding from the queue \"receipts\".");
    }

    /** A second reading shows that the first met the rival's lock, which may then go. */
    private Payment readPayment(Message message) throws SQLException {
        if (readings.incrementAndGet() == 2) {
            rival.rollback();
        }
        return Json.parse(message.text()).as(Payment.class);
    }

    private void doChore(String chore, Message message) throws IOException {
        attempts.add(chore + " " + Duration.between(message.receivedAt(), kit.now()));
        if (chore.equals("impossible")) {
            throw new IOException("It cannot be done.");
        }
    }
}
