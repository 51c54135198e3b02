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
import static dev.fermata.postgres.fixture.Payments.evidence;
import static dev.fermata.postgres.fixture.Payments.outcome;
import static dev.fermata.postgres.fixture.Payments.sendBack;
import static dev.fermata.suspension.ActionResult.Status.STALE_VIEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Payments.Line;
import dev.fermata.postgres.fixture.Payments.Payment;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.version.Move;
import dev.fermata.version.Obstacle;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What was approved is what runs, whatever a later stage edits or a move converts. */
class ConfirmationTest {
    private static final Instances INSTANCES = new Instances();
    private static final Map<String, Long> RAISE = Map.of("amount", 999_999L);
    private static final List<String> MANAGERS = List.of("ann", "bob", "cy");
    private static final Signal<String> DELIVERED = Signal.of("delivered", String.class);

    // spotless:off
    private static final Workflow<Payment> STAGES = stages(1);
    private static final Workflow<Payment> STAGES_2 = stages(2);

    private static final Workflow<Payment> SIDE_BY_SIDE = define("side-by-side", flow -> flow
            .parallel("both", both -> both
                    .branch("owner", branch -> branch.approval("owner", ConfirmationTest::owner))
                    .branch("finance", branch -> branch.approval("finance", ConfirmationTest::finance), (own, edited) -> edited))
            .end("paid"));

    private static final Workflow<Payment> FINANCE = define("finance", flow -> flow
            .approval("finance", ConfirmationTest::finance)
            .end("paid"));

    private static final Workflow<Payment> NESTED = define("nested", flow -> flow
            .approval("owner", ConfirmationTest::owner)
            .subWorkflow("pay", FINANCE, payment -> payment, result -> {})
            .end("paid"));

    private static final Workflow<Payment> CHAIN = define("chain", flow -> flow
            .approval("sign", sign -> editable(sign).excludeEarlierApprovers()
                    .ask(payment -> user(MANAGERS.get(payment.signed())), HOUR).onTimeoutReject()
                    .recordResult((payment, result) -> result.payload().as(Payment.class).sign())
                    .ifRejected(rejected -> rejected.end("rejected")))
            .when("more", payment -> payment.signed() < 3, more -> more.goTo("sign"))
            .end("paid"));

    private static final Workflow<Payment> QUORUM = quorum(1);
    private static final Workflow<Payment> QUORUM_2 = quorum(2);
    private static final Workflow<Payment> AWAITING = awaiting(1);
    private static final Workflow<Payment> AWAITING_2 = awaiting(2);
    
    private static final Workflow<Payment> LOWERING = define("lowering", flow -> flow
            .approval("owner", ConfirmationTest::owner)
            .approval("finance", finance -> finance(finance.harmlessEdit((before, after) -> after.amount() < before.amount())))
            .end("paid"));

    private static final Workflow<Payment> THRESHOLD = define("threshold", flow -> flow
            .when("is-large", payment -> payment.amount() > 1_000, large -> large.approval("owner", ConfirmationTest::owner))
            .approval("finance", ConfirmationTest::finance)
            .end("paid"));

    private static final Workflow<Payment> RETURNING = define("returning", flow -> flow
            .approval("owner", owner -> owner.title(payment -> "Pay " + payment.amount()).excludeEarlierApprovers()
                    .ask(user("olga"), HOUR).onTimeoutReject().ifRejected(rejected -> rejected.goTo("owner")))
            .approval("lead", lead -> asking(lead.payload(Payment::amount).excludeEarlierApprovers(), user("lee"), "declined"))
            .approval("finance", finance -> editable(finance)
                    .ask(user("fred").and(user("fay")), HOUR).quorum(Quorum.all()).onTimeoutReject()
                    .recordResult((payment, result) -> result.payload().as(Payment.class))
                    .ifReturned(back -> back.goTo("finance"))
                    .ifRejected(rejected -> rejected.end("rejected")))
            .end("paid"));

    private static Workflow<Payment> stages(int version) {
        return Workflow.define("stages", version, Payment.class, flow -> flow
                .approval("owner", ConfirmationTest::owner)
                .step("reserve", Payment::sign)
                .approval("finance", ConfirmationTest::finance)
                .end("paid"));
    }

