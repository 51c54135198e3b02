package dev.fermata.postgres.retention;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.ScriptedQueue.message;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.KeyConflictException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.execution.SignalResult;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.postgres.fixture.ScriptedDestination;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.Payload;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What comes after an erasure, or is under way during it, neither repeats the work nor brings the data back. */
class AfterErasureTest {
    private static final String KEY = "invoice\\1-é";

    private record Invoice(String payee) {}

    private static final Invoice INVOICE = new Invoice("mia");
    private static final SignalRequest NEWS = SignalRequest.of(Signal.of("news", Invoice.class), INVOICE);

    @RegisterExtension
    final Instances instances = new Instances();

    private final AtomicInteger payments = new AtomicInteger();
    private final Workflow<Invoice> pay = Workflow.define(
            "pay",
            1,
            Invoice.class,
            flow -> flow.step("pay", invoice -> {
                        payments.incrementAndGet();
                        return invoice;
                    })
                    .awaitSignal(
                            "hear",
                            Signal.of("news", Invoice.class),
                            wait -> wait.within(ofDays(1)).onTimeoutFail())
                    .end("paid"));
    private final StartRequest start = StartRequest.of(pay, INVOICE).withKey(KEY);

    @Test
    void theKeyStaysTakenUntilRetentionRemovesTheExecution() {
        Fermata fermata = instances.start(instances.builder(pay).retention(ofDays(30)));
        Executions executions = fermata.executions();
        UUID id = paid(fermata, executions.start(start).value());
        ApprovalRequest request = Reviews.request(ofHours(1)).withKey(KEY);
        UUID approval = fermata.approvals().request(request).value().id();
        executions.cancel(approval);

        executions.erase(id, ADMIN);
        executions.erase(approval, ADMIN);

        assertThatThrownBy(() -> executions.start(start))
                .isInstanceOf(KeyConflictException.class)
                .hasMessageContaining("erased");
        assertThatThrownBy(() -> fermata.approvals().request(request)).hasMessageContaining("erased");
        assertThat(executions.signal("pay", KEY, NEWS).status()).isEqualTo(SignalResult.Status.ENDED);
        Started<SignalResult> either = executions.signalOrStart(start, NEWS);
        assertThat(either.isNew()).isFalse();
        assertThat(either.value().status()).isEqualTo(SignalResult.Status.ENDED);
        assertThat(payments).hasValue(1);
        assertThat(executions.get(id).key()).isEmpty();
        assertThat(executions
                        .list(ExecutionQuery.all().withKey(KEY), PageRequest.first())
                        .items())
                .isEmpty();
        assertThat(fermata.tenant("other").executions().start(start).isNew()).isTrue();

        instances.database.advanceClock(ofDays(31));
        fermata.purge();
        assertThat(executions.start(start).isNew()).isTrue();
    }

    @Test
    void aStartThatWaitsForTheErasureFindsTheKeyTaken() throws SQLException {
        Fermata fermata = instances.start(pay);
        UUID id = paid(fermata, fermata.executions().start(start).value());
        Connection erasing = instances.transaction();
        Connection starting = instances.transaction();
        fermata.joining(erasing).executions().erase(id, ADMIN);
        CompletableFuture<Started<Execution>> rival = instances.inBackground(
                () -> fermata.joining(starting).executions().start(start));
        instances.database.awaitBlockedBy(erasing);

        erasing.commit();

        assertThatThrownBy(rival::join).hasCauseInstanceOf(KeyConflictException.class);
    }

