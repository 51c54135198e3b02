package dev.fermata.postgres.approval;

import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Payments.HOUR;
import static dev.fermata.postgres.fixture.Payments.approve;
import static dev.fermata.postgres.fixture.Payments.asking;
import static dev.fermata.postgres.fixture.Payments.childAt;
import static dev.fermata.postgres.fixture.Payments.decide;
import static dev.fermata.postgres.fixture.Payments.define;
import static dev.fermata.postgres.fixture.Payments.edit;
import static dev.fermata.postgres.fixture.Payments.outcome;
import static dev.fermata.postgres.fixture.Payments.sendBack;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.json.Json;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Payments.Payment;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.version.Move;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.Ending;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A change also reaches earlier stages through a correction, an answer, a later step, or the conditions and terms that
 * it affects.
 */
class IndirectChangeTest {
    private record Answer(Long amount) {}

    private static final Instances INSTANCES = new Instances();
    private static final Map<String, Long> RAISE = Map.of("amount", 999_999L);
    private static final List<Long> PAID = new CopyOnWriteArrayList<>();

    // spotless:off
    private static final Workflow<Payment> CORRECTED = define("corrected", flow -> pay(flow
            .when("is-large", IndirectChangeTest::isLarge, large -> large.approval("board", stage("bea")))
            .approval("owner", stage("olga"))
            .approval("finance", finance -> finance.ask(user("fred"), HOUR).onTimeoutReject()
                    .ifReturned(back -> back.step("correct", payment -> Payment.of(payment.amount() * payment.amount())).goTo("finance"))
                    .ifRejected(rejected -> rejected.step("redo", payment -> Payment.of(5_000)).goTo("is-large")))));

    private static final Workflow<Payment> ANSWERED = define("answered", flow -> pay(flow
            .approval("owner", stage("olga"))
            .approval("finance", finance -> finance.rules(ApprovalRules.none().withForm(Json.parse("{}")))
                    .ask(user("fred"), HOUR).onTimeoutReject()
                    .recordAnswers(Answer.class, (payment, answer) -> Payment.of(answer.amount()))
                    .ifRejected(rejected -> rejected.end("rejected")))));

    private static final Workflow<Payment> RECOMPUTED = define("recomputed", flow -> pay(flow
            .approval("owner", stage("olga"))
            .approval("finance", editing(payment -> user("fred")))
            .step("surcharge", payment -> payment.account().equals("abroad") ? Payment.of(payment.amount() * 2) : payment)));

    private static final Workflow<Payment> OWN_LIMIT = define("own-limit", flow -> pay(flow
            .approval("finance", editing(payment -> user(isLarge(payment) ? "cfo" : "clerk")))));

    private static final Workflow<Payment> CHAIN = define("chain", flow -> pay(flow
            .when("over-cap", payment -> payment.amount() > 1_000_000, over -> over.end("refused"))
            .approval("manager", manager -> manager.payload(Payment::amount).excludeEarlierApprovers()
                    .ask(payment -> user("m" + payment.signed()), HOUR).onTimeoutReject()
                    .record((payment, decision) -> payment.sign())
                    .ifRejected(rejected -> rejected.end("rejected")))
            .when("higher", payment -> payment.signed() < (isLarge(payment) ? 3 : 1), higher -> higher.goTo("manager"))
            .approval("finance", editing(payment -> user("fred")))));

    private static final Workflow<Payment> BOARD = define("board", flow -> flow
            .when("is-large", IndirectChangeTest::isLarge, large -> large.approval("board", stage("bea")))
            .end("approved"));

    private static final Workflow<Payment> AROUND_CHILD = thenFinance("around-child", flow -> flow
            .when("needs-board", IndirectChangeTest::isLarge, large -> large.subWorkflow("ask", BOARD, payment -> payment, result -> {})));

    private static final Workflow<Payment> INSIDE_CHILD = thenFinance("inside-child", flow -> flow
            .subWorkflow("ask", BOARD, payment -> payment, result -> {}));

    private static final Workflow<Payment> INSIDE_BRANCH = thenFinance("inside-branch", flow -> flow
            .parallel("checks", checks -> checks.branch("size", branch -> branch
                    .when("is-large", IndirectChangeTest::isLarge, large -> large.approval("board", stage("bea"))))));

    private static final Workflow<Payment> CAPPED = define("capped", flow -> pay(flow
            .when("is-large", IndirectChangeTest::isLarge, large -> large.end("refused"))
            .parallel("checks", checks -> checks.branch("finance",
                    branch -> branch.approval("finance", editing(payment -> user("fred"))), (own, edited) -> edited))));