    private static Workflow<Payment> quorum(int version) {
        return Workflow.define("quorum", version, Payment.class, flow -> flow
                .approval("sign", sign -> sign.title(payment -> "Pay " + payment.amount()).payload(Payment::account)
                        .ask(user("ann").and(user("bob")), HOUR).quorum(Quorum.all()).onTimeoutApprove()
                        .ifRejected(rejected -> rejected.end("rejected")))
                .end("paid"));
    }

    private static Workflow<Payment> awaiting(int version) {
        return Workflow.define("awaiting", version, Payment.class, flow -> flow
                .approval("owner", ConfirmationTest::owner)
                .awaitSignal("delivery", DELIVERED, wait -> wait.within(HOUR).onTimeout(late -> late.goTo("pay")))
                .step("pay", Payment::sign)
                .end("paid"));
    }

    private static ApprovalSpec.Complete owner(ApprovalSpec<Payment> owner) {
        return asking(owner.title(payment -> "Pay " + payment.amount()), user("olga"), "declined");
    }

    private static ApprovalSpec.Complete finance(ApprovalSpec<Payment> finance) {
        return editable(finance).ask(user("fred"), HOUR).onTimeoutReject()
                .recordResult((payment, result) -> result.payload().as(Payment.class))
                .ifRejected(rejected -> rejected.end("rejected"));
    }

    private static ApprovalSpec<Payment> editable(ApprovalSpec<Payment> approval) {
        return approval.payload(payment -> payment).rules(ApprovalRules.none().withEditable("amount", "account"));
    }
    // spotless:on

    private static Fermata fermata;

    @BeforeAll
    static void start() {
        fermata = INSTANCES.start(
                STAGES,
                STAGES_2,
                SIDE_BY_SIDE,
                FINANCE,
                NESTED,
                CHAIN,
                QUORUM,
                QUORUM_2,
                AWAITING,
                AWAITING_2,
                LOWERING,
                THRESHOLD,
                RETURNING);
    }

    @AfterAll
    static void stop() throws Exception {
        INSTANCES.close();
    }

    private final Tenant tenant = fermata.tenant(UUID.randomUUID().toString());

    @Test
    void anEditOfWhatAnEarlierStageApprovedNeedsItsConfirmationAndRepeatsNoStep() throws IOException {
        Execution payment = approvedByOwner(STAGES);
        edit(tenant, payment, "finance", "fred", RAISE);

        assertThat(approve(tenant, payment, "owner", "olga").title()).isEqualTo("Pay 999999");

        assertThat(outcome(tenant, payment)).isEqualTo("paid");
        assertThat(stateOf(payment)).isEqualTo(new Payment(999_999, "4711", 1));
        assertThat(evidence(tenant))
                .extracting(Line::actor, Line::counts)
                .containsExactly(tuple("olga", false), tuple("fred", true), tuple("olga", true));
    }

    @Test
    void aConfirmationThatIsRefusedTakesTheRejectedPathOfItsOwnStage() {
        Execution payment = approvedByOwner(STAGES);
        edit(tenant, payment, "finance", "fred", RAISE);
        decide(tenant, payment, "owner", Actor.of("olga"), DecisionRequest::reject);

        assertThat(outcome(tenant, payment)).isEqualTo("declined");
    }

    @Test
    void anEditOfWhatNoEarlierStageSawNeedsNoConfirmation() {
        Execution payment = approvedByOwner(STAGES);
        edit(tenant, payment, "finance", "fred", Map.of("account", "0815"));

        assertThat(outcome(tenant, payment)).isEqualTo("paid");
    }

    @Test
    void aStageInAnotherBranchConfirmsAfterTheJoin() {
        Execution payment = tenant.start(SIDE_BY_SIDE, Payment.of(100));
        edit(tenant, childAt(tenant, payment, "finance"), "finance", "fred", RAISE);
        approve(tenant, childAt(tenant, payment, "owner"), "owner", "olga");

        assertThat(approve(tenant, payment, "owner", "olga").title()).isEqualTo("Pay 999999");
        assertThat(outcome(tenant, payment)).isEqualTo("paid");
    }

