package dev.fermata.checks.docs;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.execution.ExecutionStatus.WAITING;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.Decision;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkflowsExamplesTest extends ExampleTest {
    record Order(String id, String buyer, List<Line> lines, List<String> notes) {
        Order note(Object note) {
            return new Order(
                    id,
                    buyer,
                    lines,
                    Stream.concat(notes.stream(), Stream.of(note.toString())).toList());
        }

        Order withDecision(Decision decision) {
            return note(decision.verdict() + " by " + decision.cause());
        }

        Order withPayment(Payment payment) {
            return note(payment.reference());
        }

        Order withNotesOf(Order branch) {
            return note(branch.notes());
        }

        boolean isEmpty() {
            return lines.isEmpty();
        }
    }

    record Line(String article) {}

    record Payment(String reference) {}

    record OrderForm(String id, List<Line> lines) {}

    /** Stands for each outside system in the examples. */
    static final class Outside {
        final List<String> calls = new CopyOnWriteArrayList<>();

        void sendRegrets(Order order) {
            calls.add("regrets " + order.id());
        }

        Order charge(Order order, String idempotencyKey) {
            calls.add("charge " + idempotencyKey);
            return order;
        }

        Order refund(Order order, String chargeKey) {
            calls.add("refund " + chargeKey);
            return order;
        }

        Order book(Order order, Connection connection) throws SQLException {
            return order.note("auto-commit " + connection.getAutoCommit());
        }

        Order check(Order order) {
            return order.note("checked");
        }

        Line pick(Line line) {
            return new Line("picked " + line.article());
        }
    }

    private static final Order ORDER = new Order("o-1", "mia", List.of(new Line("pen"), new Line("ink")), List.of());

    private final Outside cards = new Outside();
    private final Outside ledger = new Outside();
    private final Outside credit = new Outside();
    private final Outside stock = new Outside();
    private final Outside mailer = new Outside();

    // spotless:off
    @Test
    void aStepIsGivenAnIdempotencyKey() {
        // example: docs/guides/workflows.md
        Workflow<Order> checkout = Workflow.define("checkout", 1, Order.class, flow -> flow
                .step("charge", (order, step) -> cards.charge(order, step.idempotencyKey()))
                .end("paid"));
        // end of example

        try (Fermata fermata = Fermata.builder(store).register(checkout).start()) {
            assertThat(ended(fermata, fermata.start(checkout, ORDER)).outcome()).contains("paid");
            assertThat(cards.calls).singleElement().asString().matches("charge \\S+");
        }
    }

    @Test
    void stepsRunInOrderAndAnEmptyOrderEndsEarly() {
        // example: docs/guides/workflows.md
        Workflow<Order> checkout = Workflow.define("checkout", 1, Order.class, flow -> flow
                .when("is-empty", Order::isEmpty, empty -> empty.end("empty"))
                .step("charge", (order, step) -> cards.charge(order, step.idempotencyKey()))
                .retry(RetryPolicy.attempts(8).withBackoff(ofSeconds(2), ofMinutes(10)))
                .timeout(ofSeconds(30))
                .ifFailed(failed -> failed.fail("not-charged", "The card could not be charged."))
                .undo((order, undo) -> cards.refund(order, undo.undoneKey().orElseThrow()))
                .transactionalStep("book", (order, step) -> ledger.book(order, step.connection()))
                .end("paid"));
        // end of example
        // example: docs/guides/server.md
        Workflow<Order> open = checkout.startableBy(Role.STARTER, OrderForm.class,
                (form, caller) -> new Order(form.id(), caller.id(), form.lines(), List.of()));
        // end of example

        try (Fermata fermata = Fermata.builder(store).register(open).start()) {
            Json form = Json.of(new OrderForm("o-2", List.of()));
            Execution empty = fermata.executions().start(StartRequest.fromInput("checkout", form, Actor.of("ada").withRole(Role.STARTER))).value();

            assertThat(ended(fermata, empty).outcome()).contains("empty");
            assertThat(ended(fermata, fermata.start(open, ORDER)).state(Order.class).notes()).containsExactly("auto-commit false");
        }
    }

    @Test
    void aRejectionGoesBackForRework() {
        Workflow<Order> purchase = Workflow.define("purchase", 1, Order.class, flow -> flow
                .step("prepare", credit::check)
                .approval("review", review -> review
                        .title(order -> "Order " + order.id())
                        .payload(Order::lines)
                        .ask(order -> user(order.buyer()), ofDays(2))
                        .escalateTo(group("purchasing"), ofDays(3))
                        .onTimeout(ignored -> ignored.end("lapsed"))
                        .record(Order::withDecision)
                        .ifRejected(rejected -> rejected.goTo("prepare")))
                .end("ordered"));

        try (Fermata fermata = Fermata.builder(store).register(purchase).start()) {
            Execution execution = fermata.start(purchase, ORDER);
            fermata.suspensions().reject(suspension(fermata, execution), Actor.of("mia"));
            fermata.suspensions().approve(suspension(fermata, execution), Actor.of("mia"));

            assertThat(ended(fermata, execution).state(Order.class).notes()).containsExactly("checked", "REJECTED by PERSON", "checked", "APPROVED by PERSON");
        }
    }

    @Test
    void aSignalEndsTheWaitAndASleepFollows() {
        // example: docs/guides/workflows.md
        Signal<Payment> paid = Signal.of("paid", Payment.class).withSenders(user("bank"));

        Workflow<Order> invoice = Workflow.define("invoice", 1, Order.class, flow -> flow
                .awaitSignal("payment", paid, wait -> wait
                        .record(Order::withPayment)
                        .within(ofDays(14))
                        .onTimeout(unpaid -> unpaid.end("unpaid")))
                .sleep("return-period", ofDays(30))
                .end("settled"));
        // end of example

        try (Fermata fermata = Fermata.builder(store).register(invoice).start()) {
            Execution execution = fermata.start(invoice, "o-1", ORDER);
            // example: docs/guides/workflows.md
            fermata.executions().signal("invoice", "o-1", SignalRequest.of(paid, new Payment("tx-77")).withKey("tx-77"));
            // end of example
            fermata.executions().await(execution.id(), PATIENCE, WAITING);
            database.advanceClock(ofDays(30));

            assertThat(ended(fermata, execution).state(Order.class).notes()).containsExactly("tx-77");
        }
    }

    @Test
    void childrenAreMergedInOrder() {
        // example: docs/guides/workflows.md
        Workflow<Line> picking = Workflow.define("picking", 1, Line.class, flow -> flow
                .step("pick", stock::pick)
                .end("picked"));

        Workflow<Order> fulfilment = Workflow.define("fulfilment", 1, Order.class, flow -> flow
                .parallel("checks", checks -> checks
                        .branch("credit", branch -> branch.step("check-credit", credit::check), Order::withNotesOf)
                        .branch("stock", branch -> branch.step("check-stock", stock::check), Order::withNotesOf))
                .forEach("lines", picking, Order::lines, each -> each
                        .merge((order, line) -> order.note(line.state().article()))
                        .ifFailed(failed -> failed.end("short")))
                .end("shipped"));
        // end of example

        try (Fermata fermata = Fermata.builder(store).register(fulfilment).start()) {
            assertThat(ended(fermata, fermata.start(fulfilment, ORDER)).state(Order.class).notes())
                    .containsExactly("[checked]", "[checked]", "picked pen", "picked ink");
        }
    }

    @Test
    void cancellingRefundsTheCharge() {
        // example: docs/guides/workflows.md
        Workflow<Order> preorder = Workflow.define("preorder", 1, Order.class, flow -> flow
                .step("charge", (order, step) -> cards.charge(order, step.idempotencyKey()))
                .undo((order, undo) -> cards.refund(order, undo.undoneKey().orElseThrow()))
                .sleep("until-release", ofDays(60))
                .end("shipped"));
        // end of example

        try (Fermata fermata = Fermata.builder(store).register(preorder).start()) {
            Execution execution = fermata.start(preorder, ORDER);
            fermata.executions().await(execution.id(), PATIENCE, WAITING);
            fermata.executions().cancel(execution.id());

            assertThat(ended(fermata, execution).status()).isEqualTo(CANCELLED);
            assertThat(cards.calls).containsExactly(cards.calls.get(0), cards.calls.get(0).replace("charge", "refund"));
        }
    }

    @Test
    void twoPlacesShareAPath() {
        // example: docs/guides/workflows.md
        Workflow<Order> purchase = Workflow.define("purchase", 1, Order.class, flow -> flow
                .when("is-empty", order -> order.lines().isEmpty(), empty -> empty.goTo("decline"))
                .approval("review", review -> review
                        .ask(user("mia"), ofDays(2))
                        .onTimeoutReject()
                        .ifRejected(rejected -> rejected.goTo("decline")))
                .path("decline", decline -> decline
                        .step("tell-buyer", mailer::sendRegrets)
                        .end("declined"))
                .end("approved"));
        // end of example

        try (Fermata fermata = Fermata.builder(store).register(purchase).start()) {
            Execution empty = fermata.start(purchase, new Order("o-0", "ann", List.of(), List.of()));
            assertThat(ended(fermata, empty).outcome()).contains("declined");
            Execution rejected = fermata.start(purchase, ORDER);
            fermata.suspensions().reject(suspension(fermata, rejected), Actor.of("mia"), "No");

            assertThat(ended(fermata, rejected).outcome()).contains("declined");
            assertThat(mailer.calls).containsExactly("regrets o-0", "regrets o-1");
        }
    }
    // spotless:on

    private static Execution ended(Fermata fermata, Execution execution) {
        return fermata.executions().await(execution.id(), PATIENCE, STALLED);
    }

    private static UUID suspension(Fermata fermata, Execution execution) {
        return fermata.executions()
                .await(execution.id(), PATIENCE, SUSPENDED)
                .suspensionId()
                .orElseThrow();
    }
}
