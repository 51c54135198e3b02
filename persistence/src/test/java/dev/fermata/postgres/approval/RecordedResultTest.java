package dev.fermata.postgres.approval;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.collect.ImmutableSet;
import dev.fermata.Fermata;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.json.Json;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.workflow.Workflow;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What an approval's record functions make of its payload, edits and answers. */
class RecordedResultTest {
    record Bill(long cents, Map<String, Object> meta, List<Object> extras, Json raw) {}

    record Booking(int account, Set<String> tags) {}

    record Unrelated(int meta) {}

    private static final Actor FRED = Actor.of("fred");
    private static final LocalDate DUE = LocalDate.of(2027, 1, 1);
    private static final Json RAW = Json.parse("[1e3,-0,0.10]");
    private static final Bill BILL = new Bill(
            100,
            Map.of("vendor", 5L, "due", DUE, "rate", new BigDecimal("0.10"), "ids", Set.of(7L), "share", 0.5, "n", 1),
            List.of(DUE, "note", 3L),
            RAW);
    private static final ApprovalRules RULES = ApprovalRules.none()
            .withEditable("cents", "meta", "extras")
            .withForm(Json.parse("{\"type\": \"object\", \"properties\": {\"account\": {}, \"tags\": {}}}"));

    // spotless:off
    private static final Workflow<Bill> PAY = Workflow.define("pay", 1, Bill.class, flow -> flow
            .approval("finance", finance -> finance.payload(bill -> bill).rules(RULES)
                    .ask(user("fred"), ofDays(1)).onTimeoutReject()
                    .recordResult((bill, result) -> result.payload().as(Bill.class))
                    .recordAnswers(Booking.class, (bill, booking) -> bill)
                    .ifRejected(rejected -> rejected.end("rejected")))
            .end("paid"));

    private static final Workflow<Bill> BROKEN = Workflow.define("broken", 1, Bill.class, flow -> flow
            .approval("finance", finance -> finance.payload(bill -> bill).rules(RULES)
                    .ask(user("fred"), ofDays(1)).onTimeoutReject()
                    .recordResult((bill, result) ->
                            new Bill(result.payload().as(Unrelated.class).meta(), Map.of(), List.of(), RAW))
                    .ifRejected(rejected -> rejected.end("rejected")))
            .end("paid"));
    // spotless:on

    @RegisterExtension
    final Instances instances = new Instances();

    private final Fermata fermata = instances.start(PAY, BROKEN);

    @Test
    void untypedValuesComeBackFromThePayloadWithTheirTypes() {
        Execution untouched = fermata.start(PAY, BILL);
        Execution edited = fermata.start(PAY, BILL);
        Suspension request = suspensionOf(fermata, untouched);

        fermata.suspensions().approve(request.id(), FRED);
        decide(approval(edited).withEdits(Json.parse("""
                {"meta": {"vendor": 6, "due": "2027-01-02", "rate": 1, "ids": [7, 8]}, "extras": ["note", 3]}""")));

        assertThat(request.payload().toString()).doesNotContain("@type");
        assertThat(reach(fermata, untouched, COMPLETED).state(Bill.class)).isEqualTo(BILL);
        Map<String, Object> meta = Map.of(
                "vendor",
                6L,
                "due",
                DUE.plusDays(1),
                "rate",
                BigDecimal.ONE,
                "ids",
                Set.of(7L, 8L),
                "share",
                0.5,
                "n",
                1);
        assertThat(reach(fermata, edited, COMPLETED).state(Bill.class))
                .isEqualTo(new Bill(100, meta, List.of("note", 3L), RAW));
    }

    @Test
    void anEditOrAnswerThatTheClassCannotTakeIsRefusedAndLeavesTheRequestOpen() {
        Execution execution = fermata.start(PAY, BILL);
        DecisionRequest approve = approval(execution);

        assertRefused("cents", () -> decide(approve.withEdits(Map.of("cents", 99.5))));
        assertRefused("meta.due", () -> decide(approve.withEdits(Map.of("meta.due", "soon"))));
        assertRefused("account", () -> decide(approve.withAnswers(Map.of("account", "cash"))));
        decide(approve.withEdits(Map.of("cents", 99)));

        assertThat(reach(fermata, execution, COMPLETED).state(Bill.class).cents())
                .isEqualTo(99);
    }

    @Test
    void theVoterIsNotBlamedForAFunctionThatFailsWithoutTheirEditToo() {
        Execution execution = fermata.start(BROKEN, BILL);

        assertThat(decide(approval(execution).withEdits(Map.of("cents", 99)))).isEqualTo(ActionResult.Status.ACCEPTED);

        reach(fermata, execution, STALLED);
    }

    @Test
    void anEditThatAnInstanceWithoutTheWorkflowAcceptedStallsWithAWayOut() {
        Execution execution = fermata.start(PAY, BILL);

        instances.start().suspensions().decide(approval(execution).withEdits(Map.of("cents", 99.5)), FRED);

        assertThat(reach(fermata, execution, STALLED).error().orElseThrow().message())
                .contains("\"cents\"", "retry", "cancel");
    }

    @Test
    void aDecisionWhoseAnswersHoldASetInAnotherOrderIsARepeat() {
        DecisionRequest approve = approval(fermata.start(PAY, BILL));
        decide(approve.withAnswers(new Booking(1, ImmutableSet.of("a", "b"))));

        assertThat(decide(approve.withAnswers(new Booking(1, ImmutableSet.of("b", "a")))))
                .isEqualTo(ActionResult.Status.REPEATED);
        assertThat(decide(approve.withAnswers(Map.of("account", 1, "tags", List.of("b", "a")))))
                .isNotEqualTo(ActionResult.Status.REPEATED);
    }

    private DecisionRequest approval(Execution execution) {
        return DecisionRequest.approve(suspensionOf(fermata, execution).id());
    }

    private ActionResult.Status decide(DecisionRequest request) {
        return fermata.suspensions().decide(request, FRED).status();
    }

    private static void assertRefused(String field, ThrowingCallable call) {
        assertThatExceptionOfType(InvalidFieldsException.class)
                .isThrownBy(call)
                .satisfies(refusal -> assertThat(refusal.errors()).containsOnlyKeys(field));
    }
}
