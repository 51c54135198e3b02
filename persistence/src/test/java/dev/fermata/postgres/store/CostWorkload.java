package dev.fermata.postgres.store;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.event.Event;
import dev.fermata.evidence.Evidence;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.internal.instance.assembly.Engine;
import dev.fermata.internal.instance.monitor.BacklogWarnings;
import dev.fermata.internal.store.Storage;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.postgres.fixture.ScriptedDestination;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** Work that makes the engine run its statements, for {@link StatementCostSlowTest}. */
final class CostWorkload {
    private static final Signal<Note> PAID = Signal.of("paid", Note.class);
    private static final PageRequest PAGE = PageRequest.first(3);
    private static final Actor TREASURER = Actor.of("treasurer");

    record Size(int passes, int items) {}

    private static final Workflow<Note> CHECK = Workflow.define(
            "check",
            1,
            Note.class,
            flow -> flow.step("reserve", note -> note)
                    .undo((note, undo) -> note)
                    .approval("check", check -> ask(check, "manager"))
                    .end("checked"));
    private static final Workflow<Note> PAY = Workflow.define(
            "pay",
            1,
            Note.class,
            flow -> flow.approval("pay", pay -> ask(pay.excludeEarlierApprovers(), "treasurer"))
                    .end("paid"));
    private static final Workflow<Size> RUN = Workflow.define(
            "run",
            1,
            Size.class,
            flow -> flow.batch("checks", CHECK, (size, cursor) -> items(size), batch -> batch.undoCompletedItems())
                    .batch("payments", PAY, (size, cursor) -> items(size), batch -> {})
                    .end("done"));
    private static final Workflow<Size> LOOP = Workflow.define(
            "loop",
            1,
            Size.class,
            flow -> flow.step("tick", size -> new Size(size.passes() - 1, 0))
                    .when("more", size -> size.passes() > 0, more -> more.goTo("tick"))
                    .end("done"));
    private static final Workflow<Note> BROKEN = Workflow.define(
            "broken",
            1,
            Note.class,
            flow -> flow.step("call", note -> {
                        throw new IOException("The service is down");
                    })
                    .retry(RetryPolicy.attempts(1))
                    .end("done"));
    private static final Workflow<Note> NAP = Workflow.define(
            "nap", 1, Note.class, flow -> flow.sleep("nap", ofDays(300)).end("done"));

    private final StatementCosts database;
    private final String name = UUID.randomUUID().toString();
    private final ScriptedQueue queue = new ScriptedQueue();
    private final ScriptedDestination results = new ScriptedDestination();
    private final Workflow<Note> order = Workflow.define(
            "order",
            1,
            Note.class,
            flow -> flow.transactionalStep("book", (note, context) -> note)
                    .send("report", results, note -> note)
                    .awaitSignal("payment", PAID, wait -> wait.within(TIMEOUT).onTimeoutFail())
                    .end("shipped"));

    CostWorkload(StatementCosts database) {
        this.database = database;
    }

    /** A little of everything. It leaves rows of every kind, both live and ended. */
    void everything() {
        results.beforeSend = message -> {
            throw new MessageRefusedException("The queue does not take this.");
        };
        Binding orders = Binding.from(queue)
                .read(message -> {
                    if (message.text().equals("garbage")) {
                        throw new NonRetryableException("This is no order.");
                    }
                    return Note.EMPTY.mark(message.text());
                })
                .keyedBy(note -> note.marks().get(0))
                .start(order);
        try (Fermata fermata = builder()
                .register(order, BROKEN, NAP, Reviews.escalating())
                .bind(orders)
                .subscribe("audit", event -> {})
                .subscribe(
                        "failing",
                        event -> {
                            throw new IOException("The audit log is down");
                        },
                        Event.EXECUTION_STALLED)
                .start()) {
            messages(fermata);
            approvals(fermata);
            operations(fermata);
            schedules(fermata);
            export(fermata, batches(fermata, 2));
            Execution undone = fermata.start(RUN, new Size(0, 2));
            approve(fermata, undone, "check", MANAGER, 2);
            pending(undone, "pay", 2);
            fermata.executions().cancel(undone.id());
            reach(fermata, undone, CANCELLED);
            pending(fermata.start(RUN, new Size(0, 2)), "check", 2);
            reports(fermata);
            eventually(() -> assertThat(database.count("outbox where subscription = 'audit'"))
                    .isZero());
        }
    }

    /** Deletes what has ended. */
    void purge() {
        advanceClock(ofDays(6));
        try (Fermata fermata = builder().retention(ofDays(1)).start()) {
            fermata.purge();
        }
    }

