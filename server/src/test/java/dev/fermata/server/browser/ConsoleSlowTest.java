package dev.fermata.server.browser;

import static dev.fermata.server.browser.Tab.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.Messages;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.OneBatch;
import dev.fermata.server.fixture.Workflows;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class ConsoleSlowTest extends BrowserTest {
    private static final Actor ADMIN = Actor.of("admin").withRole(Role.ADMIN);

    record Order(int euros, String note) {}

    @Test
    void emptyPagesSaySoAndAreForAdminsOnly() {
        open("/console")
                .fill("API token", server.issueToken(tenant.name(), ADMIN))
                .click("Sign in")
                .shows("Nothing needs attention")
                .picture("overview-empty");
        tab.click("Executions").shows("No executions").picture("executions-empty");
        tab.click("Batches").shows("No batches");
        tab.click("Schedules").shows("No schedules");
        tab.click("Messages").shows("No messages");
        tab.click("Workflows").shows("expense v1", "Has a worker").picture("workflows");
        tab.click("Sign out").shows("You have signed out").picture("sign-in");

        signIn(Actor.of("mia"), "/console").shows("The console is for admins").picture("error");
    }

    @Test
    void anOperatorFindsWhatStalledAndRetriesOrCancelsIt() {
        String part = tenant.name() + MARKUP;
        UUID batch = start("assembly", "order " + MARKUP, Map.of("names", List.of(part)));
        UUID single = start("fragile", "part-1", Map.of("name", part));
        tenant.executions().await(single, Client.AWAIT_TIMEOUT, ExecutionStatus.STALLED);

        signIn(ADMIN, "/console").shows("The part is broken").picture("overview");
        tab.click("Batches").shows("order " + MARKUP, "0 of 1 completed").picture("batches");
        tab.click("order " + MARKUP)
                .shows(part, "Children", "The part is broken")
                .picture("batch");
        tab.click("Cancel…")
                .fill("Reason", MARKUP)
                .click("Cancel the execution")
                .shows("The cancellation is recorded");
        assertThat(tenant.executions().history(batch))
                .anyMatch(event -> event.actor().equals(Optional.of("admin"))
                        && event.data().toString().contains("x-planted"));
        tenant.executions().await(batch, Client.AWAIT_TIMEOUT, ExecutionStatus.STALLED);
        open("/console/executions/" + batch)
                .shows("The reservation is stuck")
                .click("Skip this undo…")
                .fill("Reason", "Released by hand")
                .picture("skip-undo")
                .click("Skip the undo")
                .shows("The undo is skipped", "Released by hand");
        assertThat(tenant.executions().get(batch).status()).isEqualTo(ExecutionStatus.CANCELLED);

        tab.click("Executions")
                .picture("executions")
                .fill("Exact key", "part-1")
                .choose("Status", "Stalled")
                .click("Filter");
        assertThat(tab.shows("part-1").find("tbody tr").count()).isOne();
        Workflows.MENDED.add(part);
        tab.click("part-1").click("Retry").shows("Execution retried by admin");
        assertThat(tenant.executions().await(single, Client.AWAIT_TIMEOUT).outcome())
                .hasValue("used");
    }

    @Test
    void theGraphFollowsAnExecutionWhileThePageIsOpen() {
        Workflow<Order> orders = Workflow.define(
                "order",
                1,
                Order.class,
                flow -> flow.parallel(
                                "checks",
                                checks -> checks.branch(
                                                "stock",
                                                branch -> branch.step("check-stock", order -> order),
                                                (order, checked) -> order)
                                        .branch(
                                                "credit",
                                                branch -> branch.step("check-credit", order -> order),
                                                (order, checked) -> order))
                        .when(
                                "is-large",
                                order -> order.euros() > 100,
                                large -> large.approval(
                                        "review",
                                        review -> review.ask(Assignees.user("mia"), Duration.ofDays(2))
                                                .onTimeoutFail()
                                                .ifRejected(rejected -> rejected.end("rejected"))))
                        .step("ship", order -> order)
                        .end("shipped"));
        UUID id;
        try (Fermata instance = anotherInstance().register(orders).start()) {
            id = instance.tenant(tenant.name())
                    .start(orders, "order-8841", new Order(480, "Two standing desks"))
                    .id();
            tenant.executions().await(id, Client.AWAIT_TIMEOUT, ExecutionStatus.SUSPENDED);
        }
        signIn(ADMIN, "/console").shows("order v1", "No worker");

        open("/console/executions/" + id).shows("Asked mia").picture("execution");
        assertThat(tab.find(".node.current .name").allTextContents()).containsExactly("review");
        tenant.suspensions().reject(tenant.executions().get(id).suspensionId().orElseThrow(), Actor.of("mia"), MARKUP);

        tab.shows("mia rejected", MARKUP, "Completed");
        assertThat(tab.find(".node.taken .name").allTextContents())
                .containsExactlyInAnyOrder(
                        "checks", "check-stock", "check-credit", "checks", "is-large", "review", "rejected");
        assertThat(tab.find(".edge.taken text").allTextContents())
                .containsExactlyInAnyOrder("branch stock", "branch credit", "", "", "", "yes", "rejected");
    }

    @Test
    void anEndedExecutionIsErasedOnlyAfterAConfirmation() {
        Approval approval = tenant.approvals()
                .request(ApprovalRequest.of("Sick leave", Assignees.user("mia"), Duration.ofHours(1))
                        .withPayload(Map.of("name", "Ada Byron")))
                .value();
        tenant.suspensions().approve(approval.suspension().id(), Actor.of("mia"), "Get well");

        signIn(ADMIN, "/console/executions/" + approval.id())
                .click("Erase personal data…")
                .click("Erase for good")
                .picture("erase");
        assertThat(tenant.executions().get(approval.id()).erasedAt()).isEmpty();

        tab.field("cannot be undone").check();
        tab.click("Erase for good")
                .shows("Its personal data was erased on", "admin erased the personal data")
                .picture("erased");
        assertThat(tab.find("main").innerText()).doesNotContain("Ada", "mia", "Get well", "Sick", "Erase personal");
        open("/requests/" + approval.suspension().id())
                .shows("of this request was erased", "Approved")
                .picture("request-erased");
    }

    @Test
    void anOperatorSweepsWhatIsOverdue() {
        tenant.approvals().request(ApprovalRequest.of("Late " + MARKUP, Assignees.user("mia"), Duration.ofMillis(1)));

        signIn(ADMIN, "/console").click("Late " + MARKUP).shows("Asked mia");
        tab.click("Overview").click("Sweep now").shows("The sweep expired 1 suspension.", "Nothing needs attention");
    }

    @Test
    void aScheduleShowsItsNextRunsInTheReadersZone() {
        tenant.schedules()
                .create(ScheduleSpec.of(
                        "new-year",
                        Timetable.cron("0 0 1 1 *", ZoneId.of("UTC")),
                        StartRequest.fromInput("echo", Json.of(Map.of("value", MARKUP)), ADMIN)));

        signIn(ADMIN, "/console/schedules").shows("1 Jan", "09:00").picture("schedules");
        tab.click("new-year")
                .click("Pause")
                .shows("Paused", MARKUP)
                .click("Run now")
                .shows("A run was added")
                .picture("schedule");
        assertThat(tenant.schedules().runs("new-year", PageRequest.first()).items())
                .hasSize(1);
        tab.click("Resume").shows("Active");
    }

    @Test
    void aParkedMessageIsReplayedOrDiscarded() {
        Set<String> broken = ConcurrentHashMap.newKeySet();
        broken.addAll(List.of("first", MARKUP));
        Binding binding = Binding.from(new OneBatch(List.of(
                        ReceivedMessage.of("first", "{}", "r1"),
                        ReceivedMessage.of(MARKUP, MARKUP, "r2").withAttributes(Map.of(MARKUP, MARKUP)))))
                .handle((text, message) -> {
                    if (broken.contains(message.messageId())) {
                        throw new NonRetryableException("No supplier " + MARKUP);
                    }
                })
                .withTenant(tenant.name());
        try (Fermata consumer = anotherInstance().bind(binding).start()) {
            Messages messages = consumer.tenant(tenant.name()).messages();
            await().atMost(Client.AWAIT_TIMEOUT)
                    .until(() -> messages.list(MessageQuery.parked(), PageRequest.first())
                                    .items()
                                    .size()
                            == 2);

            signIn(ADMIN, "/console/messages").shows("No supplier " + MARKUP).picture("messages");
            tab.click(MARKUP)
                    .shows("Body, as received")
                    .picture("message")
                    .click("Discard…")
                    .click("Discard the message")
                    .shows("Discarded");
            broken.remove("first");
            tab.click("Overview").click("Replay").shows("The message is being replayed");
            await().atMost(Client.AWAIT_TIMEOUT)
                    .until(() -> messages.list(MessageQuery.all().withStatus(MessageStatus.DONE), PageRequest.first())
                                    .items()
                                    .size()
                            == 1);
        }
    }

    private UUID start(String workflow, String key, Object input) {
        return UUID.fromString(server.signIn(tenant.name(), ADMIN)
                .post(
                        "/executions",
                        Json.of(Map.of("workflow", workflow, "key", key, "input", input))
                                .toString())
                .expect(201)
                .text("/id"));
    }

    private static FermataBuilder anotherInstance() {
        return Fermata.builder(PostgresStore.at(server.database().jdbcUrl())
                        .withSchema(server.database().schema()))
                .sweep(SweepSettings.onDemand())
                .pollInterval(Duration.ofMillis(25));
    }
}
