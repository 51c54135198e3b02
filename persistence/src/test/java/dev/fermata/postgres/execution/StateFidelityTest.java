package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.internal.json.JsonText;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** What a caller or a step hands over arrives whole, or they are told at once. */
class StateFidelityTest {
    static class Account {
        public String holder = "ann";
    }

    static class SavingsAccount extends Account {
        public int noticeDays = 30;
    }

    record Transfer(Account to, boolean upgrade) {}

    sealed interface Payment {}

    record Card(String last4) implements Payment {}

    record Wire(String iban, Map<String, Object> details) implements Payment {}

    record Tagged(Set<String> tags, List<String> route) {}

    interface Rate {
        int percent();
    }

    record Loan(List<Rate> rates) {}

    private static final Wire WIRE = new Wire("DE02", Map.of("cents", 5L, "due", LocalDate.of(2027, 3, 1)));
    private static final Signal<Payment> PAID = Signal.of("paid", Payment.class);
    private static final Signal<Account> OPENED = Signal.of("opened", Account.class);

    private static final Workflow<Transfer> TRANSFER = Workflow.define(
            "transfer",
            1,
            Transfer.class,
            flow -> flow.step("open", it -> it.upgrade() ? new Transfer(new SavingsAccount(), true) : it)
                    .step("pay", it -> it)
                    .end("paid"));

    private static final Workflow<Payment> ECHO = Workflow.define(
            "echo", 1, Payment.class, flow -> flow.step("echo", it -> it).end("done"));

    private static final Workflow<Payment> COLLECT = Workflow.define(
            "collect",
            1,
            Payment.class,
            flow -> flow.awaitSignal(
                            "wait",
                            PAID,
                            wait -> wait.record((old, paid) -> paid)
                                    .within(ofHours(1))
                                    .onTimeoutFail())
                    .subWorkflow("child", ECHO, it -> it, result -> result.merge((old, child) -> child.state()))
                    .parallel(
                            "both",
                            both -> both.branch("a", a -> a.step("a", it -> it), (old, branch) -> branch)
                                    .branch("b", b -> b.step("b", it -> it)))
                    .when("intact", WIRE::equals, yes -> yes.end("intact"))
                    .end("damaged"));

    private static final Workflow<Tagged> TAG = Workflow.define(
                    "tag", 1, Tagged.class, flow -> flow.step("tag", it -> it).end("done"))
            .startableBy(Role.STARTER, Tagged.class, (input, caller) -> input);

    private static final Workflow<Payment> FORK = Workflow.define(
            "fork",
            1,
            Payment.class,
            flow -> flow.awaitSignal(
                            "wait", PAID, wait -> wait.within(ofHours(1)).onTimeoutFail())
                    .parallel(
                            "both",
                            both -> both.branch("a", a -> a.step("a", it -> it), (old, branch) -> branch)
                                    .branch("b", b -> b.step("b", it -> it)))
                    .subWorkflow("child", ECHO, it -> it, result -> result.merge((old, child) -> child.state()))
                    .end("done"));

    private static final Workflow<Payment> WAIT = Workflow.define(
            "wait",
            1,
            Payment.class,
            flow -> flow.awaitSignal(
                            "wait", PAID, wait -> wait.within(ofHours(1)).onTimeoutFail())
                    .end("done"));

    private static final Workflow<Payment> DELEGATE = Workflow.define(
            "delegate",
            1,
            Payment.class,
            flow -> flow.subWorkflow("child", WAIT, it -> it, result -> result.merge((old, child) -> child.state()))
                    .end("done"));

    private static final Workflow<Payment> BATCH = Workflow.define(
            "batch",
            1,
            Payment.class,
            flow -> flow.batch(
                            "all",
                            TRANSFER,
                            (it, cursor) -> ItemPage.of(List.of(new Transfer(new SavingsAccount(), false)), null),
                            batch -> {})
                    .end("done"));

    private static final Instances INSTANCES = new Instances();
    private static final Fermata FERMATA = INSTANCES.start(FORK, DELEGATE, BATCH, TRANSFER, TAG, COLLECT);

    @AfterAll
    static void stop() throws Exception {
        INSTANCES.close();
    }