    /** Jobs whose size is a multiple of this: a listener that catches up on one execution, and two batches in a row. */
    void jobs(int size) {
        builder().subscribe("late", event -> {}).start().close();
        try (Fermata fermata = builder().start()) {
            reach(fermata, fermata.start(LOOP, new Size(5 * size, 0)), COMPLETED);
        }
        database.execute("analyze outbox");
        AtomicInteger heard = new AtomicInteger();
        try (Fermata fermata =
                builder().subscribe("late", event -> heard.incrementAndGet()).start()) {
            eventually(() -> assertThat(heard).hasValueGreaterThanOrEqualTo(10 * size + 2));
            fermata.unsubscribe("late");
            Execution run = batches(fermata, size);
            export(fermata, run);
            assertThat(fermata.executions().erase(run.id(), ADMIN).isApplied()).isTrue();
        }
        purge();
    }

    private FermataBuilder builder() {
        return Fermata.builder(database.store())
                .register(RUN, CHECK, PAY, LOOP)
                .pollInterval(ofMillis(100))
                .shutdownGrace(Duration.ZERO)
                .sweep(SweepSettings.onDemand());
    }

    private void messages(Fermata fermata) {
        for (String body : List.of(name, name, name + " kept", name + " kept", "garbage", "garbage")) {
            String id = UUID.randomUUID().toString();
            queue.deliver(ScriptedQueue.message(id, body).withGroup(id));
            eventually(
                    () -> assertThat(database.count("tracked_message where status <> 'pending' and tenant = 'default'"
                                    + " and message_id = '" + id + "'"))
                            .isOne());
        }
        List<UUID> parked = ids("select id from tracked_message where status = 'parked' and source not like 'to %'"
                + " and received_at < clock() order by arrival desc limit 2");
        fermata.messages().discard(parked.get(0));
        fermata.messages().replay(parked.get(1));
        Execution shipped = fermata.executions()
                .get(ids("select execution_id from tracked_message where status = 'done' and received_at < clock()"
                                + " order by arrival desc offset 1 limit 1")
                        .get(0));
        reach(fermata, shipped, SUSPENDED);
        eventually(() -> assertThat(database.count("tracked_message where status = 'parked' and tenant = 'default'"
                        + " and message_id > '" + shipped.id() + ":' and message_id < '" + shipped.id() + ";'"))
                .isOne());
        fermata.executions()
                .signal(shipped.id(), SignalRequest.of(PAID, Note.EMPTY).withKey(name));
        reach(fermata, shipped, COMPLETED);
        assertThat(fermata.executions().erase(shipped.id(), ADMIN).isApplied()).isTrue();
        StartRequest keyed = StartRequest.of(order, Note.EMPTY).withKey("keyed " + name);
        Execution early = fermata.executions().start(keyed).value();
        fermata.executions().start(keyed);
        fermata.executions().signal("order", "keyed " + name, SignalRequest.of(PAID, Note.EMPTY));
        reach(fermata, early, COMPLETED);
    }

    private void approvals(Fermata fermata) {
        Instant tomorrow = now().plus(ofDays(1));
        UUID substitution = fermata.substitutions()
                .name(ADMIN, "absent " + name, "substitute " + name, null, tomorrow)
                .value()
                .id();
        Execution review = fermata.start(Reviews.escalating(), Note.EMPTY);
        UUID asked = Instances.suspensionOf(fermata, review).id();
        fermata.suspensions().claim(asked, MANAGER, ofHours(1));
        fermata.suspensions().comment(asked, MANAGER, "Soon");
        fermata.suspensions().release(asked, MANAGER);
        fermata.suspensions().addVoters(asked, ADMIN, user("deputy"), "Away");
        fermata.suspensions().history(asked, PAGE);
        advanceClock(TIMEOUT);
        fermata.sweep();
        fermata.suspensions().approve(Instances.suspensionOf(fermata, review).id(), Reviews.FINANCE);
        reach(fermata, review, COMPLETED);
        fermata.substitutions().end(substitution, ADMIN);
        fermata.approvals()
                .get(fermata.approvals()
                        .request(Reviews.request(ofDays(300)))
                        .value()
                        .id());
    }

