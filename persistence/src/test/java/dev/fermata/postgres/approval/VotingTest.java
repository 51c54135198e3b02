package dev.fermata.postgres.approval;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.suspension.ActionResult.Status.ACCEPTED;
import static dev.fermata.suspension.ActionResult.Status.ALREADY_DECIDED;
import static dev.fermata.suspension.ActionResult.Status.CLAIMED;
import static dev.fermata.suspension.ActionResult.Status.REPEATED;
import static dev.fermata.suspension.ActionResult.Status.STALE_VIEW;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.error.ExcludedException;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Directory;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.Voting;
import dev.fermata.workflow.Workflow;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The rules of a vote, through the Java API. One engine serves the tests of each group of rules. */
class VotingTest {
    private static final Actor ANN = Actor.of("ann");
    private static final Actor BOB = Actor.of("bob");
    private static final Actor CY = Actor.of("cy");
    private static final Actor ZED = Actor.of("zed");
    private static final Expiry AN_HOUR = Expiry.after(ofHours(1));
    private static final Directory DIRECTORY =
            Directory.of(Map.of("finance", List.of("ann", "bob", "cy"), "legal", List.of("ann", "di")));

    record Refund(int amount, String to) {}

    record Booking(String account) {}

    @RegisterExtension
    final Instances instances = new Instances();

    private Fermata fermata;
    private Suspensions suspensions;

    private void start(Workflow<?>... workflows) {
        fermata = instances.start(instances.builder(workflows).directory(DIRECTORY));
        suspensions = fermata.suspensions();
    }

    private static ApprovalRequest finance(Quorum quorum) {
        return ApprovalRequest.of("Refund", Level.of(group("finance"), AN_HOUR).withQuorum(quorum))
                .withPayload(new Refund(480, "mia"));
    }

    private UUID ask(ApprovalRequest request) {
        return fermata.approvals().request(request).value().suspension().id();
    }

    private List<UUID> inbox(Actor person) {
        return suspensions.inbox(InboxQuery.of(person), PageRequest.first()).items().stream()
                .map(Suspension::id)
                .toList();
    }

    private SuspensionStatus statusAfter(ActionResult result) {
        assertThat(result.status()).isEqualTo(ACCEPTED);
        return result.suspension().status();
    }