    private static final Workflow<Payment> MOVED = threshold(1);
    private static final Workflow<Payment> MOVED_2 = threshold(2);

    private static Workflow<Payment> threshold(int version) {
        return Workflow.define("moved", version, Payment.class, flow -> pay(flow
                .when("is-large", IndirectChangeTest::isLarge, large -> large.approval("board", stage("bea")))
                .approval("finance", stage("fred"))));
    }

    private static Workflow<Payment> thenFinance(String name, UnaryOperator<Flow<Payment>> first) {
        return define(name, flow -> pay(first.apply(flow).approval("finance", editing(payment -> user("fred")))));
    }

    private static Function<ApprovalSpec<Payment>, ApprovalSpec.Complete> stage(String user) {
        return stage -> asking(stage.title(payment -> "Pay " + payment.amount()), user(user), "declined");
    }

    private static Function<ApprovalSpec<Payment>, ApprovalSpec.Complete> editing(Function<Payment, Assignees> people) {
        return stage -> stage.payload(payment -> payment).rules(ApprovalRules.none().withEditable("amount", "account"))
                .ask(people, HOUR).onTimeoutReject()
                .recordResult((payment, result) -> result.payload().as(Payment.class))
                .ifRejected(rejected -> rejected.end("rejected"));
    }
    // spotless:on

    private static Fermata fermata;

    private final Tenant tenant = fermata.tenant(UUID.randomUUID().toString());

    @BeforeAll
    static void start() {
        fermata = INSTANCES.start(
                CORRECTED,
                ANSWERED,
                RECOMPUTED,
                OWN_LIMIT,
                CHAIN,
                BOARD,
                AROUND_CHILD,
                INSIDE_CHILD,
                INSIDE_BRANCH,
                CAPPED,
                MOVED,
                MOVED_2);
    }

    @AfterAll
    static void stop() throws Exception {
        INSTANCES.close();
    }