    @Test
    void aParentsStageConfirmsAnEditInASubWorkflowBeforeThatGoesOn() {
        Execution payment = approvedByOwner(NESTED);
        Execution child = childAt(tenant, payment, "finance");
        edit(tenant, child, "finance", "fred", RAISE);

        Suspension confirmation = decide(tenant, child, "finance", Actor.of("olga"), DecisionRequest::reject);

        assertThat(confirmation.payload().as(Payment.class).amount()).isEqualTo(999_999);
        assertThat(reach(tenant, child, ExecutionStatus.FAILED)
                        .error()
                        .orElseThrow()
                        .code())
                .isEqualTo("not-confirmed");
    }

    @Test
    void eachEarlierManagerOfAChainConfirmsInTurn() {
        Execution payment = tenant.start(CHAIN, Payment.of(100));
        approve(tenant, payment, "sign", "ann");
        edit(tenant, payment, "sign", "bob", RAISE);
        approve(tenant, payment, "sign", "ann");
        edit(tenant, payment, "sign", "cy", Map.of("amount", 5));
        approve(tenant, payment, "sign", "bob");
        approve(tenant, payment, "sign", "ann");

        assertThat(outcome(tenant, payment)).isEqualTo("paid");
        assertThat(stateOf(payment)).isEqualTo(new Payment(5, "4711", 3));
    }

    @Test
    void aMoveRefreshesTheRequestAndVoidsItsVotes() throws IOException {
        Execution payment = tenant.start(QUORUM, Payment.of(500));
        Suspension before = approve(tenant, payment, "sign", "ann");
        Move move = Move.of(QUORUM, QUORUM_2, ConfirmationTest::inCents);
        List<String> details = new ArrayList<>();

        assertThat(tenant.workflows()
                        .dryRun(move, result -> details.add(result.detail()))
                        .needingNewApproval())
                .isEqualTo(1);
        assertThat(tenant.suspensions().get(before.id()).title()).isEqualTo("Pay 500");
        tenant.workflows().move(move, result -> details.add(result.detail()));

        assertThat(details).hasSize(2).allSatisfy(detail -> assertThat(detail).contains("refreshed", "1 vote"));
        Suspension after = tenant.suspensions().get(before.id());
        assertThat(after.title()).isEqualTo("Pay 50000");
        assertThat(after.voting().orElseThrow().votes()).isEmpty();
        assertThat(after.expiresAt())
                .as("the deadline of an automatic approval")
                .isAfter(before.expiresAt());
        DecisionRequest blind = DecisionRequest.approve(before.id());
        assertThat(List.of(blind, blind.withPayloadDigest(before.payloadDigest())))
                .allSatisfy(stale -> assertThat(tenant.suspensions()
                                .decide(stale, Actor.of("bob"))
                                .status())
                        .isEqualTo(STALE_VIEW));

        approve(tenant, payment, "sign", "bob");
        approve(tenant, payment, "sign", "ann");
        assertThat(evidence(tenant))
                .extracting(Line::title, Line::counts)
                .containsExactly(tuple("Pay 500", false), tuple("Pay 50000", true), tuple("Pay 50000", true));
    }

    @Test
    void aMoveThatChangesNothingThatPeopleSawKeepsTheirVotes() {
        Execution payment = tenant.start(QUORUM, Payment.of(500));
        Suspension before = approve(tenant, payment, "sign", "ann");

        tenant.workflows().move(Move.of(QUORUM, QUORUM_2, Payment::sign), result -> {});

        tenant.suspensions().approve(before.id(), Actor.of("bob"), null);
        assertThat(outcome(tenant, payment)).isEqualTo("paid");
    }

