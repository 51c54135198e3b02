package dev.fermata.postgres.queue;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Invoices.PAYMENT;
import static dev.fermata.postgres.fixture.Invoices.activity;
import static dev.fermata.postgres.fixture.Invoices.awaitMessage;
import static dev.fermata.postgres.fixture.Invoices.invoice;
import static dev.fermata.postgres.fixture.Invoices.paying;
import static dev.fermata.postgres.fixture.Invoices.started;
import static dev.fermata.queue.MessageStatus.DONE;
import static dev.fermata.queue.MessageStatus.PARKED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.json.Json;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices.Invoice;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.testsupport.FaultProxy;
import dev.fermata.workflow.RetryPolicy;
import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.ds.PGSimpleDataSource;

class QueueRecoveryTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedQueue queue = new ScriptedQueue();
    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch gate = new CountDownLatch(1);
    private final AtomicInteger runs = new AtomicInteger();
    private final FaultProxy proxy = instances.closeLater(FaultProxy.to(instances.database));

    @Test
    void whileTheDatabaseIsAwayNothingIsDeletedAndNothingMoreIsReceived() {
        Fermata fermata = behindProxy(paying(queue));
        queue.onReceive(() -> {
            proxy.cut();
            return List.of(invoice("a"));
        });
        queue.deliver(invoice("b"));

        eventually(() -> assertThat(fermata.health().problems()).containsKey("queue test:invoices (recording)"));
        assertThat(activity(fermata).isPaused()).isTrue();
        assertThat(queue.deleted).isEmpty();
        assertThat(queue.batchesLeft()).isOne();
        proxy.restore();

        eventually(() -> assertThat(queue.deleted).containsExactly("a", "b"));
        Fermata observer = instances.start();
        eventually(() -> assertThat(started(observer)).containsExactlyInAnyOrder("a", "b"));
    }

    @Test
    void anIdleInstanceStopsReceivingWhenTheDatabaseGoes() {
        Fermata fermata = behindProxy(paying(queue));
        eventually(() -> assertThat(activity(fermata).isPaused()).isFalse());

        proxy.cut();
        eventually(() -> assertThat(activity(fermata).isPaused()).isTrue());
        proxy.restore();

        queue.deliver(invoice("a"));
        awaitMessage(instances.start(), "a", DONE);
    }

    @Test
    void anOutageBetweenClaimAndCommitUsesUpNoAttempt() throws InterruptedException {
        Fermata fermata = behindProxy(startingAfterGate().withRetry(RetryPolicy.attempts(1)));
        queue.deliver(invoice("a"));
        entered.await();

        proxy.cut();
        gate.countDown();
        eventually(() -> assertThat(fermata.health().problems()).containsKey("tracked messages"));
        proxy.restore();

        Fermata observer = instances.start();
        assertThat(awaitMessage(observer, "a", DONE).attempts()).isOne();
        assertThat(started(observer)).containsExactly("a");
    }

    @Test
    void aCommitWhoseReplyIsLostStartsOneExecution() throws InterruptedException {
        Fermata fermata = behindProxy(startingAfterGate());
        queue.deliver(invoice("a"));
        entered.await();

        CompletableFuture<Void> lost = proxy.loseNextCommitReply();
        gate.countDown();
        lost.join();
        fermata.close();

        Fermata observer = instances.start();
        assertThat(awaitMessage(observer, "a", DONE).attempts()).isOne();
        assertThat(started(observer)).containsExactly("a");
    }

    @Test
    void aHandlerThatEndsDuringAnOutageIsNotRunAgain() throws InterruptedException {
        Fermata fermata = behindProxy(handlingAfterGate());
        queue.deliver(invoice("a"));
        entered.await();

        proxy.cut();
        gate.countDown();
        eventually(() -> assertThat(fermata.health().problems()).containsKey("tracked messages"));
        instances.database.advanceClock(ofHours(2));
        proxy.restore();

        awaitMessage(instances.start(), "a", DONE);
        assertThat(runs).hasValue(1);
    }

    @Test
    void anInstanceThatWasTakenOverCannotStartTheExecutionAgain() throws InterruptedException {
        Fermata frozen = instances.start(builder(startingAfterGate()).shutdownGrace(Instances.AWAIT_TIMEOUT));
        queue.deliver(invoice("a"));
        entered.await();
        Fermata other = instances.start(builder(paying(new ScriptedQueue())));

        instances.database.advanceClock(ofHours(2));
        assertThat(awaitMessage(other, "a", DONE).attempts()).isEqualTo(2);
        gate.countDown();
        frozen.close();

        assertThat(started(other)).containsExactly("a");
    }

    @Test
    void aMessageWhoseLastAttemptNeverEndedIsParked() throws InterruptedException {
        instances.start(builder(handlingAfterGate()));
        queue.deliver(invoice("a"));
        entered.await();
        Fermata other = instances.start(builder(paying(new ScriptedQueue()).withRetry(RetryPolicy.attempts(1))));

        instances.database.advanceClock(ofHours(2));

        assertThat(awaitMessage(other, "a", PARKED).error().orElseThrow()).contains("the instance died");
    }

    @Test
    void aLongHandlersLeaseIsRenewedEvenWhileItsInstanceShutsDown() throws InterruptedException {
        Fermata fermata = instances.start(
                builder(handlingAfterGate()).lease(ofSeconds(1)).shutdownGrace(Instances.AWAIT_TIMEOUT));
        queue.deliver(invoice("a"));
        entered.await();
        Instant firstLeaseEnds = leaseEnd();

        CompletableFuture<Void> closing = CompletableFuture.runAsync(fermata::close, task -> new Thread(task).start());
        eventually(() -> assertThat(leaseEnd()).isAfter(firstLeaseEnds.plusSeconds(1)));
        gate.countDown();
        closing.join();

        assertThat(awaitMessage(instances.start(), "a", DONE).attempts()).isOne();
    }

    @Test
    void aLongHandlersLeaseIsRenewedWhileAnotherMessagesOutcomeWaitsForALock() throws Exception {
        CountDownLatch locked = new CountDownLatch(1);
        Binding binding = Binding.from(queue).handle((text, message) -> {
            if (message.messageId().equals("a")) {
                passGate();
            } else {
                locked.await();
            }
        });
        Fermata fermata = instances.start(builder(binding).lease(ofSeconds(1)));
        queue.deliver(invoice("a"), invoice("b"));
        entered.await();
        Connection holder = instances.transaction();
        holder.createStatement().execute("select from tracked_message where message_id = 'b' for update");
        locked.countDown();
        instances.database.awaitBlockedBy(holder);
        Instant leaseEndsSoFar = leaseEnd();

        eventually(() -> assertThat(leaseEnd()).isAfter(leaseEndsSoFar));

        holder.rollback();
        gate.countDown();
        assertThat(awaitMessage(fermata, "a", DONE).attempts()).isOne();
    }

    @Test
    void aShutdownHandsAnInterruptedHandlersMessageOnWithItsAttemptUnused() throws InterruptedException {
        RetryPolicy once = RetryPolicy.attempts(1);
        Fermata fermata = instances.start(builder(handlingAfterGate().withRetry(once)));
        queue.deliver(invoice("a"));
        entered.await();

        fermata.close();

        Fermata other = instances.start(builder(paying(queue).withRetry(once)));
        assertThat(awaitMessage(other, "a", DONE).attempts()).isOne();
    }

    @Test
    void aMessageWhoseFailureCannotEvenBeDescribedIsHandedBackAndShowsInHealth() {
        Binding binding = Binding.from(queue).handle((text, message) -> {
            if (runs.incrementAndGet() == 1) {
                throw new IllegalStateException() {
                    @Override
                    public String getMessage() {
                        throw new UnsupportedOperationException();
                    }
                };
            }
        });
        Fermata fermata = instances.start(builder(binding).lease(ofSeconds(1)));

        queue.deliver(invoice("a"));

        assertThat(awaitMessage(fermata, "a", DONE).attempts()).isOne();
        assertThat(fermata.health().problems()).containsKey("tracked messages (handling)");
    }

    /** A long lease, so that only the test's clock ends one. No workers, so that every commit is a message's. */
    private FermataBuilder builder(PostgresStore store, Binding binding) {
        return instances
                .builder(store)
                .register(PAYMENT)
                .workers(0)
                .lease(ofHours(1))
                .bind(binding);
    }

    private FermataBuilder builder(Binding binding) {
        return builder(instances.store(), binding);
    }

    /** With no pool, which would wait for seconds before it fails and before it reconnects. */
    private Fermata behindProxy(Binding binding) {
        PGSimpleDataSource unpooled = new PGSimpleDataSource();
        unpooled.setUrl(proxy.jdbcUrl());
        return instances.start(builder(PostgresStore.on(unpooled).withSchema(instances.database.schema()), binding));
    }

    private Binding startingAfterGate() {
        return Binding.from(queue)
                .read(message -> {
                    passGate();
                    return Json.parse(message.text()).as(Invoice.class);
                })
                .start(PAYMENT);
    }

    private Binding handlingAfterGate() {
        return Binding.from(queue).handle((text, message) -> passGate());
    }

    private void passGate() throws InterruptedException {
        runs.incrementAndGet();
        entered.countDown();
        gate.await();
    }

    private Instant leaseEnd() {
        return instances
                .database
                .column(Instant.class, "select due_at from tracked_message where message_id = 'a'")
                .get(0);
    }
}
