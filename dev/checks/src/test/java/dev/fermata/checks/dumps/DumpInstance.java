package dev.fermata.checks.dumps;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Directory;
import dev.fermata.identity.Role;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;

/** An instance on a schema, with what the cases need to drive it. */
final class DumpInstance implements AutoCloseable {
    static final Actor ADMIN = Actor.of("ada").withRole(Role.ADMIN);
    static final Actor INITIATOR = Actor.of("ivy").withGroups("sales");
    static final Actor MIA = Actor.of("mia").withGroups("finance");
    static final Actor FINN = Actor.of("finn").withGroups("finance");
    static final Actor LEA = Actor.of("lea").withGroups("legal");
    static final Actor DAN = Actor.of("dan");

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Directory STAFF = Directory.of(
            Map.of("finance", List.of("mia", "finn"), "legal", List.of("lea"), "audit", List.of("abe")),
            Stream.of("ivy", "mia", "finn", "lea", "dan").collect(toMap(id -> id, id -> id + "@example.com")));

    final TestDatabase database;
    final Fermata fermata;

    /** What people hold outside the database, such as a token. It is kept beside the rows. */
    final Map<String, String> notes;

    /** While a dump is made, steps and queues fail as planned. When one is opened, they have been mended. */
    final boolean troubled;

    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    private DumpInstance(TestDatabase database, List<DumpCase> cases, Map<String, String> notes, boolean troubled) {
        this.database = database;
        this.notes = notes;
        this.troubled = troubled;
        FermataBuilder builder = Fermata.builder(store(database))
                .directory(STAFF)
                .workers(troubled ? 1 : 8)
                .lease(Duration.ofSeconds(troubled ? 4 : 2))
                .pollInterval(Duration.ofMillis(25))
                .shutdownGrace(Duration.ZERO)
                .sweep(SweepSettings.onDemand());
        cases.forEach(dumpCase -> dumpCase.configure(builder, this));
        fermata = closeLater(builder.start());
    }

    static DumpInstance toMake(TestDatabase database, List<DumpCase> cases) {
        return new DumpInstance(database, cases, new TreeMap<>(), true);
    }

    static DumpInstance toOpen(TestDatabase database, List<DumpCase> cases, Map<String, String> notes) {
        return new DumpInstance(database, cases, notes, false);
    }

    static PostgresStore store(TestDatabase database) {
        return PostgresStore.at(database.jdbcUrl()).withSchema(database.schema());
    }

    /** The key is also the state's plan, which says how the execution behaves. */
    UUID start(Workflow<Trail> workflow, String key) {
        return fermata.start(workflow, key, Trail.of(key)).id();
    }

    Execution execution(String key) {
        List<Execution> found = fermata.executions()
                .list(ExecutionQuery.all().withKey(key), PageRequest.first())
                .items();
        assertThat(found).as("the executions with the key %s", key).hasSize(1);
        return found.get(0);
    }

    List<Execution> childrenOf(String key) {
        return fermata.executions()
                .list(ExecutionQuery.all().withParentId(execution(key).id()), PageRequest.first())
                .items();
    }

    Execution reach(String key, ExecutionStatus status) {
        eventually(() -> assertThat(execution(key).status()).as(key).isEqualTo(status));
        return execution(key);
    }

    /** The suspension that it waits at, once it does. */
    Suspension pending(String key) {
        return fermata.suspensions()
                .get(reach(key, ExecutionStatus.SUSPENDED).suspensionId().orElseThrow());
    }

    /** Decides on the payload as it is now. */
    void decide(DecisionRequest request, Actor actor) {
        String digest = fermata.suspensions().get(request.suspensionId()).payloadDigest();
        ActionResult result = fermata.suspensions().decide(request.withPayloadDigest(digest), actor);
        assertThat(result.isAccepted())
                .as("%s by %s", result.status(), actor.id())
                .isTrue();
    }

    void approve(String key, Actor actor) {
        decide(DecisionRequest.approve(pending(key).id()), actor);
    }

    List<Event> events(String key, String type) {
        return fermata.executions().history(execution(key).id()).stream()
                .filter(event -> event.type().equals(type))
                .toList();
    }

    /** The ending is an outcome, the code of a failure, or "cancelled". */
    void assertEnded(String key, String ending, String... marks) {
        Execution ended = execution(key);
        assertThat(ended.endedAt()).as("the end of %s", key).isPresent();
        assertThat(ended.outcome().or(() -> ended.error().map(Failure::code)).orElse("cancelled"))
                .as(key)
                .isEqualTo(ending);
        if (marks.length > 0) {
            assertThat(ended.state(Trail.class).marks()).as(key).containsExactly(marks);
        }
    }

    /** Moves the clock while nothing runs, so that no lease runs out, and lets all happen that is then due. */
    void pass(Duration time) {
        settle();
        database.advanceClock(time);
        settle();
        fermata.sweep();
        settle();
    }

    void settle() {
        eventually(() -> assertThat(database.column(String.class, """
                        select 'work ' || execution_id from work where due_at <= clock() or token is not null
                        union all select 'notice ' || body from notice
                        union all select 'schedule ' || name from schedule where due_at <= clock()""")).isEmpty());
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollInterval(Duration.ofMillis(10))
                .pollDelay(Duration.ZERO)
                .atMost(PATIENCE)
                .untilAsserted(assertion);
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        open.push(resource);
        return resource;
    }

    @Override
    public void close() {
        try {
            while (!open.isEmpty()) {
                open.pop().close();
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