    @Test
    void aQuorumCountsEachPersonOnce() {
        start();
        UUID two = ask(finance(Quorum.of(2)));
        assertThat(statusAfter(suspensions.approve(two, ANN))).isEqualTo(SuspensionStatus.PENDING);
        assertThat(suspensions.approve(two, ANN).status()).isEqualTo(REPEATED);
        assertThat(suspensions.reject(two, ANN).status()).isEqualTo(ALREADY_DECIDED);
        assertThat(inbox(ANN)).isEmpty();
        assertThat(inbox(BOB)).containsExactly(two);
        assertThat(statusAfter(suspensions.approve(two, BOB))).isEqualTo(SuspensionStatus.APPROVED);

        UUID each = ask(ApprovalRequest.of(
                "Contract",
                Level.of(group("finance").and(group("legal")), AN_HOUR).withQuorum(Quorum.oneFromEachGroup())));
        assertThat(statusAfter(suspensions.approve(each, ANN))).isEqualTo(SuspensionStatus.PENDING);
        assertThat(statusAfter(suspensions.approve(each, BOB))).isEqualTo(SuspensionStatus.APPROVED);

        UUID tolerant = ask(finance(Quorum.of(2).toleratingRejections()));
        assertThat(statusAfter(suspensions.reject(tolerant, ANN))).isEqualTo(SuspensionStatus.PENDING);
        assertThat(statusAfter(suspensions.reject(tolerant, BOB))).isEqualTo(SuspensionStatus.REJECTED);

        assertThatThrownBy(() -> ask(finance(Quorum.of(4))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("needs the approval of 4 people");
    }

    @Test
    void exclusionBeatsGroupsSubstitutesAndAdmins() {
        start();
        fermata.substitutions().name(ANN, "ann", "zed", null, Instant.now().plus(ofDays(1)));
        UUID id = ask(finance(Quorum.all())
                .withInitiator(ANN)
                .withRules(ApprovalRules.none().excludingInitiator().excluding(user("admin"))));

        for (Actor excluded : List.of(ANN, ZED, ADMIN)) {
            assertThatThrownBy(() -> suspensions.approve(id, excluded)).isInstanceOf(ExcludedException.class);
            assertThat(inbox(excluded)).isEmpty();
        }
        assertThat(suspensions.get(id).voting().orElseThrow().voters()).contains(Set.of("bob", "cy"));
        suspensions.approve(id, BOB);
        assertThat(statusAfter(suspensions.approve(id, CY))).isEqualTo(SuspensionStatus.APPROVED);
    }

    @Test
    void aSubstituteAndADelegateVoteForSomeoneElse() {
        start();
        fermata.substitutions().name(ANN, "ann", "zed", null, Instant.now().plus(ofDays(1)));
        UUID id = ask(finance(Quorum.of(2)));
        Actor eve = Actor.of("eve");
        suspensions.delegate(id, BOB, "eve", "On leave");

        assertThat(List.of(inbox(ZED), inbox(eve), inbox(BOB))).containsExactly(List.of(id), List.of(id), List.of());
        assertThat(suspensions.inboxCounts(InboxQuery.of(ZED)).of(InboxQuery.Source.OTHERS))
                .isEqualTo(1);
        suspensions.approve(id, ZED);
        assertThat(suspensions.approve(id, ANN).status()).isEqualTo(ALREADY_DECIDED);
        assertThat(suspensions.approve(id, eve).suspension().decisions())
                .extracting(decision -> decision.actor().orElseThrow() + " for "
                        + decision.onBehalfOf().orElseThrow())
                .containsExactly("zed for ann", "eve for bob");
    }

    @Test
    void anEditVoidsEarlierVotesAndMakesOlderViewsStale() {
        start();
        UUID id = ask(finance(Quorum.of(2)).withRules(ApprovalRules.none().withEditable("amount")));
        String before = suspensions.get(id).payloadDigest();
        suspensions.approve(id, ANN);

        assertThatThrownBy(() -> suspensions.decide(DecisionRequest.approve(id).withEdits(Map.of("to", "bob")), BOB))
                .isInstanceOf(InvalidFieldsException.class);
        Suspension edited = suspensions
                .decide(DecisionRequest.approve(id).withEdits(Map.of("amount", 120)), BOB)
                .suspension();

        assertThat(edited.status()).isEqualTo(SuspensionStatus.PENDING);
        assertThat(inbox(ANN)).containsExactly(id);
        assertThat(suspensions.approve(id, ANN).status()).isEqualTo(STALE_VIEW);
        assertThat(suspensions
                        .decide(DecisionRequest.approve(id).withPayloadDigest(before), ANN)
                        .status())
                .isEqualTo(STALE_VIEW);
        suspensions.decide(DecisionRequest.approve(id).withPayloadDigest(edited.payloadDigest()), ANN);
        Suspension closed = suspensions.get(id);
        assertThat(closed.status()).isEqualTo(SuspensionStatus.APPROVED);
        assertThat(closed.payload().as(Refund.class).amount()).isEqualTo(120);
        assertThat(closed.originalPayload().as(Refund.class).amount()).isEqualTo(480);
    }

    @Test
    void claimsLapseAndRemindersStopWhenItCloses() {
        start();
        UUID id = ask(ApprovalRequest.of(
                "Refund", Level.of(group("finance"), AN_HOUR).withRemindEvery(Expiry.after(ofMinutes(5)))));
        suspensions.claim(id, ANN, ofMinutes(10));
        assertThat(suspensions.approve(id, BOB).status()).isEqualTo(CLAIMED);

        instances.database.advanceClock(ofMinutes(32));
        assertThat(fermata.sweep().expired()).isZero();
        fermata.sweep();
        suspensions.comment(id, CY, "Looks fine");
        suspensions.reschedule(id, ADMIN, Expiry.after(ofHours(3)), "More time");
        assertThat(inbox(BOB)).containsExactly(id);
        suspensions.approve(id, BOB);
        instances.database.advanceClock(ofHours(4));
        fermata.sweep();

        assertThat(suspensions.history(id, PageRequest.first()).items())
                .extracting(event -> event.type().substring("suspension.".length()))
                .containsExactly("created", "claimed", "released", "reminded", "commented", "rescheduled", "decided");
    }

    @Test
    void aReturnedRequestIsCorrectedAndAskedAgain() {
        start();
        UUID first = ask(finance(Quorum.of(2)).withInitiator(ZED).withCorrectionTime(AN_HOUR));
        suspensions.approve(first, ANN);
        Suspension returned = suspensions
                .decide(DecisionRequest.returnForCorrection(first, "Too much"), BOB)
                .suspension();
        UUID correction = returned.successorId().orElseThrow();
        assertThat(fermata.approvals().get(returned.executionId()).status()).isEqualTo(ApprovalStatus.RETURNED);
        assertThat(inbox(ZED)).containsExactly(correction);

        suspensions.resubmit(correction, ZED, new Refund(120, "mia"), null);

        Suspension second = fermata.approvals().get(returned.executionId()).suspension();
        assertThat(second.payload().as(Refund.class).amount()).isEqualTo(120);
        assertThat(second.voting().orElseThrow())
                .extracting(Voting::round, Voting::approvalsMissing)
                .containsExactly(2, 2);
    }

    @Test
    void aWorkflowExcludesEarlierApproversAndLearnsTheAnswers() {
        Json form = Json.parse("""
                {"type": "object", "required": ["account"], "properties": {"account": {"type": "string"}}}""");
        Workflow<Note> workflow = Workflow.define(
                "two-levels",
                1,
                Note.class,
                flow -> flow.step("before", note -> note)
                        .approval(
                                "first",
                                first -> first.ask(group("legal"), AN_HOUR)
                                        .onTimeoutFail()
                                        .ifRejected(rejected -> rejected.end("rejected")))
                        .approval(
                                "second",
                                second -> second.rules(ApprovalRules.none().withForm(form))
                                        .excludeEarlierApprovers()
                                        .ask(group("finance"), AN_HOUR)
                                        .onTimeoutFail()
                                        .recordAnswers(Booking.class, (note, booking) -> note.mark(booking.account()))
                                        .ifReturned(returned -> returned.goTo("second"))
                                        .ifRejected(rejected -> rejected.end("rejected")))
                        .end("approved"));
        start(workflow);
        Execution execution = fermata.start(workflow, Note.EMPTY);
        suspensions.approve(suspensionOf(fermata, execution).id(), ANN);
        UUID roundOne = suspensionOf(fermata, execution).id();
        suspensions.decide(DecisionRequest.returnForCorrection(roundOne, "Again"), CY);
        Suspension second = suspensionOf(fermata, execution);

        assertThat(second.voting().orElseThrow().round()).isEqualTo(2);
        assertThatThrownBy(() -> suspensions.approve(second.id(), ANN)).isInstanceOf(ExcludedException.class);
        assertThatThrownBy(() -> suspensions.approve(second.id(), BOB))
                .isInstanceOfSatisfying(
                        InvalidFieldsException.class,
                        e -> assertThat(e.errors()).containsOnlyKeys("account"));
        suspensions.decide(DecisionRequest.approve(second.id()).withAnswers(new Booking("4711")), BOB);

        assertThat(reach(fermata, execution, ExecutionStatus.COMPLETED).state().toString())
                .contains("4711");
    }
}
