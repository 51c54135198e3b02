package dev.fermata.server.access;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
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
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.OneBatch;
import dev.fermata.server.fixture.TestServer;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.NonRetryableException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** One of everything that a tenant can own, at rest. A route about a new kind of thing needs one here. */
public final class Estate {
    /** In the content of each thing, and in no request. */
    private static final String SECRET = "confidential";

    private final TestDatabase database;
    private final String tenant;
    private final String everything;

    /** By the part of a path that comes before the placeholder. */
    private final Map<String, String> names = new HashMap<>();

    public Estate(TestServer server, String tenant) {
        this.database = server.database();
        this.tenant = tenant;
        this.everything =
                database
                        .column(String.class, "select tablename from pg_tables where schemaname = ?", database.schema())
                        .stream()
                        .map("select t::text as line from %s t"::formatted)
                        .collect(joining(" union all "));
        Tenant owner = server.fermata().tenant(tenant);
        Actor requester = Actor.of("requester").withRole(Role.STARTER);
        Json payment = Json.of(Map.of("reference", SECRET));

        UUID execution = owner.executions()
                .start(StartRequest.fromInput("invoice", payment, requester).withKey(Samples.KEY))
                .value()
                .id();
        owner.executions().await(execution, Client.AWAIT_TIMEOUT, ExecutionStatus.SUSPENDED);
        Approval approval = owner.approvals()
                .request(ApprovalRequest.of(SECRET, Assignees.user("manager"), Duration.ofDays(1))
                        .withInitiator(requester))
                .value();
        UUID suspension = owner.executions().get(approval.id()).suspensionId().orElseThrow();
        Approval decided = owner.approvals()
                .request(ApprovalRequest.of(SECRET, Assignees.user("manager"), Duration.ofDays(1)))
                .value();
        owner.suspensions()
                .approve(
                        owner.executions().get(decided.id()).suspensionId().orElseThrow(), Actor.of("manager"), SECRET);
        UUID substitution = owner.substitutions()
                .name(
                        Actor.of("manager"),
                        "manager",
                        SECRET,
                        null,
                        Instant.now().plus(Duration.ofDays(1)))
                .value()
                .id();
        owner.schedules()
                .create(ScheduleSpec.of(
                        "monthly-close",
                        Timetable.every(
                                Duration.ofDays(30),
                                ZoneId.of("UTC"),
                                Instant.now().minusSeconds(60)),
                        StartRequest.fromInput("invoice", payment, requester)));

        names.put("executions", execution.toString());
        names.put("approvals", approval.id().toString());
        names.put("suspensions", suspension.toString());
        names.put("requests", suspension.toString());
        names.put("substitutions", substitution.toString());
        names.put("schedules", "monthly-close");
        names.put("messages", parkMessage().toString());
    }

    public Optional<String> nameAfter(String segment) {
        return Optional.ofNullable(names.get(segment));
    }

    /** What a reply to this request must not show. */
    public List<String> secretsBeyond(String request) {
        return Stream.concat(Stream.of(SECRET), names.values().stream())
                .filter(secret -> !request.contains(secret))
                .toList();
    }

    /** Every row of every table that mentions the tenant or something of its own. */
    public List<String> rows() {
        return database.column(
                String.class,
                "select line from (" + everything + ") lines where line ~ ? order by line",
                tenant + "|" + String.join("|", names.values()));
    }

    /** What the pages' forms need in order to aim at this tenant's things. */
    public String formFields() {
        return "verdict=approved&request=" + names.get("requests")
                + "&absent=manager&substitute=ann&until=2099-01-01T00:00";
    }

    private UUID parkMessage() {
        Binding refusing = Binding.from(new OneBatch(List.of(ReceivedMessage.of("message", SECRET, "receipt"))))
                .handle((text, message) -> {
                    throw new NonRetryableException(SECRET);
                })
                .withTenant(tenant);
        try (Fermata consumer = Fermata.builder(
                        PostgresStore.at(database.jdbcUrl()).withSchema(database.schema()))
                .bind(refusing)
                .start()) {
            return await().atMost(Client.AWAIT_TIMEOUT)
                    .until(
                            () -> consumer.tenant(tenant)
                                    .messages()
                                    .list(MessageQuery.parked(), PageRequest.first())
                                    .items(),
                            found -> !found.isEmpty())
                    .get(0)
                    .id();
        }
    }
}