    @BeforeEach
    void forgetPayments() {
        PAID.clear();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, finance", "10, 100, finance owner", "100, 10000, finance owner board"})
    void aCorrectionThatComesBackToALaterStageIsConfirmedByThoseItAffects(long amount, long corrected, String stages) {
        Execution payment = tenant.start(CORRECTED, Payment.of(amount));
        approve(tenant, payment, "owner", "olga");
        sendBack(tenant, payment, "finance", "fred");

        assertPaidAfter(payment, corrected, stages);
    }

    @Test
    void aCorrectionThatGoesBackToTheStartAsksEachStageOnce() {
        Execution payment = tenant.start(CORRECTED, Payment.of(100));
        approve(tenant, payment, "owner", "olga");
        decide(tenant, payment, "finance", Actor.of("fred"), DecisionRequest::reject);

        assertPaidAfter(payment, 5_000, "board owner finance");
    }

    @Test
    void anAnswerThatReplacesWhatWasApprovedIsConfirmed() {
        Execution payment = tenant.start(ANSWERED, Payment.of(100));
        approve(tenant, payment, "owner", "olga");
        decide(
                tenant,
                payment,
                "finance",
                Actor.of("fred"),
                id -> DecisionRequest.approve(id).withAnswers(RAISE));

        assertPaidAfter(payment, 999_999, "owner");
    }

    @Test
    void whatALaterStepMakesOfAnEditIsConfirmedBeforeTheNextStep() {
        Execution payment = tenant.start(RECOMPUTED, Payment.of(100));
        approve(tenant, payment, "owner", "olga");
        edit(tenant, payment, "finance", "fred", Map.of("account", "abroad"));

        assertPaidAfter(payment, 200, "owner");
    }

    @Test
    void anEditBeyondTheEditorsOwnLimitAsksThoseWhomTheNewAmountNeeds() {
        Execution payment = tenant.start(OWN_LIMIT, Payment.of(100));
        edit(tenant, payment, "finance", "clerk", RAISE);

        assertThat(assertPaidAfter(payment, 999_999, "finance")).containsExactly("cfo");
    }

    @Test
    void aChainConfirmsAndThenClimbsAsHighAsTheNewAmountNeeds() {
        Execution payment = tenant.start(CHAIN, Payment.of(100));
        approve(tenant, payment, "manager", "m0");
        edit(tenant, payment, "finance", "fred", RAISE);

        assertThat(assertPaidAfter(payment, 999_999, "manager manager manager")).containsExactly("m0", "m1", "m2");
    }

    @Test
    void anEditBeyondACapEndsAsThatAmountWouldHave() {
        Execution payment = tenant.start(CHAIN, Payment.of(100));
        approve(tenant, payment, "manager", "m0");
        edit(tenant, payment, "finance", "fred", Map.of("amount", 2_000_000));
        approve(tenant, payment, "manager", "m0");

        assertThat(outcome(tenant, payment)).isEqualTo("refused");
    }

    @Test
    void aStageThatWasLeftOutIsAskedInAChildOrABranchOrElseNothingIsPaid() {
        Execution inside = tenant.start(INSIDE_CHILD, Payment.of(100));
        edit(tenant, inside, "finance", "fred", RAISE);
        assertThat(reach(tenant, inside, ExecutionStatus.FAILED)
                        .error()
                        .orElseThrow()
                        .code())
                .isEqualTo("not-confirmed");

        Execution branch = tenant.start(INSIDE_BRANCH, Payment.of(100));
        edit(tenant, branch, "finance", "fred", RAISE);
        assertPaidAfter(branch, 999_999, "board");

        Execution around = tenant.start(AROUND_CHILD, Payment.of(100));
        edit(tenant, around, "finance", "fred", RAISE);
        approve(tenant, childAt(tenant, around, "board"), "board", "bea");
        assertThat(outcome(tenant, around)).isEqualTo("paid");
    }

    @Test
    void aParentThatNeverLooksAtItsChildDoesNotGoOnAfterARejectionThere() {
        Execution payment = tenant.start(INSIDE_CHILD, Payment.of(5_000));
        decide(tenant, childAt(tenant, payment, "board"), "board", Actor.of("bea"), DecisionRequest::reject);

        assertThat(reach(tenant, payment, ExecutionStatus.STALLED)
                        .error()
                        .orElseThrow()
                        .message())
                .contains("declined", "merge");
    }

    @Test
    void anEditInABranchCannotPassACapOutsideIt() {
        Execution payment = tenant.start(CAPPED, Payment.of(100));
        edit(tenant, childAt(tenant, payment, "finance"), "finance", "fred", RAISE);

        assertThat(reach(tenant, payment, ExecutionStatus.FAILED)
                        .error()
                        .orElseThrow()
                        .message())
                .contains("would not have led here");
    }

    @Test
    void aMovePastAThresholdAsksTheStageThatWasLeftOut() {
        Execution payment = tenant.start(MOVED, Payment.of(500));
        suspensionOf(tenant, payment);
        tenant.workflows()
                .move(
                        Move.of(MOVED, MOVED_2, old -> Payment.of(50_000)),
                        result -> assertThat(result.detail()).contains("\"board\""));

        assertPaidAfter(payment, 50_000, "finance board");
    }

    @Test
    void theTitleSaysThatTheRequestHasBeenEditedSince() {
        Level both = Level.of(user("ann").and(user("bob")), Expiry.after(HOUR)).withQuorum(Quorum.all());
        UUID id = tenant.approvals()
                .request(ApprovalRequest.of("Pay 100", both)
                        .withPayload(Payment.of(100))
                        .withRules(ApprovalRules.none().withEditable("amount")))
                .value()
                .suspension()
                .id();

        assertThat(tenant.suspensions()
                        .decide(DecisionRequest.approve(id).withEdits(RAISE), Actor.of("ann"))
                        .suspension()
                        .title())
                .isEqualTo("Pay 100 (edited since)");
    }

    /** Approves these stages, each as whoever it asks, and returns those people. */
    private List<String> assertPaidAfter(Execution payment, long amount, String stages) {
        List<String> asked = new ArrayList<>();
        for (String stage : stages.split(" ", -1)) {
            asked.add(suspensionOf(tenant, payment).ask().orElseThrow().users().get(0));
            assertThat(PAID).isEmpty();
            approve(tenant, payment, stage, Iterables.getLast(asked));
        }
        assertThat(outcome(tenant, payment)).isEqualTo("paid");
        assertThat(PAID).containsExactly(amount);
        return asked;
    }

    private static Ending pay(Flow<Payment> flow) {
        return flow.step("pay", payment -> {
                    PAID.add(payment.amount());
                    return payment;
                })
                .end("paid");
    }

    private static boolean isLarge(Payment payment) {
        return payment.amount() > 1_000;
    }
}
