package dev.fermata.server;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.json.Json;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.server.fixture.MailServer.Received;
import dev.fermata.server.fixture.MailingTest;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.workflow.Workflow;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MailTest extends MailingTest {
    private static final Assignees MIA = Assignees.user("mia");
    private static final Assignees FINANCE = Assignees.group("finance");

    @Test
    void everyoneWhoIsAskedGetsOneMailOfTheirOwnWithoutThePayload() throws Exception {
        UUID id = open(asking(MIA.and(Assignees.user("fay")).and(FINANCE))
                .withRules(ApprovalRules.none().excludingInitiator())
                .withPayload(Map.of("iban", "DE02120300000000202051"))
                .withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT));

        List<Received> mail = mail();

        assertThat(summary(mail)).containsExactly("fay Please decide", "finn Please decide", "mia Please decide");
        assertThat(mail).extracting(Received::link).doesNotHaveDuplicates();
        assertThat(mail).allSatisfy(each -> {
            assertThat(each.link().toString()).startsWith(server.uri() + "/link/");
            assertThat(each.html()).contains(each.link().toString()).doesNotContain("DE0212");
            assertThat(each.text())
                    .contains("from rita", Format.utc(suspensions.get(id).expiresAt()), "rejected automatically")
                    .doesNotContain("DE0212");
        });
    }

    @Test
    void aReminderGoesOnlyToThoseWhoCanStillVote() throws Exception {
        UUID id = open(asking(Level.of(FINANCE.and(MIA), Expiry.after(ofHours(2)))
                .withQuorum(Quorum.of(2))
                .withRemindAfter(Expiry.after(ofHours(1)))));
        mail();
        suspensions.approve(id, Actor.of("fay"));
        suspensions.removeVoters(id, ADMIN, Assignees.user("finn"), "Has left");
        assertThat(mail()).isEmpty();

        pass(ofMinutes(61));

        assertThat(summary(mail())).containsExactly("mia Reminder");
    }

    @Test
    void anEscalationTellsTheNextLevelAndTheEndTellsTheInitiator() throws Exception {
        open(asking(MIA)
                .withEscalation(FINANCE, ofHours(1))
                .withRules(ApprovalRules.none().excludingInitiator().excluding(Assignees.user("finn")))
                .withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT));
        mail();

        pass(ofMinutes(61));
        assertThat(summary(mail())).containsExactly("fay Escalated");

        pass(ofMinutes(61));
        List<Received> last = mail();
        assertThat(summary(last)).containsExactly("rita Rejected");
        assertThat(last.get(0).text()).contains("rejected automatically").doesNotContain("/link/");
    }

    @Test
    void delegatesAndNewVotersAreToldAndNobodyElseAgain() throws Exception {
        UUID id = open(asking(MIA));
        mail();

        suspensions.delegate(id, Actor.of("mia"), "dan", "You know the customer");
        List<Received> delegated = mail();
        assertThat(summary(delegated)).containsExactly("dan Please decide");
        assertThat(delegated.get(0).text()).contains("mia has delegated", "> You know the customer");

        suspensions.delegate(id, Actor.of("mia"), "mia", null);
        assertThat(mail()).isEmpty();

        suspensions.addVoters(id, ADMIN, Assignees.user("ann"), "A second pair of eyes");
        assertThat(summary(mail())).containsExactly("ann Please decide");

        suspensions.reassign(id, ADMIN, FINANCE, "Wrong department");
        assertThat(summary(mail())).containsExactly("fay Please decide", "finn Please decide");
    }

    @Test
    void substitutesAreToldAlongTheirChainUnlessExcludedOrNotYetOnDuty() throws Exception {
        Instant until = database.now().plus(ofDays(2));
        tenant.substitutions().name(Actor.of("mia"), "mia", "sam", null, until);
        tenant.substitutions().name(Actor.of("sam"), "sam", "sue", null, until);
        tenant.substitutions().name(Actor.of("fay"), "fay", "rita", null, until);
        tenant.substitutions().name(Actor.of("finn"), "finn", "later", until.minus(ofDays(1)), until);

        open(asking(MIA.and(FINANCE)).withRules(ApprovalRules.none().excludingInitiator()));

        assertThat(mail()).extracting(MailTest::nameOf).containsExactlyInAnyOrder("mia", "sam", "sue", "fay", "finn");
    }

    @Test
    void theInitiatorHearsOfTheOutcomeOnceAndNotOfEachVote() throws Exception {
        UUID id = open(asking(Level.of(FINANCE, Expiry.after(ofHours(1))).withQuorum(Quorum.of(2))));
        mail();

        suspensions.approve(id, Actor.of("fay"), "Fine by me");
        suspensions.approve(id, Actor.of("finn"));

        List<Received> mail = mail();
        assertThat(summary(mail)).containsExactly("rita Approved");
        assertThat(mail.get(0).text()).contains("approved by fay, finn", "> Fine by me");
        assertThat(mail.get(0).link()).hasPath("/requests/" + id);
    }

    @Test
    void aReturnAsksTheInitiatorAndAnEditAsksThoseWhoseVotesItVoids() throws Exception {
        UUID id = open(asking(Level.of(FINANCE, Expiry.after(ofHours(1))).withQuorum(Quorum.of(2)))
                .withPayload(Map.of("euros", 480))
                .withRules(ApprovalRules.none().excludingInitiator().withEditable("euros"))
                .withCorrectionTime(Expiry.after(ofHours(1))));
        mail();

        suspensions.approve(id, Actor.of("fay"));
        suspensions.decide(DecisionRequest.approve(id).withEdits(Json.parse("{\"euros\": 400}")), Actor.of("finn"));
        assertThat(summary(mail())).containsExactly("fay Please decide again: “Refund (edited since)”");

        String digest = suspensions.get(id).payloadDigest();
        suspensions.decide(
                DecisionRequest.returnForCorrection(id, "No receipt").withPayloadDigest(digest), Actor.of("fay"));
        List<Received> returned = mail();
        assertThat(summary(returned)).containsExactly("rita Please correct");
    }

    @Test
    void badAddressesNeitherHoldUpNorRepeatTheOthersMail() throws Exception {
        ADDRESSES.putAll(Map.of("broken", "not an address", "blank", "", "unknown", "!"));
        smtp.refuse("gone@example.test", "550 5.1.1 No such user");
        smtp.refuse("full@example.test", "452 4.2.2 Over quota");
        smtp.refuse("barred@example.test", "550 5.7.1 Relaying denied");
        List<String> people = List.of("barred", "blank", "broken", "full", "gone", "mia", "unknown");
        UUID id = open(asking(Level.of(Assignees.of(people, null), Expiry.after(ofDays(1)))));
        awaitUnsent(3);
        await().atMost(Client.AWAIT_TIMEOUT).until(() -> smtp.attemptsFor("full@example.test") > 0);
        suspensions.delegate(id, Actor.of("mia"), "dan", null);
        awaitUnsent(3);
        assertThat(summary(smtp.take())).containsExactly("dan Please decide", "mia Please decide");

        smtp.accept("full@example.test");
        smtp.accept("barred@example.test");
        ADDRESSES.remove("unknown");
        database.advanceClock(ofMinutes(1));

        assertThat(mail()).extracting(MailTest::nameOf).containsExactlyInAnyOrder("barred", "full", "unknown");
        assertThat(smtp.attemptsFor("gone@example.test")).isOne();
    }

    @Test
    void theConsoleShowsFailingMailUntilItIsSentAndDroppedMailForThreeDays() throws Exception {
        ADDRESSES.put("blank", "");
        smtp.refuse("typo@example.test", "550 5.1.1 No <b>such</b> user");
        smtp.refuse("busy@example.test", "452 4.2.2 Over quota");
        open(asking(Level.of(Assignees.of(List.of("blank", "busy", "mia", "typo"), null), Expiry.after(ofDays(9)))));

        await().atMost(Client.AWAIT_TIMEOUT)
                .untilAsserted(() -> assertThat(overviewOf(tenant.name()))
                        .contains("To blank", "no address", "To busy", "Over quota", "Retrying", "To typo", "Dropped")
                        .doesNotContain("To mia", "<b>"));
        assertThat(overviewOf("another")).contains("Nothing needs attention");

        smtp.accept("busy@example.test");
        database.advanceClock(ofMinutes(10));
        mail();
        assertThat(overviewOf(tenant.name())).contains("To typo").doesNotContain("To busy");

        database.advanceClock(ofDays(3));
        await().atMost(Client.AWAIT_TIMEOUT)
                .until(() -> overviewOf(tenant.name()).contains("Nothing needs attention"));
        assertThat(smtp.attemptsFor("typo@example.test")).isOne();
    }

    @Test
    void theOutcomeOfAWorkflowsApprovalNamesItsStep() throws Exception {
        Workflow<String> purchase = Workflow.define(
                "purchase",
                1,
                String.class,
                flow -> flow.approval(
                                "budget-check",
                                check -> check.ask(MIA, ofHours(1))
                                        .onTimeoutFail()
                                        .ifRejected(no -> no.end("rejected")))
                        .end("bought"));
        try (Fermata instance = Fermata.builder(
                        PostgresStore.at(database.jdbcUrl()).withSchema(database.schema()))
                .register(purchase)
                .sweep(SweepSettings.onDemand())
                .start()) {
            Executions executions = instance.tenant(tenant.name()).executions();
            UUID id = executions
                    .start(StartRequest.of(purchase, "desk").withInitiator(Actor.of("rita")))
                    .value()
                    .id();
            UUID asked = executions
                    .await(id, Client.AWAIT_TIMEOUT, ExecutionStatus.SUSPENDED)
                    .suspensionId()
                    .orElseThrow();
            mail();
            suspensions.approve(asked, Actor.of("mia"));
        }

        assertThat(mail().get(0).text())
                .contains("approved by mia", "the step “budget-check” of the workflow “purchase”");
    }

    @Test
    void aMailThatWaitsIsDroppedWhenItHasLostItsPointOrAfterThreeDays() throws Exception {
        smtp.refuse("slow@example.test", "451 Try later");
        UUID decided = open(asking(Level.of(MIA.and(Assignees.user("slow")), Expiry.after(ofDays(9)))));
        awaitUnsent(1);
        suspensions.reject(decided, Actor.of("mia"));
        database.advanceClock(ofMinutes(1));
        assertThat(summary(mail())).containsExactly("mia Please decide", "rita Rejected");

        open(asking(Level.of(Assignees.user("slow"), Expiry.after(ofDays(9)))));
        awaitUnsent(1);
        database.advanceClock(ofDays(3).plusMinutes(1));
        assertThat(mail()).isEmpty();
    }

    @Test
    void whatHappensWhileTheServerIsDownIsMailedAfterwards() throws Exception {
        server.close();
        open(asking(MIA));
        suspensions.approve(open(asking(Assignees.user("ann"))), Actor.of("ann"));

        server = builder().secret(SECRET).mail(smtp.settings()).start();

        assertThat(summary(mail())).containsExactly("mia Please decide", "rita Approved");
    }

    @Test
    void aServerDoesNotStartWithoutWhatItsLinksNeed() {
        assertThatThrownBy(() -> builder().mail(smtp.settings()).start()).hasMessageContaining("secret");
        assertThatThrownBy(() -> builder().demoMailbox().mail(smtp.settings()).start())
                .hasMessageContaining("no other mail");
        assertThatThrownBy(() -> builder()
                        .demoMailbox()
                        .publicUrl(URI.create("http://127.0.0.1"))
                        .start())
                .hasMessageContaining("no publicUrl");
        try (Fermata bare = Fermata.builder(PostgresStore.at(database.jdbcUrl()).withSchema(database.schema()))
                .sweep(SweepSettings.onDemand())
                .start()) {
            FermataServer.Builder builder =
                    FermataServer.builder(bare, token -> Optional.empty()).port(0);
            assertThatThrownBy(() -> builder.demoMailbox().start()).hasMessageContaining("directory");
        }
    }

    private static String overviewOf(String tenantName) {
        String token = ApiTokens.of(fermata)
                .create(Caller.of(tenantName, ADMIN), "test")
                .secret();
        return new CookieClient(server.uri())
                .signIn(token)
                .get("/console")
                .expect(200)
                .body();
    }

    private void pass(Duration time) {
        database.advanceClock(time);
        suspensions.sweep();
    }

    private static List<String> summary(List<Received> mail) {
        return mail.stream()
                .map(each -> nameOf(each) + " " + each.subject().replace(": “Refund”", ""))
                .sorted()
                .toList();
    }

    private static String nameOf(Received mail) {
        return mail.to().replace("@example.test", "");
    }
}
