package dev.fermata.postgres;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.postgres.Nodes.reach;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.workflow.Workflow;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private static final Nodes NODES = new Nodes();
    private static final Fermata FERMATA = NODES.start(TRANSFER, TAG, COLLECT);

    @AfterAll
    static void stop() throws Exception {
        NODES.close();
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

        assertThatThrownBy(() -> NODES.start(loan))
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
    void aSignalThatWouldNotReadBackIsRefused() {
        assertThatThrownBy(() -> SignalRequest.of(OPENED, new SavingsAccount()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("SavingsAccount");
    }

    private static Set<String> setOf(String... members) {
        return new LinkedHashSet<>(List.of(members));
    }
}
