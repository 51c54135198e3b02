package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.FINANCE;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.autoRejecting;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.TooLargeException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.workflow.Workflow;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExecutionTest {
    record Order(String text, BigDecimal amount, Json extra) {}

    private static final Workflow<Order> ORDER = Workflow.define(
            "order",
            1,
            Order.class,
            flow -> flow.step("copy", order -> new Order(order.text(), order.amount(), order.extra()))
                    .end("done"));

    @RegisterExtension
    final Instances instances = new Instances();

    @Test
    void startsThatRaceForOneKeyMakeOneExecution() {
        Workflow<Note> review = autoRejecting();
        List<Fermata> both = List.of(instances.start(review), instances.start(review));
        StartRequest request = StartRequest.of(review, Note.EMPTY).withKey("K");

        List<Started<Execution>> answers = IntStream.range(0, 12)
                .mapToObj(i -> instances.inBackground(
                        () -> both.get(i % 2).executions().start(request)))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(answers).filteredOn(Started::isNew).hasSize(1);
        assertThat(answers.stream().map(answer -> answer.value().id()).distinct())
                .hasSize(1);
    }

    @Test
    void aKeyConflictsWithOtherInputOrAnotherInitiatorButNotWithAnotherTenantOrWorkflow() {
        Workflow<Note> review = autoRejecting();
        Fermata fermata = instances.start(review, ORDER);
        StartRequest request = StartRequest.of(review, Note.EMPTY).withKey("K").withInitiator(MANAGER);
        Execution first = fermata.executions().start(request).value();
        suspensionOf(fermata, first);

        assertThat(fermata.executions()
                        .start(request.withInitiator(ADMIN))
                        .value()
                        .id())
                .isEqualTo(first.id());
        assertThatThrownBy(() -> fermata.executions().start(request.withInitiator(FINANCE)))
                .isInstanceOf(KeyConflictException.class);
        assertThatThrownBy(() -> fermata.start(review, "K", Note.EMPTY.mark("x")))
                .isInstanceOf(KeyConflictException.class);
        assertThat(fermata.tenant("other").executions().start(request).isNew()).isTrue();
        assertThat(fermata.start(ORDER, "K", new Order("", BigDecimal.ONE, Json.NULL))
                        .id())
                .isNotEqualTo(first.id());
    }

    @Test
    void anyTextAndAnyNumberComeBackExactly() {
        Fermata fermata = instances.start(ORDER);
        String text = "nul \0, half \uD83D, whole \uD83D\uDE00, '; drop table execution; -- {0} ? \\ \"\r\n";
        Order order = new Order(
                text, new BigDecimal("12345678901234567890123456789.10"), Json.parse("{\"z\":1e2,\"a\":[-0.0,1.50]}"));
        String key = "'{,}\" \\ NULL ? \uD83D\uDE00";

        Execution ended = reach(fermata, fermata.start(ORDER, key, order), COMPLETED);

        assertThat(fermata.executions().get(ended.id()).state(Order.class)).isEqualTo(order);
        assertThat(fermata.executions()
                        .list(ExecutionQuery.all().withKey(key), PageRequest.first())
                        .items())
                .extracting(execution -> execution.key().orElseThrow())
                .containsExactly(key);
    }

    @Test
    void badInputIsRefusedByNameAndNothingIsStored() {
        Fermata fermata = instances.start(ORDER);
        Order order = new Order("", BigDecimal.ONE, Json.NULL);

        assertThatThrownBy(() -> fermata.start(ORDER, "é".repeat(128), order))
                .hasMessageContainingAll("256 bytes", "255");
        assertThatThrownBy(() -> fermata.start(ORDER, "a\0", order)).hasMessageContaining("NUL");
        assertThatThrownBy(() -> fermata.start(ORDER, new Order("x".repeat(1 << 20), null, null)))
                .isInstanceOf(TooLargeException.class);
        assertThatThrownBy(() ->
                        fermata.start(ORDER, new Order("", null, Json.parse("[".repeat(100) + "]".repeat(100)))))
                .hasMessageContaining("100 levels");
        assertThatThrownBy(() -> fermata.start(autoRejecting(), Note.EMPTY))
                .hasMessageContaining("review v1 is not registered");
        assertThatThrownBy(() -> fermata.executions().start(StartRequest.fromInput("order", Json.of(order), ADMIN)))
                .isInstanceOf(NotAllowedException.class);
        assertThatThrownBy(() -> request(Duration.ZERO)).hasMessageContaining("timeout must be positive");
        assertThatThrownBy(() -> fermata.executions()
                        .list(ExecutionQuery.all(), PageRequest.first().after("bogus")))
                .hasMessageContaining("cursor");

        assertThat(instances.database.count("select count(*) from execution")).isZero();
    }

    @Test
    void oneTenantNeverSeesOrChangesAnothersData() {
        Fermata fermata = instances.start();
        Approval approval = fermata.approvals().request(request(TIMEOUT)).value();
        Tenant other = fermata.tenant("other");
        UUID id = approval.id();

        List<Runnable> attempts = List.of(
                () -> other.executions().get(id),
                () -> other.executions().history(id),
                () -> other.executions().cancel(id),
                () -> other.executions().retry(id),
                () -> other.executions().await(id, AWAIT_TIMEOUT),
                () -> other.approvals().get(id),
                () -> other.suspensions().get(approval.suspension().id()),
                () -> other.suspensions().approve(approval.suspension().id(), ADMIN));

        attempts.forEach(attempt -> assertThatThrownBy(attempt::run).isInstanceOf(NotFoundException.class));
        assertThat(other.executions()
                        .list(ExecutionQuery.all(), PageRequest.first())
                        .items())
                .isEmpty();
        assertThat(other.suspensions()
                        .list(SuspensionQuery.all().withExecutionId(id), PageRequest.first())
                        .items())
                .isEmpty();
        assertThat(fermata.approvals().get(id).status()).isEqualTo(ApprovalStatus.PENDING);
    }

    @Test
    void executionsListNewestFirstAcrossPages() {
        Fermata fermata = instances.start();
        List<UUID> ids = Stream.generate(() ->
                        fermata.approvals().request(request(TIMEOUT)).value().id())
                .limit(4)
                .toList();

        Page<Execution> first = fermata.executions().list(ExecutionQuery.all(), PageRequest.first(2));
        Page<Execution> second = fermata.executions()
                .list(
                        ExecutionQuery.all(),
                        PageRequest.first(2).after(first.next().orElseThrow()));

        assertThat(first.items()).extracting(Execution::id).containsExactly(ids.get(3), ids.get(2));
        assertThat(second.items()).extracting(Execution::id).containsExactly(ids.get(1), ids.get(0));
        assertThat(second.next()).isEmpty();
    }

    @Test
    void anAwaitEndsWithItsTimeoutOrWithTheEngine() {
        Fermata fermata = instances.start();
        UUID id = fermata.approvals().request(request(TIMEOUT)).value().id();
        CompletableFuture<Execution> patient = fermata.executions().awaitAsync(id, ofDays(1));

        assertThat(fermata.executions().await(id, ofMillis(1)).status()).isEqualTo(SUSPENDED);
        assertThat(fermata.executions().awaitAsync(id, ofMillis(1)).join().status())
                .isEqualTo(SUSPENDED);
        fermata.close();

        assertThatThrownBy(patient::join).hasCauseInstanceOf(UnavailableException.class);
        assertThatThrownBy(() -> fermata.executions().cancel(id)).hasMessage("The engine is closed.");
    }
}
