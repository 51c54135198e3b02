package dev.fermata.postgres.approval;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Payments.HOUR;
import static dev.fermata.postgres.fixture.Payments.approve;
import static dev.fermata.postgres.fixture.Payments.asking;
import static dev.fermata.postgres.fixture.Payments.childAt;
import static dev.fermata.postgres.fixture.Payments.decide;
import static dev.fermata.postgres.fixture.Payments.define;
import static dev.fermata.postgres.fixture.Payments.evidence;
import static dev.fermata.postgres.fixture.Payments.outcome;
import static dev.fermata.postgres.fixture.Payments.sendBack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.error.ExcludedException;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Payments.Line;
import dev.fermata.postgres.fixture.Payments.Payment;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An approval stands until its stage is asked again. Until then it counts, and keeps its approver out. */
class StandingApprovalTest {
    private static final Instances INSTANCES = new Instances();
    private static final List<String> MANAGERS = List.of("ann", "bob", "cy");

    // spotless:off
    private static final Workflow<Payment> CHAIN = chain("chain", payment -> Payment.of(payment.amount()));
    private static final Workflow<Payment> RESUMING = chain("resuming", payment -> payment);

    private static final Workflow<Payment> THREE_OF_FINANCE = define("three", flow -> flow
            .approval("sign", sign -> sign.excludeEarlierApprovers()
                    .ask(group("finance"), HOUR).onTimeoutReject()
                    .record((payment, decision) -> payment.sign())
                    .ifRejected(rejected -> rejected.end("rejected")))
            .when("more", payment -> payment.signed() < 3, more -> more.goTo("sign"))
            .end("paid"));

    private static final Workflow<Payment> OWNER = define("owner", flow -> flow
            .approval("owner", owner -> asking(owner.excludeEarlierApprovers(), user("olga"), "rejected"))
            .end("approved"));

    private static final Workflow<Payment> TWO_STAGES = twoStages("stages", flow -> flow
            .approval("first", owner -> asking(owner.excludeEarlierApprovers(), user("olga"), "rejected")));

    private static final Workflow<Payment> NESTED = twoStages("nested", flow -> flow
            .subWorkflow("first", OWNER, payment -> payment, result -> {}));

    private static Workflow<Payment> chain(String name, UnaryOperator<Payment> correction) {
        return define(name, flow -> flow
                .approval("sign", sign -> sign.excludeEarlierApprovers()
                        .ask(payment -> user(MANAGERS.get(payment.signed())), HOUR).onTimeoutReject()
                        .record((payment, decision) -> decision.verdict() == Verdict.APPROVED ? payment.sign() : payment)
                        .ifReturned(back -> back.step("correct", payment -> correction.apply(payment)).goTo("sign"))
                        .ifRejected(rejected -> rejected.end("rejected")))
                .when("more", payment -> payment.signed() < 3, more -> more.goTo("sign"))
                .end("paid"));
    }

    private static Workflow<Payment> twoStages(String name, UnaryOperator<Flow<Payment>> first) {
        return define(name, flow -> first.apply(flow)
                .approval("finance", finance -> finance.ask(user("fred"), HOUR).onTimeoutFail()
                        .ifReturned(back -> back.goTo("first"))
                        .ifRejected(rejected -> rejected.goTo("first")))
                .end("paid"));
    }
    // spotless:on

    private static Fermata fermata;

    @BeforeAll
    static void start() {
        fermata = INSTANCES.start(CHAIN, RESUMING, THREE_OF_FINANCE, TWO_STAGES, NESTED, OWNER);
    }

    @AfterAll
    static void stop() throws Exception {
        INSTANCES.close();
    }

    private final Tenant tenant = fermata.tenant(UUID.randomUUID().toString());