    private void operations(Fermata fermata) {
        Execution stalled = reach(fermata, fermata.start(BROKEN, Note.EMPTY), STALLED);
        fermata.executions().retry(stalled.id());
        reach(fermata, stalled, STALLED);
        eventually(() -> assertThat(database.count("outbox where subscription = 'failing' and failures > 0"
                        + " and execution_id = '" + stalled.id() + "'"))
                .isOne());
        fermata.start(NAP, Note.EMPTY);

        Storage storage = Engine.injectorOf(fermata).getInstance(Storage.class);
        Event asked = fermata.executions()
                .history(fermata.approvals()
                        .request(Reviews.request(ofDays(300)))
                        .value()
                        .id())
                .get(1);
        storage.mail().add(asked, List.of("ann", "bob"), Json.NULL);
        var mail = storage.mail().lease(2, TIMEOUT);
        storage.mail().remove(mail.get(0));
        storage.mail().postpone(mail.get(1), "The mailbox is full", ofDays(300));
        UUID token = storage.tokens().insert(name, "default", ADMIN, "test", null);
        storage.tokens().find(name);
        storage.tokens().revoke("default", token);
    }

    private void schedules(Fermata fermata) {
        Timetable hourly = Timetable.every(ofHours(1), ZoneOffset.UTC);
        fermata.schedules().create(ScheduleSpec.of(name, hourly, StartRequest.of(LOOP, new Size(1, 0))));
        fermata.schedules().runNow(name, name);
        eventually(() ->
                assertThat(fermata.schedules().get(name).lastExecutionId()).isPresent());
        fermata.schedules().runs(name, PAGE);
        fermata.schedules().pause(name);
    }

    private Execution batches(Fermata fermata, int items) {
        Execution run = fermata.start(RUN, new Size(0, items));
        approve(fermata, run, "check", MANAGER, items);
        approve(fermata, run, "pay", TREASURER, items);
        return reach(fermata, run, COMPLETED);
    }

    private void reports(Fermata fermata) {
        Storage storage = Engine.injectorOf(fermata).getInstance(Storage.class);
        fermata.health();
        BacklogWarnings.ofQueues(storage);
        storage.queries().backlogs().read(10);
        storage.outbox().failing("default");
        storage.mail().failed("default", PAGE);
        storage.tokens().list("default", PAGE, row -> row);
        fermata.executions().list(ExecutionQuery.all(), PAGE);
        fermata.suspensions().list(SuspensionQuery.pending(), PAGE);
        fermata.suspensions().inbox(InboxQuery.of(MANAGER), PAGE);
        fermata.suspensions().inboxCounts(InboxQuery.of(MANAGER));
        fermata.messages().list(MessageQuery.all(), PAGE);
        fermata.messages().list(MessageQuery.parked(), PAGE);
        fermata.messages().activity();
        fermata.schedules().list(PAGE);
        fermata.substitutions().list(ADMIN, PAGE);
        fermata.workflows().list(PAGE);
    }

    private void export(Fermata fermata, Execution execution) {
        try (OutputStream nowhere = OutputStream.nullOutputStream()) {
            fermata.evidence().exportExecution(execution.id(), nowhere);
            fermata.evidence().exportDecisions(execution.createdAt(), now(), Evidence.Format.JSON, nowhere);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void approve(Fermata fermata, Execution run, String node, Actor approver, int items) {
        pending(run, node, items).forEach(id -> fermata.suspensions().approve(id, approver));
    }

    private List<UUID> pending(Execution run, String node, int items) {
        String query =
                "select suspension_id from execution where status = 'suspended' and node = '%s' and parent_id = '%s'"
                        .formatted(node, run.id());
        eventually(() -> assertThat(ids(query)).hasSize(items));
        return ids(query);
    }

    private List<UUID> ids(String query) {
        return database.column(query).stream().map(UUID::fromString).toList();
    }

    private Instant now() {
        return Instant.ofEpochMilli(
                Long.parseLong(database.column("select (extract(epoch from clock()) * 1000)::bigint + 1")
                        .get(0)));
    }

    private void advanceClock(Duration amount) {
        long seconds = Duration.between(Instant.now(), now().plus(amount)).toSeconds() + 1;
        database.execute("create or replace function clock() returns timestamptz language sql volatile"
                + " as 'select clock_timestamp() + make_interval(secs => " + seconds + ")'");
    }

    private static ApprovalSpec.Complete ask(ApprovalSpec<Note> approval, String user) {
        return approval.ask(user(user), ofDays(300)).onTimeoutFail().ifRejected(rejected -> rejected.end("rejected"));
    }

    private static ItemPage<Note> items(Size size) {
        return ItemPage.of(Collections.nCopies(size.items(), Note.EMPTY), null);
    }
}
