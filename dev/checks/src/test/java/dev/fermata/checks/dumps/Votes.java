package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.ADMIN;
import static dev.fermata.checks.dumps.DumpInstance.DAN;
import static dev.fermata.checks.dumps.DumpInstance.FINN;
import static dev.fermata.checks.dumps.DumpInstance.INITIATOR;
import static dev.fermata.checks.dumps.DumpInstance.LEA;
import static dev.fermata.checks.dumps.DumpInstance.MIA;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Substitution;
import dev.fermata.identity.Substitutions;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Suspensions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Approvals without a workflow that are part of the way through a vote, and the substitutions around them. */
final class Votes implements DumpCase {
    private static final Json FORM = Json.parse("""
            {"type":"object","properties":{"account":{"type":"string"}},"required":["account"]}""");
    private static final Json AMOUNT = Json.parse("""
            {"type":"object","properties":{"amount":{"type":"number"}}}""");
    private static final Expiry IN_A_DAY = Expiry.after(ofDays(1));

    @Override
    public String name() {
        return "votes";
    }

    @Override
    public void prepare(DumpInstance instance) {
        Suspensions suspensions = instance.fermata.suspensions();
        Substitutions substitutions = instance.fermata.substitutions();
        Instant until = Dump.BEGINNING.plus(ofDays(5));
        substitutions.end(
                substitutions.name(MIA, "mia", "finn", null, until).value().id(), MIA);
        substitutions.name(LEA, "lea", "dan", null, until);

        UUID edited = request(
                instance,
                "edited",
                ApprovalRequest.of(
                                "Purchase",
                                Level.of(user("mia").and(user("finn")).and(user("lea")), IN_A_DAY)
                                        .withQuorum(Quorum.of(3)))
                        .withRules(ApprovalRules.none()
                                .excluding(user("eve").and(group("audit")))
                                .excludingInitiator()
                                .forbiddingOverrides()
                                .requiringSignIn()
                                .requiringCommentToReject()
                                .withForm(FORM)
                                .withEditable("amount")
                                .withPayloadSchema(AMOUNT)));
        instance.decide(approve(edited).withEdits(amount("80.50")), MIA);
        instance.decide(approve(edited).withOnBehalfOf("lea").withComment("For Lea."), DAN);

        Level groups = Level.of(group("finance").and(group("legal")), IN_A_DAY)
                .withQuorum(Quorum.oneFromEachGroup().toleratingRejections());
        UUID claimed = request(instance, "claimed", ApprovalRequest.of("Lease", groups));
        suspensions.delegate(claimed, LEA, "ada", "You know them.");
        suspensions.claim(claimed, MIA, ofHours(1));

        UUID returned = request(
                instance,
                "returned",
                ApprovalRequest.of("Travel", Level.of(user("mia"), IN_A_DAY)).withCorrectionTime(IN_A_DAY));
        instance.decide(DecisionRequest.returnForCorrection(returned, "Too much."), MIA);

        UUID overridden = request(
                instance,
                "overridden",
                ApprovalRequest.of("Gift", group("finance").and(group("legal")), ofDays(1)));
        suspensions.comment(overridden, MIA, "For whom?");
        suspensions.removeVoters(overridden, ADMIN, user("finn").and(group("legal")), "Not theirs.");
        instance.decide(
                DecisionRequest.reject(overridden).withComment("No gifts.").asOverride(), ADMIN);
    }

    @Override
    public void resume(DumpInstance instance) {
        Suspensions suspensions = instance.fermata.suspensions();
        assertThat(instance.fermata
                        .substitutions()
                        .list(ADMIN, PageRequest.first())
                        .items())
                .extracting(Substitution::absent, each -> each.endedAt().isPresent())
                .containsExactlyInAnyOrder(tuple("mia", true), tuple("lea", false));
        assertThat(inbox(instance, FINN)).contains("Purchase (edited since)");
        assertThat(inbox(instance, MIA)).contains("Lease").doesNotContain("Purchase (edited since)");
        assertThat(inbox(instance, DAN)).as("as Lea's substitute").contains("Contract");

        Suspension edited = instance.pending("edited");
        assertThat(edited.payload()).hasToString(amount("80.50").toString());
        assertThat(edited.originalPayload()).isEqualTo(amount("100"));
        assertThat(edited.voting().orElseThrow().approvalsMissing()).isOne();
        assertThatThrownBy(() -> instance.decide(DecisionRequest.approve(edited.id()), FINN))
                .hasMessageContaining("account");
        assertThatThrownBy(() -> instance.decide(DecisionRequest.reject(edited.id()), FINN))
                .isInstanceOf(InvalidInputException.class);
        instance.decide(approve(edited.id()), FINN);

        Suspension claimed = instance.pending("claimed");
        assertThat(claimed.voting().orElseThrow().claimedBy()).contains("mia");
        assertThat(claimed.voting().orElseThrow().delegates()).containsOnly(Map.entry("lea", "ada"));
        suspensions.approve(claimed.id(), MIA);
        instance.decide(DecisionRequest.approve(claimed.id()).asVoteOnly(), ADMIN);

        suspensions.resubmit(instance.pending("returned").id(), INITIATOR, amount("60"), "Second class.");
        Suspension secondRound = instance.pending("returned");
        assertThat(secondRound.voting().orElseThrow().round()).isEqualTo(2);
        instance.approve("returned", MIA);
    }

    @Override
    public void verify(DumpInstance instance) {
        for (String key : List.of("edited", "claimed", "returned")) {
            assertThat(approval(instance, key).status()).as(key).isEqualTo(ApprovalStatus.APPROVED);
            assertThat(approval(instance, key).cause()).as(key).contains(Cause.PERSON);
        }
        assertThat(approval(instance, "edited").suspension().decisions())
                .extracting(
                        each -> each.actor().orElseThrow(),
                        each -> each.onBehalfOf().orElse(""))
                .containsExactly(tuple("mia", ""), tuple("dan", "lea"), tuple("finn", ""));
        assertThat(approval(instance, "overridden").status()).isEqualTo(ApprovalStatus.REJECTED);
        assertThat(approval(instance, "overridden").cause()).contains(Cause.OVERRIDE);
    }

    private static UUID request(DumpInstance instance, String key, ApprovalRequest request) {
        return instance.fermata
                .approvals()
                .request(request.withKey(key).withInitiator(INITIATOR).withPayload(amount("100")))
                .value()
                .suspension()
                .id();
    }

    private static Approval approval(DumpInstance instance, String key) {
        return instance.fermata.approvals().get(instance.execution(key).id());
    }

    private static List<String> inbox(DumpInstance instance, Actor person) {
        return instance.fermata.suspensions().inbox(InboxQuery.of(person), PageRequest.first()).items().stream()
                .map(Suspension::title)
                .toList();
    }

    private static DecisionRequest approve(UUID suspension) {
        return DecisionRequest.approve(suspension).withAnswers(Map.of("account", "4711"));
    }

    private static Json amount(String number) {
        return Json.parse("{\"amount\":" + number + "}");
    }
}
