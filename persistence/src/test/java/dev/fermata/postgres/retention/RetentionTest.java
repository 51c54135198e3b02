package dev.fermata.postgres.retention;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.internal.retention.Retention;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RetentionTest {
    private static final Duration RETENTION = ofDays(30);
    private static final Signal<Note> GO = Signal.of("go", Note.class);

    @RegisterExtension
    final Instances instances = new Instances();

    private final AtomicBoolean itemsFail = new AtomicBoolean(true);

    private final Workflow<Note> leaf = Workflow.define(
            "leaf", 1, Note.class, flow -> flow.step("pass", note -> note).end("done"));

    private final Workflow<Note> item = Workflow.define(
            "item",
            1,
            Note.class,
            flow -> flow.subWorkflow("below", leaf, note -> note, child -> {})
                    .when("fails", note -> itemsFail.get(), failing -> failing.fail("bad", "It is no good."))
                    .awaitSignal("wait", GO, wait -> wait.within(ofDays(365)).onTimeoutFail())
                    .end("done"));

    private final Workflow<Note> batch = Workflow.define(
            "batch",
            1,
            Note.class,
            flow -> flow.batch(
                            "all",
                            item,
                            (note, cursor) -> ItemPage.of(List.of(note), null),
                            all -> all.tolerateFailures(1))
                    .end("done"));

    private final Workflow<Note> signalled = Workflow.define(
            "signalled",
            1,
            Note.class,
            flow -> flow.awaitSignal(
                            "wait", GO, wait -> wait.within(ofDays(365)).onTimeoutFail())
                    .end("done"));

    private Storage storage;

    @Test
    void anInstanceWithARetentionLeavesNoRowOfWhatEndedBeforeIt() {
        Fermata fermata = instances.start(batch, signalled);
        Execution waiting = fermata.start(signalled, Note.EMPTY);
        fermata.executions()
                .signal(waiting.id(), SignalRequest.of(GO, Note.EMPTY).withKey("once"));
        reach(fermata, waiting, ExecutionStatus.COMPLETED);
        Execution tree = fermata.start(batch, "key", Note.EMPTY);
        reach(fermata, tree, ExecutionStatus.COMPLETED);
        Level two = Level.of(user("manager").and(group("finance")), Expiry.after(ofHours(1)))
                .withQuorum(Quorum.of(2));
        UUID vote = fermata.tenant("acme")
                .approvals()
                .request(ApprovalRequest.of("Refund", two)
                        .withEscalation(user("chief"), ofHours(1))
                        .withInitiator(Actor.of("ivy")))
                .value()
                .suspension()
                .id();
        fermata.tenant("acme").suspensions().delegate(vote, MANAGER, "dee", null);
        fermata.tenant("acme").suspensions().approve(vote, Actor.of("dee"));
        fermata.executions().erase(finished(fermata), ADMIN);
        fermata.substitutions()
                .name(MANAGER, "manager", "sue", null, instances.database.now().plus(ofHours(1)));
        for (int level = 0; level < 2; level++) {
            instances.database.advanceClock(ofHours(2));
            fermata.sweep();
        }
        instances.database.advanceClock(RETENTION.plusHours(1));
        assertThat(tablesWithRows())
                .containsExactly(
                        "audience", "decision", "execution", "history", "item", "signal", "substitution", "suspension");

        instances.start(instances.builder().retention(RETENTION));

        eventually(() -> assertThat(tablesWithRows()).isEmpty());
        assertThat(fermata.executions().find(tree.id())).isEmpty();
        assertThat(fermata.start(batch, "key", Note.EMPTY).id()).isNotEqualTo(tree.id());
    }

    @Test
    void whatIsLiveOrRecentOrLockedOrDamagedStaysAndHoldsUpNothing() throws Exception {
        Fermata fermata = instances.start();
        Approval live =
                fermata.approvals().request(Reviews.request(ofDays(365))).value();
        Approval recent =
                fermata.approvals().request(Reviews.request(ofDays(365))).value();
        UUID locked = finished(fermata);
        UUID damaged = finished(fermata);
        finished(fermata);
        instances.database.execute("update suspension set ballot = 'torn' where execution_id = ?", damaged);
        fermata.substitutions()
                .name(MANAGER, "manager", "sue", null, instances.database.now().plus(ofDays(20)));
        instances.database.advanceClock(ofDays(20));
        fermata.executions().cancel(recent.id());
        instances.database.advanceClock(ofDays(20));
        Connection holder = instances.transaction();
        fermata.joining(holder).executions().cancel(locked);

        assertThat(purge()).isOne();

        assertThat(instances.database.column(UUID.class, "select id from execution"))
                .containsExactlyInAnyOrder(live.id(), recent.id(), locked, damaged);
        assertThat(instances.database.count("select count(*) from substitution"))
                .isOne();
        holder.rollback();
        assertThat(purge()).isOne();
    }

    @Test
    void aWholeTreeStaysWhileItsDeepestMemberHasSomethingToDeliver() {
        Fermata fermata = instances.start(batch);
        reach(fermata, fermata.start(batch, Note.EMPTY), ExecutionStatus.COMPLETED);
        reach(fermata, fermata.start(batch, Note.EMPTY), ExecutionStatus.COMPLETED);
        fermata.close();
        UUID deepest = instances
                .database
                .column(UUID.class, "select id from execution where workflow = 'leaf'")
                .get(0);
        addChildren(
                instances
                        .database
                        .column(UUID.class, "select parent_id from execution where id = ?", deepest)
                        .get(0),
                1);
        instances.database.execute("insert into subscription values ('audit', '{none}'), ('send/results', '{letter}')");
        instances.database.execute("insert into outbox values ('audit', gen_random_uuid(), 1, clock())");
        instances.database.execute("insert into outbox values ('send/results', ?, 1, clock())", deepest);
        instances.database.advanceClock(RETENTION.plusHours(1));

        assertThat(purge()).as("the other tree").isEqualTo(3);
        instances.database.execute("delete from outbox");
        instances.database.execute(
                "insert into mail values (?, 1, 'ivy', 'default', gen_random_uuid(), '{}', clock(), clock())", deepest);
        assertThat(purge()).as("with mail").isZero();
        instances.database.execute("delete from mail");
        instances.database.execute(
                "insert into notice (execution_id, target_id, body) values (gen_random_uuid(), ?, '')", deepest);
        assertThat(purge()).as("with a notice").isZero();
        instances.database.execute("delete from notice");
        assertThat(purge()).isEqualTo(4);
    }

    @Test
    void aRetriedItemKeepsItsTreeForAWholeRetentionAfterItEnds() {
        Fermata fermata = instances.start(batch);
        Execution root = reach(fermata, fermata.start(batch, Note.EMPTY), ExecutionStatus.COMPLETED);
        itemsFail.set(false);
        fermata.executions().retryFailedItems(root.id());
        eventually(() -> assertThat(fermata.executions()
                        .get(root.id())
                        .progress()
                        .orElseThrow()
                        .suspended())
                .isOne());
        instances.database.advanceClock(RETENTION.plusHours(1));

        assertThat(purge()).isZero();
        assertThat(fermata.executions().erase(root.id(), ADMIN).isApplied()).isFalse();
        UUID retried = instances
                .database
                .column(UUID.class, "select id from execution where ended_at is null")
                .get(0);
        fermata.executions().signal(retried, SignalRequest.of(GO, Note.EMPTY));
        eventually(() -> assertThat(fermata.executions()
                        .get(root.id())
                        .progress()
                        .orElseThrow()
                        .completed())
                .isOne());
        assertThat(purge()).isZero();
        instances.database.advanceClock(RETENTION.plusHours(1));
        assertThat(purge()).isEqualTo(5);
    }

    @Test
    void aLargeTreeGoesInSmallTransactionsFromTheLeavesUpAndSeveralInstancesFinishIt() {
        int children = 900;
        UUID root = finished(instances.start());
        addChildren(root, children);
        addChildren(
                instances
                        .database
                        .column(UUID.class, "select id from execution where position = 450")
                        .get(0),
                300);
        instances.database.execute("""
                create table deletion (tx xid8, id uuid, orphans boolean);
                create function note() returns trigger language plpgsql set search_path from current as 'begin
                    insert into deletion select pg_current_xact_id(), id,
                        exists (select from execution where parent_id = gone.id offset 0) from gone;
                    return null; end';
                create trigger note after delete on execution referencing old table as gone execute function note()""");
        instances.database.advanceClock(RETENTION.plusHours(1));

        long first = purge(() -> instances.database.count("select count(*) from deletion") < 500);
        assertThat(first).isBetween(500L, 700L);
        List<CompletableFuture<Long>> others = Stream.generate(() -> instances.inBackground(this::purge))
                .limit(3)
                .toList();
        long rest = others.stream().mapToLong(CompletableFuture::join).sum() + purge();

        assertThat(first + rest).isEqualTo(1 + children + 300);
        assertThat(instances.database.count("select count(*) from execution")).isZero();
        assertThat(instances.database.count("select count(*) from deletion where orphans"))
                .isZero();
        assertThat(instances.database.column(Long.class, "select count(*) from deletion group by tx"))
                .allMatch(rows -> rows <= 200);
    }

    @Test
    void aRetentionOfSecondsIsRefused() {
        assertThatThrownBy(() -> instances.builder().retention(ofSeconds(30)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("retention must be at least one minute, but is PT30S.");
    }

    private static UUID finished(Fermata fermata) {
        Approval approval =
                fermata.approvals().request(Reviews.request(ofHours(1))).value();
        fermata.suspensions().approve(approval.suspension().id(), MANAGER);
        return approval.id();
    }

    /** Copies of the parent. Many share a position, as the attempts at a retried item do. */
    private void addChildren(UUID parent, int count) {
        instances.database.execute("""
                insert into execution
                select copy.* from execution as parent, generate_series(1, ?) as n, jsonb_populate_record(parent, jsonb_build_object(
                    'id', gen_random_uuid(), 'parent_id', parent.id, 'parent_node', 'all', 'parent_pass', 7,
                    'position', n / 3 * 3, 'branch', false, 'agenda', null)) as copy
                where parent.id = ?""", count, parent);
    }

    private long purge() {
        return purge(() -> true);
    }

    private long purge(BooleanSupplier goOn) {
        if (storage == null) {
            storage = instances.closeLater(((StorageFactory) instances.store()).open(ofSeconds(30)));
        }
        return Retention.purge(storage, RETENTION, goOn);
    }

    /** All tables but those about the instances and their code, so that a new one is not forgotten. */
    private List<String> tablesWithRows() {
        return instances.database.column(String.class, """
                select tablename from pg_tables
                where schemaname = current_schema and tablename
                    not in ('workflow_version', 'fermata_migration', 'version_holder', 'uptime', 'mail_server')
                order by 1""").stream()
                .filter(table -> instances.database.count("select count(*) from " + table) > 0)
                .toList();
    }
}