    @Test
    void anEarlierStageConfirmsWhatAMoveChanged() {
        Execution payment = approvedByOwner(STAGES);
        suspensionOf(tenant, payment);
        tenant.workflows().move(Move.of(STAGES, STAGES_2, ConfirmationTest::inCents), result -> {});

        assertThat(approve(tenant, payment, "finance", "fred")
                        .payload()
                        .as(Payment.class)
                        .amount())
                .isEqualTo(10_000);
        assertThat(approve(tenant, payment, "owner", "olga").title()).isEqualTo("Pay 10000");
        assertThat(outcome(tenant, payment)).isEqualTo("paid");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itDoesSoHoweverAWaitForASignalEnds(boolean signalled) {
        Execution payment = approvedByOwner(AWAITING);
        suspensionOf(tenant, payment);
        tenant.workflows().move(Move.of(AWAITING, AWAITING_2, ConfirmationTest::inCents), result -> {});
        if (signalled) {
            tenant.executions().signal(payment.id(), SignalRequest.of(DELIVERED, "today"));
        } else {
            INSTANCES.database.advanceClock(HOUR);
            tenant.suspensions().sweep();
        }

        assertThat(approve(tenant, payment, "owner", "olga").title()).isEqualTo("Pay 10000");
        assertThat(outcome(tenant, payment)).isEqualTo("paid");
        assertThat(stateOf(payment).signed()).isEqualTo(1);
    }

    @Test
    void anEditThatIsDeclaredHarmlessNeedsNoConfirmationAndAnyOtherDoes() {
        Execution lowered = approvedByOwner(LOWERING);
        edit(tenant, lowered, "finance", "fred", Map.of("amount", 80));
        Execution raised = approvedByOwner(LOWERING);
        edit(tenant, raised, "finance", "fred", RAISE);

        assertThat(outcome(tenant, lowered)).isEqualTo("paid");
        assertThat(suspensionOf(tenant, raised).node()).isEqualTo("owner");
    }

    @Test
    void aStageThatAConditionLeftOutIsAskedIfTheEditWouldHaveLedToIt() {
        Execution small = tenant.start(THRESHOLD, Payment.of(100));
        edit(tenant, small, "finance", "fred", Map.of("amount", 1_000));
        Execution large = tenant.start(THRESHOLD, Payment.of(100));
        edit(tenant, large, "finance", "fred", RAISE);

        assertThat(outcome(tenant, small)).isEqualTo("paid");
        assertThat(approve(tenant, large, "owner", "olga").title()).isEqualTo("Pay 999999");
        assertThat(outcome(tenant, large)).isEqualTo("paid");
    }

    @Test
    void anEditCannotSlipPastTheEarlierStagesByWayOfAReturn() {
        Execution payment = approvedByOwner(RETURNING);
        approve(tenant, payment, "lead", "lee");
        edit(tenant, payment, "finance", "fred", RAISE);
        sendBack(tenant, payment, "finance", "fay");
        approve(tenant, payment, "finance", "fred");
        approve(tenant, payment, "finance", "fay");

        assertThat(outcome(tenant, payment)).isEqualTo("paid");
        assertThat(stateOf(payment).amount()).isEqualTo(100);
    }

    @Test
    void afterARefusalThatLeadsBackEachStageIsAskedOnceInItsTurn() {
        Execution payment = approvedByOwner(RETURNING);
        approve(tenant, payment, "lead", "lee");
        edit(tenant, payment, "finance", "fred", RAISE);
        approve(tenant, payment, "finance", "fay");
        decide(tenant, payment, "owner", Actor.of("olga"), DecisionRequest::reject);

        approve(tenant, payment, "owner", "olga");
        approve(tenant, payment, "lead", "lee");
        assertThat(suspensionOf(tenant, payment).node()).isEqualTo("finance");
    }

    @Test
    void anExecutionStaysOnItsVersionWhileAStageConfirms() {
        Execution payment = approvedByOwner(STAGES);
        edit(tenant, payment, "finance", "fred", RAISE);
        suspensionOf(tenant, payment);

        assertThat(tenant.workflows()
                        .move(Move.of(STAGES, STAGES_2, same -> same), result -> {})
                        .stayed(Obstacle.CONFIRMING))
                .isEqualTo(1);
    }

    private Execution approvedByOwner(Workflow<Payment> workflow) {
        Execution payment = tenant.start(workflow, Payment.of(100));
        approve(tenant, payment, "owner", "olga");
        return payment;
    }

    private Payment stateOf(Execution execution) {
        return tenant.executions().get(execution.id()).state().as(Payment.class);
    }

    private static Payment inCents(Payment old) {
        return new Payment(old.amount() * 100, old.account(), old.signed());
    }
}
