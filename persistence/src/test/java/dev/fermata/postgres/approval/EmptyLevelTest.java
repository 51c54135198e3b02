package dev.fermata.postgres.approval;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Payments.HOUR;
import static dev.fermata.postgres.fixture.Payments.asking;
import static dev.fermata.postgres.fixture.Payments.define;
import static dev.fermata.suspension.TimeoutBehavior.AUTO_APPROVE;
import static dev.fermata.suspension.TimeoutBehavior.AUTO_REJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.approval.Approvals;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Directory;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Payments;
import dev.fermata.postgres.fixture.Payments.Payment;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Levels that reach nobody: a mistake is refused, and one that is empty only for this request is passed over. */
class EmptyLevelTest {
    private static final Instances INSTANCES = new Instances();
    private static final Actor DEPUTY = Actor.of("deputy");
    private static final Directory LISTED = Directory.of(Map.of("finance", List.of("fred"), "on-call", List.of()));

    // spotless:off
    private static final Workflow<Payment> EXCLUDING_NOBODY = define("excluding-nobody", flow -> flow
            .approval("sign", sign -> Payments.asking(sign.exclude(payment -> Assignees.of(List.of(), List.of())), user("ann"), "no"))
            .end("paid"));

    private static final Workflow<Payment> MISSPELT = define("misspelt", flow -> flow
            .approval("sign", sign -> Payments.asking(sign, group("finanse"), "no"))
            .end("paid"));

    private static final Workflow<Payment> NEEDING_INITIATOR = define("needing-initiator", flow -> flow
            .approval("sign", sign -> Payments.asking(sign.rules(ApprovalRules.none().excludingInitiator()), user("ann"), "no"))
            .end("paid"));
    // spotless:on

    private static Fermata fermata;

    @BeforeAll
    static void start() {
        fermata = INSTANCES.start(
                INSTANCES.builder(EXCLUDING_NOBODY, MISSPELT, NEEDING_INITIATOR).directory(LISTED));
    }

    @AfterAll
    static void stop() throws Exception {
        INSTANCES.close();
    }

    private final Tenant tenant = fermata.tenant(UUID.randomUUID().toString());

