package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.event.Event;
import dev.fermata.identity.Directory;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.postgres.schedule.ScheduleFixture;
import dev.fermata.queue.Binding;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.suspension.Quorum;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.Workflow;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.MDC;

/** User code finds nothing on its thread that the application or other user code has left there. */
class CleanThreadsTest {
    private static final InheritableThreadLocal<String> INHERITED = new InheritableThreadLocal<>();
    private static final ThreadLocal<String> PLAIN = new ThreadLocal<>();
    private static final ContextKey<String> TRACED = ContextKey.named("user");

    @RegisterExtension
    final Instances instances = new Instances();

    private final ClassLoader application = new ClassLoader(getClass().getClassLoader()) {};
    private final Multiset<String> calls = ConcurrentHashMultiset.create();
    private final Set<String> found = ConcurrentHashMap.newKeySet();

    @Test
    void everyKindOfUserCodeStartsClean() {
        Workflow<Note> item = Workflow.define(
                "item", 1, Note.class, flow -> flow.step("go", note -> note).end("done"));
        Workflow<Note> messy = Workflow.define(
                "messy",
                1,
                Note.class,
                flow -> flow.when("first", note -> call("condition", note) == null, never -> never.end("never"))
                        .when("second", note -> call("following condition", note) == null, never -> never.end("never"))
                        .step("following", note -> call("following step", note))
                        .step("plain", note -> call("step", note))
                        .when("third", note -> call("following condition", note) == null, never -> never.end("never"))
                        .step("timed", note -> call("timed step", note))
                        .timeout(Instances.AWAIT_TIMEOUT)
                        .batch(
                                "batch",
                                item,
                                (note, cursor) -> call("source", ItemPage.of(List.of(note), null)),
                                batch -> {})
                        .approval(
                                "review",
                                review -> review.ask(group("finance"), ofDays(1))
                                        .quorum(Quorum.all())
                                        .onTimeoutFail()
                                        .ifRejected(rejected -> rejected.end("no")))
                        .end("done"));
        ScriptedQueue handled = new ScriptedQueue("test:handled", 1);
        ScriptedQueue mapped = new ScriptedQueue("test:mapped", 1);
        FermataBuilder builder = instances
                .builder(messy)
                .workers(1)
                .directory(new Directory() {
                    @Override
                    public Set<String> groupsOf(String tenant, String user) {
                        return Set.of();
                    }

                    @Override
                    public Set<String> membersOf(String tenant, String group) {
                        return call("following directory", Set.of("mia"));
                    }
                })
                .subscribe("first", event -> call("listener", event), Event.SUSPENSION_CREATED)
                .subscribe("all", event -> call("following listener", event), Event.CONDITION_EVALUATED)
                .bind(Binding.from(handled)
                        .handle((text, message) -> call("handler", text))
                        .withConcurrency(1))
                .bind(Binding.from(mapped).start(item, text -> call("following mapping", Note.EMPTY)))
                .schedule(
                        ScheduleSpec.of("hourly", ScheduleFixture.HOURLY, item, slot -> call("schedule", Note.EMPTY)));
        Fermata fermata = instances
                .inBackground(() -> {
                    INHERITED.set("the request that started the engine");
                    Thread.currentThread().setContextClassLoader(application);
                    return instances.start(builder);
                })
                .join();

        for (ScriptedQueue queue : List.of(handled, mapped)) {
            queue.deliver(ScriptedQueue.message("1", "one"), ScriptedQueue.message("2", "two"));
        }
        Stream.generate(() -> fermata.start(messy, Note.EMPTY))
                .limit(9)
                .toList()
                .forEach(execution -> reach(fermata, execution, SUSPENDED));
        instances.database.advanceClock(ofHours(1));

        eventually(() -> assertThat(Stream.of("listener", "following listener", "handler", "following mapping")
                        .map(calls::count))
                .containsExactly(9, 27, 2, 2));
        eventually(() -> assertThat(calls).contains("schedule", "source", "timed step", "following directory"));
        assertThat(found).isEmpty();
    }

    /** Code that is "following" shares its thread with the code before it, of the same turn, parcel or batch. */
    @SuppressWarnings("MustBeClosedChecker")
    private <T> T call(String kind, T result) {
        Thread thread = Thread.currentThread();
        Map.of(
                        "an inherited value",
                        INHERITED.get() != null,
                        "a thread-local",
                        PLAIN.get() != null && !kind.startsWith("following"),
                        "a log field",
                        MDC.get("user") != null,
                        "a trace context",
                        Context.current().get(TRACED) != null,
                        "another class loader",
                        !application.equals(thread.getContextClassLoader()),
                        "an interrupt",
                        thread.isInterrupted())
                .forEach((what, isThere) -> {
                    if (isThere) {
                        found.add(kind + " found " + what);
                    }
                });
        PLAIN.set("mia");
        MDC.put("user", "mia");
        Context.current().with(TRACED, "mia").makeCurrent();
        thread.setContextClassLoader(new ClassLoader(application) {});
        thread.interrupt();
        calls.add(kind);
        return result;
    }
}