    @Test
    void aMessageThatIsSentAnewIsNotPaidAgain() {
        ScriptedQueue keyed = new ScriptedQueue("test:keyed", 1);
        ScriptedQueue enveloped = new ScriptedQueue("test:enveloped", 1);
        enveloped.decoder = body -> Decoded.of(List.of(Payload.of(body, "notification-1")));
        Fermata fermata = instances.start(instances
                .builder(pay)
                .bind(Binding.from(keyed).read(Invoice.class).keyedBy(it -> KEY).start(pay))
                .bind(Binding.from(enveloped).read(Invoice.class).start(pay)));
        String body = Json.of(INVOICE).toString();
        keyed.deliver(message("first", body));
        enveloped.deliver(message("first", body));
        eventually(() -> assertThat(payments).hasValue(2));
        fermata.executions()
                .list(ExecutionQuery.all(), PageRequest.first())
                .items()
                .forEach(execution -> fermata.executions().erase(paid(fermata, execution), ADMIN));

        keyed.deliver(message("second", body));
        enveloped.deliver(message("second", body));

        eventually(() -> assertThat(messages(fermata))
                .extracting(TrackedMessage::status)
                .hasSize(4)
                .doesNotContain(MessageStatus.PENDING));
        assertThat(instances.database.count("select count(*) from execution")).isEqualTo(2);
        assertThat(messages(fermata)).extracting(TrackedMessage::status).contains(MessageStatus.DUPLICATE);
        assertThat(messages(fermata))
                .filteredOn(message -> message.status() == MessageStatus.PARKED)
                .singleElement()
                .satisfies(parked -> assertThat(parked.error().orElseThrow()).contains("erased"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aListenerThatFailsMeanwhileLeavesNoError(boolean afterTheCommit) throws SQLException {
        CompletableFuture<Void> called = new CompletableFuture<>();
        CompletableFuture<Void> mayFail = new CompletableFuture<>();
        Fermata fermata = instances.start(instances
                .builder(pay)
                .subscribe(
                        "audit",
                        event -> {
                            called.complete(null);
                            mayFail.join();
                            throw new IllegalStateException("No account for mia");
                        },
                        Event.EXECUTION_COMPLETED,
                        Event.EXECUTION_ERASED));
        UUID id = paid(fermata, fermata.start(pay, INVOICE));
        called.join();
        Connection erasing = instances.transaction();
        fermata.joining(erasing).executions().erase(id, ADMIN);
        if (afterTheCommit) {
            erasing.commit();
        }

        mayFail.complete(null);

        eventually(() -> assertThat(instances.database.count("select count(*) from outbox where failures > 0"))
                .isOne());
        erasing.commit();
        assertThat(instances.database.column(String.class, "select error from outbox where error is not null"))
                .containsOnly("(erased)");
    }

    @Test
    void aMessageThatItsQueueRefusesMeanwhileIsNotParked() {
        CompletableFuture<Void> called = new CompletableFuture<>();
        CompletableFuture<Void> mayFail = new CompletableFuture<>();
        ScriptedDestination results = new ScriptedDestination();
        results.beforeSend = message -> {
            if (message.body().contains("mia")) {
                called.complete(null);
                mayFail.join();
                throw new MessageRefusedException("Never");
            }
        };
        Workflow<Invoice> tell = Workflow.define(
                "tell",
                1,
                Invoice.class,
                flow -> flow.send("tell", results, invoice -> invoice).end("told"));
        Fermata fermata = instances.start(tell);
        Execution told = reach(fermata, fermata.start(tell, INVOICE), ExecutionStatus.COMPLETED);
        called.join();
        fermata.executions().erase(told.id(), ADMIN);

        mayFail.complete(null);
        // Closing waits for the delivery.
        fermata.close();

        assertThat(instances.database.count("select count(*) from tracked_message"))
                .isZero();
    }

    @Test
    void anEventThatWasReadBeforeItLeadsToNoMail() {
        Fermata fermata = instances.start();
        UUID id =
                fermata.approvals().request(Reviews.request(ofHours(1))).value().id();
        Event asked = fermata.executions().history(id).stream()
                .filter(event -> event.suspensionId().isPresent())
                .findFirst()
                .orElseThrow();
        Storage storage = instances.closeLater(((StorageFactory) instances.store()).open(ofHours(1)));
        fermata.executions().cancel(id);
        fermata.executions().erase(id, ADMIN);

        storage.mail().add(asked, List.of("manager"), Json.of("A comment"));

        assertThat(instances.database.count("select count(*) from mail")).isZero();
    }

    private static UUID paid(Fermata fermata, Execution execution) {
        fermata.executions().signal(execution.id(), NEWS);
        return reach(fermata, execution, ExecutionStatus.COMPLETED).id();
    }

    private static List<TrackedMessage> messages(Fermata fermata) {
        return fermata.messages().list(MessageQuery.all(), PageRequest.first()).items();
    }
}