    @Test
    void onePersonCannotClimbAChainAsEachManagersSubstitute() {
        standIn("bob", "ann");
        standIn("cy", "bob");
        Execution payment = tenant.start(CHAIN, Payment.of(100));
        approve(tenant, payment, "sign", "ann");

        assertExcluded(payment, Actor.of("ann"));
        approve(tenant, payment, "sign", "bob");
        assertExcluded(payment, Actor.of("ann"));
        approve(tenant, payment, "sign", "cy");
        assertThat(outcome(tenant, payment)).isEqualTo("paid");
    }

    @Test
    void aLoopOverOneGroupNeedsSomeoneElseEachTime() {
        Execution payment = tenant.start(THREE_OF_FINANCE, Payment.of(100));
        decide(tenant, payment, "sign", Reviews.FINANCE, DecisionRequest::approve);

        assertExcluded(payment, Reviews.FINANCE);
    }

    @Test
    void afterAReturnEachManagerMaySignTheirOwnStageAgainAndNoOther() throws IOException {
        standIn("ann", "bob");
        Execution payment = tenant.start(CHAIN, Payment.of(100));
        approve(tenant, payment, "sign", "ann");
        approve(tenant, payment, "sign", "bob");
        sendBack(tenant, payment, "sign", "cy");

        assertExcluded(payment, Actor.of("bob"));
        MANAGERS.forEach(manager -> approve(tenant, payment, "sign", manager));

        assertThat(outcome(tenant, payment)).isEqualTo("paid");
        assertThat(evidence(tenant))
                .extracting(Line::actor, Line::counts)
                .startsWith(tuple("ann", false), tuple("bob", false))
                .endsWith(tuple("ann", true), tuple("bob", true), tuple("cy", true));
    }

    @Test
    void aReturnThatDoesNotGoBackToAStageLeavesItsApprovalStanding() throws IOException {
        standIn("bob", "ann");
        Execution payment = tenant.start(RESUMING, Payment.of(100));
        approve(tenant, payment, "sign", "ann");
        sendBack(tenant, payment, "sign", "bob");

        assertExcluded(payment, Actor.of("ann"));
        assertThat(evidence(tenant).get(0).counts()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"RETURNED", "REJECTED"})
    void onlyTheLatestApprovalOfAStageThatWasAskedAgainCounts(Verdict setback) throws IOException {
        Execution payment = tenant.start(TWO_STAGES, Payment.of(100));
        approve(tenant, payment, "first", "olga");
        decide(
                tenant,
                payment,
                "finance",
                Actor.of("fred"),
                id -> DecisionRequest.of(id, setback).withComment("No"));
        approve(tenant, payment, "first", "olga");
        approve(tenant, payment, "finance", "fred");

        assertThat(evidence(tenant))
                .filteredOn(line -> line.actor().equals("olga"))
                .extracting(Line::round, Line::counts)
                .containsExactly(tuple(1, false), tuple(setback == Verdict.RETURNED ? 2 : 1, true));
    }

    @Test
    void aStageInASubWorkflowIsTheSameStageWhenItRunsAgain() throws IOException {
        Execution payment = tenant.start(NESTED, Payment.of(100));
        approve(tenant, childAt(tenant, payment, "owner"), "owner", "olga");
        sendBack(tenant, payment, "finance", "fred");
        approve(tenant, childAt(tenant, payment, "owner"), "owner", "olga");

        assertThat(evidence(tenant))
                .filteredOn(line -> line.actor().equals("olga"))
                .extracting(Line::counts)
                .containsExactly(false, true);
    }

    private void assertExcluded(Execution execution, Actor actor) {
        UUID open = suspensionOf(tenant, execution).id();
        assertThatThrownBy(() -> tenant.suspensions().approve(open, actor, null))
                .isInstanceOf(ExcludedException.class);
    }

    private void standIn(String absent, String substitute) {
        tenant.substitutions()
                .name(
                        Actor.of(absent),
                        absent,
                        substitute,
                        null,
                        INSTANCES.database.now().plus(HOUR));
    }
}
