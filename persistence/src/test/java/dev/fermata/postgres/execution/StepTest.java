package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.FAILED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.Guice;
import com.google.inject.Injector;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.Failure;
import dev.fermata.guice.FermataModule;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.StepContext;
import dev.fermata.workflow.Workflow;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StepTest {
    private static final RetryPolicy THREE_QUICK = RetryPolicy.attempts(3).withBackoff(ofMillis(1), ofMillis(5));

    @RegisterExtension
    final Instances instances = new Instances();

    private final List<StepContext> attempts = new CopyOnWriteArrayList<>();

    @Test
    void exhaustedRetriesStallAndAnOperatorsRetryStartsAfresh() {
        Workflow<Note> flaky = define(
                flow -> flow.step("call", failingFirst(4)).retry(THREE_QUICK).end("done"));
        Fermata fermata = instances.start(flaky);
        Execution stalled = reach(fermata, fermata.start(flaky, Note.EMPTY), STALLED);
        assertThat(stalled.error()).contains(Failure.of("step-failed", "java.io.IOException: down"));
        assertThat(fermata.executions()
                        .list(ExecutionQuery.all().withStatus(STALLED), PageRequest.first())
                        .items())
                .hasSize(1);

        assertThat(fermata.executions().retry(stalled.id()).isApplied()).isTrue();

        assertThat(reach(fermata, stalled, COMPLETED).error()).isEmpty();
        assertThat(attempts).extracting(StepContext::attempt).containsExactly(1, 2, 3, 1, 2);
        assertThat(attempts)
                .extracting(StepContext::idempotencyKey)
                .containsOnly(attempts.get(0).idempotencyKey());
        assertThat(fermata.executions().retry(stalled.id()).isApplied()).isFalse();
    }

    @Test
    void aRetryWaitsOutItsBackOffWithoutAWorker() {
        RetryPolicy hourly =
                RetryPolicy.attempts(2).withBackoff(ofHours(1), ofHours(1)).withJitter(0);
        Workflow<Note> flaky =
                define(flow -> flow.step("call", failingFirst(1)).retry(hourly).end("done"));
        Fermata fermata = instances.start(flaky);
        Execution execution = fermata.start(flaky, Note.EMPTY);
        eventually(() ->
                assertThat(fermata.executions().get(execution.id()).error()).isPresent());
        assertThat(instances.database.count(
                        "select count(*) from work where token is null and due_at > clock() + interval '58 minutes'"))
                .isOne();

        instances.database.advanceClock(ofHours(1));

        reach(fermata, execution, COMPLETED);
    }

    @Test
    void aNonRetryableErrorFailsTheExecutionAtOnce() {
        Workflow<Note> doomed = define(flow -> flow.step("call", failingFirst(9))
                .retry(THREE_QUICK.withNonRetryable(IOException.class))
                .end("done"));
        Fermata fermata = instances.start(doomed);

        reach(fermata, fermata.start(doomed, Note.EMPTY), FAILED);

        assertThat(attempts).hasSize(1);
    }

    @Test
    void theFailurePathIsTakenWhenTheAttemptsRunOutAndLearnsWhy() {
        Workflow<Note> guarded = define(flow -> flow.step("call", failingFirst(9))
                .retry(THREE_QUICK)
                .ifFailed(
                        (note, failure) -> note.mark(failure.code()),
                        failed -> failed.step("apologise", note -> note.mark("sorry"))
                                .fail("gave-up", "No luck"))
                .end("done"));
        Fermata fermata = instances.start(guarded);

        Execution failed = reach(fermata, fermata.start(guarded, Note.EMPTY), FAILED);

        assertThat(failed.state(Note.class).marks()).containsExactly("step-failed", "sorry");
        assertThat(failed.error()).contains(Failure.of("gave-up", "No luck"));
        assertThat(attempts).hasSize(3);
    }

    @Test
    void anAttemptTimesOutEvenIfItIgnoresTheInterrupt() throws Exception {
        Gate stuck = new Gate();
        Workflow<Note> slow = define(flow -> flow.step("call", (note, step) -> {
                    attempts.add(step);
                    stuck.passIgnoringInterrupts();
                    return note;
                })
                .timeout(ofMillis(200))
                .retry(RetryPolicy.attempts(1))
                .end("done"));
        Fermata fermata = instances.start(slow);

        Execution execution = fermata.start(slow, Note.EMPTY);

        eventually(() -> assertThat(attempts).singleElement().matches(StepContext::isCancelled));
        stuck.open();

        Failure failure = reach(fermata, execution, STALLED).error().orElseThrow();
        assertThat(failure.code()).isEqualTo("step-timeout");
        assertThat(failure.message()).contains("returned late", "may have taken effect");
    }

    @Test
    void theFailurePathLearnsWhetherAnAttemptReturnedAfterItsTimeout() {
        Workflow<Note> slow = define(flow -> flow.step("call", (note, step) -> {
                    try {
                        new CountDownLatch(1).await();
                    } catch (InterruptedException e) {
                        if (note.marks().isEmpty()) {
                            throw e;
                        }
                    }
                    return note;
                })
                .timeout(ofMillis(200))
                .retry(RetryPolicy.attempts(1))
                .ifFailed((note, failure) -> Note.EMPTY.mark(failure.message()), failed -> failed.end("failed"))
                .end("done"));
        Fermata fermata = instances.start(slow);

        Execution returns = fermata.start(slow, Note.EMPTY.mark("returns"));
        Execution stops = fermata.start(slow, Note.EMPTY);

        assertThat(reach(fermata, returns, COMPLETED).state(Note.class).marks().get(0))
                .contains("returned late");
        assertThat(fermata.executions().history(returns.id()))
                .anyMatch(event -> event.data().toString().contains("returned late"));
        assertThat(reach(fermata, stops, COMPLETED).state(Note.class).marks().get(0))
                .contains("took longer")
                .doesNotContain("returned late");
    }

    @Test
    void aConditionThatThrowsIsRetriedWithoutRepeatingOrUsingUpItsNeighbours() {
        AtomicInteger looks = new AtomicInteger();
        Workflow<Note> branching = define(flow -> flow.step("first", failingFirst(0))
                .when(
                        "ready",
                        note -> {
                            if (looks.incrementAndGet() < 3) {
                                throw new IllegalStateException("not yet");
                            }
                            return true;
                        },
                        yes -> yes.step("yes", note -> note.mark("yes")).retry(RetryPolicy.attempts(1)),
                        no -> no.step("no", note -> note.mark("no")))
                .end("done"));
        Fermata fermata = instances.start(branching);

        Execution ended = reach(fermata, fermata.start(branching, Note.EMPTY), COMPLETED);

        assertThat(ended.state(Note.class).marks()).containsExactly("ran", "yes");
        assertThat(attempts).hasSize(1);
    }

    @Test
    void aStateThatCannotBeStoredStallsWithTheEarlierStateIntact() {
        Workflow<Note> growing =
                define(flow -> flow.step("grow", note -> note.marks().isEmpty() ? null : note.mark("x".repeat(1 << 20)))
                        .end("done"));
        Fermata fermata = instances.start(growing);

        Execution tooLarge = reach(fermata, fermata.start(growing, Note.EMPTY.mark("small")), STALLED);
        Execution missing = reach(fermata, fermata.start(growing, Note.EMPTY), STALLED);

        assertThat(tooLarge.error().orElseThrow().message()).contains("1 MiB");
        assertThat(tooLarge.state(Note.class).marks()).containsExactly("small");
        assertThat(missing.error().orElseThrow().message()).contains("\"grow\" returned null");
    }

    @Test
    void anErrorMessageThatPostgresCouldNotStoreIsCleaned() {
        Workflow<Note> rude = define(flow -> flow.step("call", note -> {
                    throw new NonRetryableException("a\0b" + "c".repeat(5_000));
                })
                .end("done"));
        Fermata fermata = instances.start(rude);

        Execution failed = reach(fermata, fermata.start(rude, Note.EMPTY), FAILED);

        assertThat(failed.error().orElseThrow().message())
                .startsWith("a\uFFFDb")
                .hasSize(2_000);
    }

    @Test
    void aRunawayLoopStallsAndARetryLetsItGoOn() {
        Workflow<Note> loop = define(flow -> flow.step("again", note -> note.mark("pass"))
                .when("more", note -> note.marks().size() < 5, more -> more.goTo("again"))
                .end("done"));
        Execution execution =
                instances.start(instances.builder(loop).workers(0)).start(loop, Note.EMPTY);
        instances.database.execute("update execution set passes = 9997");
        Fermata fermata = instances.start(loop);

        Execution stalled = reach(fermata, execution, STALLED);
        fermata.executions().retry(execution.id());

        assertThat(stalled.error().orElseThrow().code()).isEqualTo("loop-limit");
        assertThat(stalled.state(Note.class).marks()).hasSize(3);
        assertThat(reach(fermata, execution, COMPLETED).state(Note.class).marks())
                .hasSize(5);
    }

    @Test
    void guiceInjectsTheEngineAndMakesStepClasses() {
        Workflow<Note> greeting = define(flow -> flow.step("greet", Greet.class).end("done"));
        Injector application = Guice.createInjector(new FermataModule(), binder -> {
            binder.bind(FermataBuilder.class).toInstance(instances.builder(greeting));
            binder.bind(CharSequence.class).toInstance("hello");
        });
        Fermata fermata = instances.closeLater(application.getInstance(Fermata.class));

        assertThat(reach(fermata, fermata.start(greeting, Note.EMPTY), COMPLETED)
                        .state(Note.class)
                        .marks())
                .containsExactly("hello default");
        assertThatThrownBy(() -> instances.start(greeting))
                .isInstanceOf(InvalidWorkflowException.class)
                .hasMessageContainingAll("node \"greet\"", "Guice cannot make");
    }

    record Greet(CharSequence greeting, Fermata engine) implements SimpleStep<Note> {
        @Inject
        Greet {}

        @Override
        public Note run(Note note) {
            return note.mark(greeting + " " + engine.name());
        }
    }

    private Step<Note> failingFirst(int failures) {
        return (note, step) -> {
            attempts.add(step);
            if (attempts.size() <= failures) {
                throw new IOException("down");
            }
            return note.mark("ran");
        };
    }

    private static Workflow<Note> define(Route<Note> flow) {
        return Workflow.define("steps", 1, Note.class, flow);
    }
}
