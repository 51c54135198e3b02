package dev.fermata.checks.docs;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Directory;
import dev.fermata.page.PageRequest;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.WorkingCalendar;
import dev.fermata.testkit.FermataTestKit;
import dev.fermata.workflow.Workflow;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The approvals guide's examples that add one rule at a time to the signing of a contract. */
class ApprovalRulesExamplesTest {
    record Contract(String partner, String terms) {
        Contract withTerms(String revised) {
            return new Contract(partner, revised);
        }
    }

    private final Contract contract = new Contract("Acme", "30 days");

    // spotless:off
    // example: docs/guides/approvals.md
    Workflow<Contract> signing = Workflow.define("signing", 1, Contract.class, flow -> flow
            .approval("sign", sign -> sign
                    .title(contract -> "Contract with " + contract.partner())
                    .payload(Contract::terms)
                    .ask(user("mia"), ofDays(2))
                    .onTimeoutReject()
                    .ifRejected(rejected -> rejected.end("declined")))
            .end("signed"));
    // end of example

    Workflow<Contract> escalating = Workflow.define("escalating", 1, Contract.class, flow -> flow
            .approval("sign", sign -> sign
                    // example: docs/guides/approvals.md
                    .ask(user("mia"), ofDays(2)).remindEvery(ofDays(1))
                    .escalateTo(group("directors"), ofDays(3))
                    .onTimeoutReject()
                    // end of example
                    .ifRejected(rejected -> rejected.end("declined")))
            .end("signed"));

    Workflow<Contract> voting = Workflow.define("voting", 1, Contract.class, flow -> flow
            .approval("sign", sign -> sign
                    // example: docs/guides/approvals.md
                    .ask(group("directors"), ofDays(3)).quorum(Quorum.of(2))
                    .escalateTo(group("board"), ofDays(5)).quorum(Quorum.of(2)).keepPeople().keepVotes()
                    // end of example
                    .onTimeoutReject()
                    .ifRejected(rejected -> rejected.end("declined")))
            .end("signed"));

    Workflow<Contract> separated = Workflow.define("separated", 1, Contract.class, flow -> flow
            .approval("check", check -> check
                    .ask(user("bob"), ofDays(2))
                    .onTimeoutReject()
                    .ifRejected(rejected -> rejected.end("refused")))
            .approval("sign", sign -> sign
                    // example: docs/guides/approvals.md
                    .rules(ApprovalRules.none().excludingInitiator())
                    .excludeEarlierApprovers()
                    // end of example
                    .ask(user("ann").and(group("directors")), ofDays(2))
                    .onTimeoutReject()
                    .ifRejected(rejected -> rejected.end("declined")))
            .end("signed"));

    // example: docs/guides/approvals.md
    WorkingCalendar berlin = WorkingCalendar.in(ZoneId.of("Europe/Berlin")).withHolidays(LocalDate.of(2027, 3, 26));
    // end of example

    Workflow<Contract> correctable = Workflow.define("correctable", 1, Contract.class, flow -> flow
            .approval("sign", sign -> sign
                    // example: docs/guides/approvals.md
                    .ask(user("mia"), berlin.days(2)).remindAfter(berlin.hours(4))
                    // end of example
                    .onTimeoutReject()
                    // example: docs/guides/approvals.md
                    .ifReturned(returned -> returned
                            .awaitSignal("revise", Signal.of("revised", String.class), wait -> wait
                                    .record(Contract::withTerms)
                                    .within(ofDays(5))
                                    .onTimeoutFail())
                            .goTo("sign"))
                    // end of example
                    .ifRejected(rejected -> rejected.end("declined")))
            .end("signed"));

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(builder -> {
        builder.register(signing, escalating, voting, separated, correctable);
        // example: docs/guides/approvals.md
        builder.directory(Directory.of(Map.of("directors", List.of("ann", "bob", "cy"), "board", List.of("di"))));
        // end of example
    }).withStartTime(Instant.parse("2027-03-24T09:00:00Z"));

    @Test
    void onePersonApprovesFromTheirInbox() {
        Execution execution = kit.start(signing, contract);
        Fermata fermata = kit.fermata();

        // example: docs/guides/approvals.md
        Actor mia = Actor.of("mia");
        Suspension request = fermata.suspensions().inbox(InboxQuery.of(mia), PageRequest.first()).items().get(0);

        ActionResult result = fermata.suspensions().approve(request.id(), mia, "Looks fine");
        // end of example

        assertThat(result.isAccepted()).isTrue();
        assertThat(kit.current(execution).outcome()).contains("signed");
    }

    @Test
    void aSubstituteAndADelegateCanVote() {
        Fermata fermata = kit.fermata();
        Actor mia = Actor.of("mia");
        Instant from = kit.now();
        Instant until = from.plus(ofDays(7));
        kit.start(signing, contract);
        Suspension request = kit.as(mia).inbox().get(0);

        // example: docs/guides/approvals.md
        fermata.substitutions().name(mia, "mia", "sam", from, until);
        fermata.suspensions().delegate(request.id(), mia, "dan", "You know this partner");
        // end of example

        assertThat(kit.as("dan").approve().outcome()).contains("signed");
        kit.start(signing, contract);
        assertThat(kit.as("sam").approve().outcome()).contains("signed");
    }

    @Test
    void theInitiatorAndEarlierApproversAreExcluded() {
        Fermata fermata = kit.fermata();
        Workflow<Contract> signing = separated;

        // example: docs/guides/approvals.md
        fermata.executions().start(StartRequest.of(signing, contract).withInitiator(Actor.of("ann")));
        // end of example
        kit.as("bob").approve();

        assertThat(kit.as("ann").inbox()).isEmpty();
        assertThat(kit.as("bob").inbox()).isEmpty();
        assertThat(kit.as("cy").approve().outcome()).contains("signed");
    }
    // spotless:on

    @Test
    void aReminderComesBeforeTheEscalation() {
        Execution execution = kit.start(escalating, contract);

        kit.advance(ofDays(2));

        assertThat(kit.fermata()
                        .executions()
                        .history(execution.id(), PageRequest.first())
                        .items())
                .extracting(Event::type)
                .containsSubsequence(Event.SUSPENSION_REMINDED, Event.SUSPENSION_EXPIRED);
        assertThat(kit.as("mia").inbox()).isEmpty();
        assertThat(kit.as("ann").approve().outcome()).contains("signed");
    }

    @Test
    void anEscalationKeepsThePeopleAndTheVotes() {
        kit.start(voting, contract);
        assertThat(kit.as("ann").approve().outcome()).isEmpty();

        kit.advance(ofDays(3));

        assertThat(kit.as("bob").inbox()).hasSize(1);
        assertThat(kit.as("di").approve().outcome()).contains("signed");
    }

    @Test
    void aReturnRevisesTheContractAndAsksAgain() {
        kit.start(correctable, contract);
        Suspension first = kit.as("mia").inbox().get(0);
        // A holiday, a weekend and the start of summer time lie between.
        assertThat(first.expiresAt()).isEqualTo("2027-03-29T08:00:00Z");

        kit.fermata()
                .suspensions()
                .decide(DecisionRequest.returnForCorrection(first.id(), "Too short"), Actor.of("mia"));
        kit.fermata()
                .executions()
                .signal(first.executionId(), SignalRequest.of(Signal.of("revised", String.class), "60 days"));

        assertThat(kit.as("mia").approve().state(Contract.class).terms()).isEqualTo("60 days");
    }
}