    @Test
    void aGroupThatTheDirectoryDoesNotKnowIsRefusedAtAnyLevelWithTheNearestName() {
        assertThatThrownBy(() ->
                        open(ApprovalRequest.of("Pay", group("finanse"), HOUR).withTimeoutBehavior(AUTO_APPROVE)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("Level 1 ", "\"finanse\"", "has no members", "Did you mean \"finance\"?");
        assertThatThrownBy(() -> open(asking("lead").withEscalation(group("finanse"), HOUR)))
                .hasMessageContaining("Level 2 ");
    }

    @Test
    void aMisspeltGroupDoesNotDropOutOfAllAndNobodyConsentsUnderAnotherSpelling() {
        Level both = Level.of(group("finance").and(group("on-cal")), Expiry.after(HOUR))
                .withQuorum(Quorum.all());

        assertThatThrownBy(() -> open(ApprovalRequest.of("Pay", both)))
                .hasMessageContaining("Did you mean \"on-call\"?");
        assertThatThrownBy(() -> open(asking("Fred").withTimeoutBehavior(AUTO_APPROVE)))
                .hasMessageContaining("Did you mean \"fred\"?");
    }

    @Test
    void withoutADirectorySilenceApprovesOnlyIfSomeoneIsAskedByName() {
        Approvals approvals = INSTANCES.start().approvals();
        ApprovalRequest named =
                asking("lead").withEscalation(group("finance"), HOUR).withTimeoutBehavior(AUTO_APPROVE);

        assertThatThrownBy(() -> approvals.request(
                        ApprovalRequest.of("Pay", group("finanse"), HOUR).withTimeoutBehavior(AUTO_APPROVE)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("directory");
        assertThat(approvals.request(named).value().status()).isEqualTo(ApprovalStatus.PENDING);
    }

    @Test
    void aDeadlineThatHasPassedBeforeAnyoneWasAskedDoesNotApprove() {
        Level late = Level.of(user("lead"), Expiry.at(INSTANCES.database.now().minus(HOUR)));
        Approval approval = open(ApprovalRequest.of("Pay", late).withTimeoutBehavior(AUTO_APPROVE));

        assertThat(after(Duration.ZERO, approval).status()).isEqualTo(ApprovalStatus.FAILED);
    }

    @Test
    void anEmptyLastLevelIsPassedOverWhenItsTurnComes() {
        Approval approval = open(asking("lead", "deputy").withTimeoutBehavior(AUTO_REJECT));
        assertThat(approval.suspension().ask()).contains(user("lead"));
        assertThat(approval.suspension().timeoutBehavior()).isEqualTo(AUTO_REJECT);
        assertThat(Instances.history(tenant, approval.id())).doesNotContain("level.skipped");

        assertThat(after(HOUR, approval).status()).isEqualTo(ApprovalStatus.REJECTED);
        assertThat(Instances.history(tenant, approval.id())).containsOnlyOnce("level.skipped");
    }

    @Test
    void anEmptyFirstOrMiddleLevelLeadsStraightToTheNext() {
        Approval approval = open(
                asking("deputy", "lead").withEscalation(group("on-call"), HOUR).withEscalation(group("finance"), HOUR));
        assertThat(approval.suspension().level()).isEqualTo(1);

        Suspension last = after(HOUR, approval).suspension();
        assertThat(last.level()).isEqualTo(3);
        assertThat(Duration.between(last.createdAt(), last.expiresAt())).isEqualTo(HOUR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "deputy lead boss",
                "lead deputy boss",
                "lead boss deputy",
                "lead deputy deputy",
                "deputy deputy lead"
            })
    void passingOverALevelNeverHastensAnAutomaticApproval(String people) {
        Approval approval = open(asking(people.split(" ", -1)).withTimeoutBehavior(AUTO_APPROVE));

        for (int hours = 1; hours < 3; hours++) {
            Approval waiting = after(HOUR, approval);
            assertThat(waiting.status()).isEqualTo(ApprovalStatus.PENDING);
            assertThat(waiting.suspension().ask().orElseThrow().users()).doesNotContain("deputy");
        }
        assertThat(after(HOUR, approval).status()).isEqualTo(ApprovalStatus.APPROVED);
    }

    @Test
    void aRequestWithNobodyAtAnyLevelIsRefused() {
        assertThatThrownBy(() -> open(asking("deputy", "deputy").withTimeoutBehavior(AUTO_APPROVE)))
                .hasMessageContaining("nobody is left");
        assertThatThrownBy(() ->
                        open(ApprovalRequest.of("Pay", group("finance"), HOUR).withInitiator(Actor.of("fred"))))
                .hasMessageContainingAll("nobody is left", "initiator");
    }

    @Test
    void excludingNobodyIsNoError() {
        assertThat(suspensionOf(tenant, tenant.start(EXCLUDING_NOBODY, Payment.of(1)))
                        .ask())
                .contains(user("ann"));
    }

    @Test
    void eachReasonToStallHasACodeOfItsOwn() {
        assertThat(List.of(MISSPELT, NEEDING_INITIATOR))
                .map(workflow -> reach(tenant, tenant.start(workflow, Payment.of(1)), ExecutionStatus.STALLED)
                        .error()
                        .orElseThrow()
                        .code())
                .containsExactly("quorum-unreachable", "initiator-missing");
    }

    /** The deputy's own request, with an hour for each person. */
    private static ApprovalRequest asking(String... people) {
        ApprovalRequest request = ApprovalRequest.of("Access", user(people[0]), HOUR);
        for (int i = 1; i < people.length; i++) {
            request = request.withEscalation(user(people[i]), HOUR);
        }
        return request.withInitiator(DEPUTY).withRules(ApprovalRules.none().excludingInitiator());
    }

    private Approval open(ApprovalRequest request) {
        return tenant.approvals().request(request).value();
    }

    private Approval after(Duration time, Approval approval) {
        INSTANCES.database.advanceClock(time);
        tenant.suspensions().sweep();
        return tenant.approvals().get(approval.id());
    }
}
