package dev.fermata.checks.docs;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.evidence.Evidence;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Directory;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.WorkingCalendar;
import dev.fermata.testkit.FermataTestKit;
import dev.fermata.workflow.Workflow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ApprovalsExamplesTest {
    record Contract(String partner) {}

    record Booking(String account) {}

    record Refund(int amount, String account) {
        Refund bookedTo(Booking booking) {
            return new Refund(amount, booking.account());
        }
    }

    // spotless:off
    WorkingCalendar berlin = WorkingCalendar.in(ZoneId.of("Europe/Berlin")).withHolidays(LocalDate.of(2027, 3, 26));

    Workflow<Contract> signing = Workflow.define("signing", 1, Contract.class, flow -> flow
            .approval("sign", sign -> sign
                    .title(contract -> "Contract with " + contract.partner())
                    .rules(ApprovalRules.none().excludingInitiator().requiringCommentToReject())
                    .ask(group("directors"), berlin.days(3)).quorum(Quorum.of(2)).remindEvery(berlin.days(1))
                    .escalateTo(group("board"), berlin.days(5)).quorum(Quorum.of(2)).keepPeople().keepVotes()
                    .onTimeoutReject()
                    .ifRejected(rejected -> rejected.end("declined")))
            .end("signed"));

    // example: docs/guides/approvals.md
    Json form = Json.parse("""
            {"type": "object", "required": ["account"], "properties": {"account": {"type": "string"}}}""");

    Workflow<Refund> refunds = Workflow.define("refund", 1, Refund.class, flow -> flow
            .approval("review", review -> review
                    .payload(refund -> refund)
                    .rules(ApprovalRules.none().withForm(form).withEditable("amount"))
                    .ask(user("mia"), ofDays(2))
                    .onTimeoutReject()
                    .recordResult((refund, result) -> result.payload().as(Refund.class))
                    .recordAnswers(Booking.class, Refund::bookedTo)
                    .ifRejected(rejected -> rejected.end("rejected")))
            .end("approved"));
    // end of example

    Workflow<Refund> twoStages = Workflow.define("two-stages", 1, Refund.class, flow -> flow
            .approval("owner", owner -> owner
                    .title(refund -> "Refund " + refund.amount() + " EUR")
                    .ask(user("olga"), ofDays(2))
                    .onTimeoutReject()
                    .ifRejected(rejected -> rejected.end("declined")))
            .approval("finance", finance -> finance
                    .payload(refund -> refund)
                    .rules(ApprovalRules.none().withEditable("amount"))
                    // example: docs/guides/approvals.md
                    .harmlessEdit((before, after) -> after.amount() <= before.amount())
                    // end of example
                    .ask(user("fred"), ofDays(2))
                    .onTimeoutReject()
                    .recordResult((refund, result) -> result.payload().as(Refund.class))
                    .ifRejected(rejected -> rejected.end("rejected")))
            .end("approved"));
    // spotless:on

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(builder -> builder.register(signing, refunds, twoStages)
                    .directory(Directory.of(Map.of("directors", List.of("ann", "bob", "cy"), "board", List.of("di")))))
            .withStartTime(Instant.parse("2027-03-24T09:00:00Z"));

    @Test
    void aBoardMemberCompletesTheQuorumAfterThreeWorkingDays() {
        kit.fermata()
                .executions()
                .start(StartRequest.of(signing, new Contract("Acme")).withInitiator(Actor.of("ann")));
        assertThat(kit.as("ann").inbox()).isEmpty();
        kit.as("bob").approve();

        // A holiday, a weekend and the start of summer time lie between.
        kit.advanceTo(Instant.parse("2027-03-30T07:59:59Z"));
        assertThat(kit.as("di").inbox()).isEmpty();
        kit.advanceTo(Instant.parse("2027-03-30T08:00:00Z"));

        assertThat(kit.as("di").approve().outcome()).contains("signed");
    }

    @Test
    void theOwnerConfirmsARiseAndNotAReduction() {
        for (int amount : List.of(50, 900)) {
            kit.start(twoStages, new Refund(100, "4711"));
            kit.as("olga").approve();
            UUID finance = kit.as("fred").inbox().get(0).id();
            kit.fermata()
                    .suspensions()
                    .decide(DecisionRequest.approve(finance).withEdits(Map.of("amount", amount)), Actor.of("fred"));
            kit.runUntilIdle();
        }

        assertThat(kit.as("olga").inbox()).extracting(Suspension::title).containsExactly("Refund 900 EUR");
        assertThat(kit.as("olga").approve().outcome()).contains("approved");
    }

    @Test
    void anEditAndAnAnswerReachTheStateAndTheEvidence() throws IOException {
        Execution execution = kit.start(refunds, new Refund(480, "none"));
        Fermata fermata = kit.fermata();

        // spotless:off
        Actor mia = Actor.of("mia");
        Suspension seen = fermata.suspensions().inbox(InboxQuery.of(mia), PageRequest.first()).items().get(0);

        // example: docs/guides/approvals.md
        fermata.suspensions().decide(DecisionRequest.approve(seen.id())
                .withPayloadDigest(seen.payloadDigest())
                .withEdits(Map.of("amount", 120))
                .withAnswers(new Booking("4711")), mia);
        // end of example
        // spotless:on
        assertThat(kit.current(execution).state(Refund.class)).isEqualTo(new Refund(120, "4711"));

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Instant from = kit.now();
        Instant until = from.plusSeconds(1);
        // example: docs/guides/approvals.md
        fermata.evidence().exportDecisions(from, until, Evidence.Format.CSV, out);
        // end of example
        assertThat(out.toString(UTF_8).lines()).hasSize(2).last().asString().contains("mia", "480", "120", "4711");
    }
}