    @Test
    void aStateThatWouldNotReadBackIsRefusedAtTheStart() {
        assertThatThrownBy(() -> FERMATA.start(TRANSFER, new Transfer(new SavingsAccount(), false)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("\"to\"", "SavingsAccount", "sealed");
    }

    @Test
    void theStepThatMakesSuchAStateStalls() {
        Execution started = FERMATA.start(TRANSFER, new Transfer(new Account(), true));

        Execution stalled = reach(FERMATA, started, STALLED);

        assertThat(stalled.node()).isEqualTo("open");
        assertThat(stalled.state()).isEqualTo(started.state());
        assertThat(stalled.error().orElseThrow().code()).isEqualTo("invalid-state");
        assertThat(stalled.error().orElseThrow().message()).contains("\"open\"", "\"to\"", "sealed");
    }

    @Test
    void aSealedStateWithUntypedValuesPassesThroughASignalAChildAndABranch() {
        Execution started = FERMATA.start(COLLECT, new Card("4242"));

        FERMATA.executions().signal(started.id(), SignalRequest.of(PAID, WIRE));

        Execution ended = reach(FERMATA, started, COMPLETED);
        assertThat(ended.outcome()).contains("intact");
        assertThat(ended.state(Payment.class)).isEqualTo(WIRE);
    }

    @Test
    void aTypeThatCannotBeReadKeepsTheEngineFromStarting() {
        Workflow<Loan> loan = Workflow.define(
                "loan", 1, Loan.class, flow -> flow.step("quote", it -> it).end("done"));

        assertThatThrownBy(() -> INSTANCES.start(loan))
                .isInstanceOf(InvalidWorkflowException.class)
                .hasMessageContainingAll("loan v1", "\"rates[]\"", "Rate", "sealed", "jacksonModules");
    }

    @Test
    void theOrderOfASetDoesNotMakeAnotherStart() {
        Execution first = FERMATA.start(TAG, "sets", new Tagged(setOf("b", "a"), List.of("x", "y")));

        assertThat(FERMATA.start(TAG, "sets", new Tagged(setOf("a", "b"), List.of("x", "y")))
                        .id())
                .isEqualTo(first.id());
        assertThatThrownBy(() -> FERMATA.start(TAG, "sets", new Tagged(setOf("a", "b"), List.of("y", "x"))))
                .isInstanceOf(KeyConflictException.class);
    }

    @Test
    void theOrderOfASetInAPayloadDoesNotMakeAnotherApproval() {
        ApprovalRequest request =
                ApprovalRequest.of("Tag it", Assignees.user("ann"), ofHours(1)).withKey("tags");
        FERMATA.approvals().request(request.withPayload(new Tagged(setOf("b", "a"), List.of())));

        assertThat(FERMATA.approvals()
                        .request(request.withPayload(new Tagged(setOf("a", "b"), List.of())))
                        .isNew())
                .isFalse();
    }

    @Test
    void theOrderOfASetInInputDoesNotEither() {
        Actor caller = Actor.of("ann").withRole(Role.STARTER);
        FERMATA.executions()
                .start(StartRequest.fromInput("tag", Json.parse("{\"tags\":[\"b\",\"a\"]}"), caller)
                        .withKey("input"));

        StartRequest again = StartRequest.fromInput("tag", Json.parse("{\"tags\":[\"a\",\"b\"]}"), caller);

        assertThat(FERMATA.executions().start(again.withKey("input")).isNew()).isFalse();
    }

    @Test
    void aSignalThatNoWaitCanConsumeIsRefused() {
        Execution waiting = reach(FERMATA, FERMATA.start(COLLECT, new Card("4242")), SUSPENDED);
        SignalRequest misspelt = SignalRequest.of(Signal.of("payd", Payment.class), WIRE);
        SignalRequest mistyped = SignalRequest.of(Signal.of("paid", String.class), "yes");

        assertThatThrownBy(() -> FERMATA.executions().signal(waiting.id(), misspelt))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("collect v1 waits for no signal \"payd\". Did you mean \"paid\"?");
        assertThatThrownBy(() -> FERMATA.executions().signal(waiting.id(), mistyped))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("\"paid\"", "Payment");
        assertThat(history(FERMATA, waiting.id())).doesNotContain(Event.SIGNAL_RECEIVED);
    }

    @Test
    void suchASignalStartsNothing() {
        StartRequest start = StartRequest.of(COLLECT, new Card("4242")).withKey("never");

        assertThatThrownBy(() -> FERMATA.executions().signalOrStart(start, SignalRequest.of(OPENED, new Account())))
                .hasMessageContaining("waits for no signal \"opened\"");
        assertThat(FERMATA.executions().start(start).isNew()).isTrue();
    }

    @Test
    void anInstanceWithoutTheWorkflowKnowsItsSignalsByName() {
        Execution waiting = FERMATA.start(COLLECT, new Card("4242"));
        Fermata client = INSTANCES.start();

        assertThatThrownBy(() -> client.executions().signal(waiting.id(), SignalRequest.of(OPENED, new Account())))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("waits for no signal \"opened\"");
        assertThat(client.executions()
                        .signal(waiting.id(), SignalRequest.of(PAID, WIRE))
                        .isAccepted())
                .isTrue();
    }

    @Test
    void aStartIsRecognisedWhoseDigestWasTakenWithItsSetUnsorted() throws SQLException {
        Execution first = FERMATA.start(TAG, "earlier", new Tagged(setOf("c", "a", "b"), List.of("x", "y")));
        update("input_digest", JsonText.digest("{\"tags\":[\"c\",\"a\",\"b\"],\"route\":[\"x\",\"y\"]}"), first);

        assertThat(FERMATA.start(TAG, "earlier", new Tagged(setOf("b", "a", "c"), List.of("x", "y")))
                        .id())
                .isEqualTo(first.id());
        assertThatThrownBy(() -> FERMATA.start(TAG, "earlier", new Tagged(setOf("c", "a", "b"), List.of("y", "x"))))
                .isInstanceOf(KeyConflictException.class);
    }

    @Test
    void theOrderOfASetDoesNotMakeAnotherSchedule() {
        Function<Set<String>, ScheduleSpec> spec = tags -> ScheduleSpec.of(
                "nightly",
                Timetable.every(ofHours(24), ZoneOffset.UTC),
                StartRequest.of(TAG, new Tagged(tags, List.of())));
        FERMATA.schedules().create(spec.apply(setOf("b", "a")));

        assertThat(FERMATA.schedules().create(spec.apply(setOf("a", "b"))).isNew())
                .isFalse();
        assertThatThrownBy(() -> FERMATA.schedules().create(spec.apply(setOf("a", "c"))))
                .isInstanceOf(KeyConflictException.class);
    }

    @Test
    void anUnknownFieldGoesIntoBranchesAndComesBack() throws SQLException {
        Execution waiting = reach(FERMATA, FERMATA.start(FORK, new Card("4242")), SUSPENDED);
        String newer = "{\"@type\":\"Card\",\"last4\":\"4242\",\"brand\":\"visa\"}";
        update("state", newer, waiting);

        FERMATA.executions().signal(waiting.id(), SignalRequest.of(PAID, WIRE));

        assertThat(reach(FERMATA, waiting, COMPLETED).state()).hasToString(newer);
        assertThat(children(waiting))
                .extracting(child -> child.state().toString())
                .containsExactly(newer, newer, newer);
    }

    @Test
    void aMergeThatWouldLoseANewerChildsFieldStalls() throws SQLException {
        Execution parent = FERMATA.start(DELEGATE, new Card("4242"));
        Instances.eventually(() -> assertThat(children(parent)).isNotEmpty());
        Execution child = reach(FERMATA, children(parent).get(0), SUSPENDED);
        update("state", "{\"@type\":\"Card\",\"last4\":\"4242\",\"brand\":\"visa\"}", child);

        FERMATA.executions().signal(child.id(), SignalRequest.of(PAID, WIRE));

        assertThat(reach(FERMATA, parent, STALLED).error().orElseThrow().message())
                .contains("\"brand\"", "would lose");
    }

    @Test
    void aBatchsItemThatWouldNotReadBackStallsTheBatch() {
        Execution stalled = reach(FERMATA, FERMATA.start(BATCH, new Card("4242")), STALLED);

        assertThat(stalled.error().orElseThrow().message()).contains("An item", "\"to\"", "SavingsAccount");
    }

    @Test
    void aSignalThatWouldNotReadBackIsRefused() {
        assertThatThrownBy(() -> SignalRequest.of(OPENED, new SavingsAccount()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("SavingsAccount");
    }

    private static List<Execution> children(Execution parent) {
        return FERMATA.executions()
                .list(ExecutionQuery.all().withParentId(parent.id()), PageRequest.first(10))
                .items();
    }

    /** Stands for another release or another class, which wrote the row. */
    private static void update(String column, String value, Execution execution) throws SQLException {
        String sql = "update " + INSTANCES.database.schema() + ".execution set " + column + " = ? where id = ?";
        try (Connection connection = INSTANCES.database.connect();
                PreparedStatement update = connection.prepareStatement(sql)) {
            update.setString(1, value);
            update.setObject(2, execution.id());
            assertThat(update.executeUpdate()).isOne();
        }
    }

    private static Set<String> setOf(String... members) {
        return new LinkedHashSet<>(List.of(members));
    }
}
