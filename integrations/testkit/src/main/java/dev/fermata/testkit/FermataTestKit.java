package dev.fermata.testkit;

import static java.util.Objects.requireNonNull;

import com.google.inject.Module;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.Tenant;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.internal.addon.StepReplacements;
import dev.fermata.internal.json.UserJson;
import dev.fermata.internal.text.Checks;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/**
 * Gives each test a real engine, in a PostgreSQL schema of its own, under a clock that stands still until the test
 * moves it. When a test fails, the history of its executions is printed to standard output.
 *
 * <p>Put it in an instance field with {@code @RegisterExtension}, and call the {@code with} methods there. The engine
 * starts when the test first needs it. Call the kit from the test's thread; only {@link #now} and {@link #dataSource}
 * are also for steps and listeners.
 */
public final class FermataTestKit implements BeforeEachCallback, AfterEachCallback {
    private final Consumer<FermataBuilder> setup;
    private final List<Module> modules = new ArrayList<>();
    private @Nullable Instant startTime;
    private @Nullable String jdbcUrl;
    private Duration patience = Duration.ofSeconds(30);
    private volatile @Nullable TestEngine testEngine;

    private FermataTestKit(Consumer<FermataBuilder> setup) {
        this.setup = requireNonNull(setup, "setup");
    }

    /** A kit whose engine holds these workflows and their children. */
    public static FermataTestKit of(Workflow<?>... workflows) {
        return of(builder -> builder.register(workflows));
    }

    /**
     * A kit whose engine you set up, with schedules, listeners, queues or any other setting.
     *
     * @param setup is called whenever the engine starts, and must not start it
     */
    public static FermataTestKit of(Consumer<FermataBuilder> setup) {
        return new FermataTestKit(setup);
    }

    /** The clock's time when a test begins; by default at the real time, in whole seconds. */
    public FermataTestKit withStartTime(Instant time) {
        requireNoTest("withStartTime");
        startTime = Checks.instant("The start time", time);
        return this;
    }

    /**
     * Uses your PostgreSQL, whose user must be allowed to create schemas. By default the kit uses the one in the
     * environment variable {@code FERMATA_TEST_JDBC_URL}, or else an embedded one.
     */
    public FermataTestKit withJdbcUrl(String url) {
        requireNoTest("withJdbcUrl");
        jdbcUrl = requireNonNull(url, "url");
        return this;
    }

    /** How much real time the engine has to become idle, each time; 30 seconds by default. */
    public FermataTestKit withPatience(Duration realTime) {
        requireNoTest("withPatience");
        patience = Checks.duration("The patience", realTime);
        return this;
    }

    /** Adds Guice bindings for the steps that are given as classes. */
    public FermataTestKit withModule(Module module) {
        requireNoTest("withModule");
        modules.add(requireNonNull(module, "module"));
        return this;
    }

    /** The engine. {@link #downFor} closes it and starts another, so ask again after that. */
    public Fermata fermata() {
        return testEngine().engine();
    }

    /**
     * Unpooled connections whose search path begins with an empty schema of the test's own. Tables that you create
     * there are seen by transactional steps, and dropped after the test.
     */
    public DataSource dataSource() {
        return testEngine().schema().dataSource();
    }

    /** The time by the engine's clock. {@code kit::now} is an {@link java.time.InstantSource} for your own code. */
    public Instant now() {
        return testEngine().schema().now();
    }

    /** Starts an execution, {@linkplain #runUntilIdle runs until idle} and returns it as it is then. */
    public <S> Execution start(Workflow<S> workflow, S state) {
        return current(fermata().start(workflow, state));
    }

    /** Like {@link #start(Workflow, Object)}, with a key. */
    public <S> Execution start(Workflow<S> workflow, String key, S state) {
        return current(fermata().start(workflow, key, state));
    }

    /** {@linkplain #runUntilIdle Runs until idle} and reads the execution again. */
    public Execution current(Execution execution) {
        runUntilIdle();
        return fermata().tenant(execution.tenant()).executions().get(execution.id());
    }

    /**
     * Returns when nothing more can happen until the clock moves or someone acts: no step is running or due, and no
     * deadline, schedule, event or tracked message is due. A message that is still on a real queue does not count.
     *
     * @throws AssertionError with what is still going on, when the {@linkplain #withPatience patience} runs out
     */
    public void runUntilIdle() {
        testEngine().runUntilIdle();
    }

    /** Lets this much time pass, as {@link #advanceTo} does. */
    public void advance(Duration duration) {
        advanceTo(now().plus(duration));
    }

    /**
     * Moves the clock from timer to timer up to and including this time, and runs until idle before, between and after.
     * So timers fire in order, each at its own time, and the clock never moves under a running step.
     *
     * @throws InvalidInputException if the time has passed
     */
    public void advanceTo(Instant time) {
        testEngine().advanceTo(ahead(time));
    }

    /**
     * Runs until idle, stops the engine, lets this much time pass with nothing firing, starts a new engine and runs
     * until idle.
     *
     * @throws InvalidInputException if the duration is negative
     */
    public void downFor(Duration duration) {
        testEngine().restartAt(ahead(now().plus(duration)));
    }

    /**
     * Runs until idle, puts a message on the queue, waits for the engine to take it and runs until idle again.
     *
     * @param message a {@code String}, which is the body as it is, or another object, which is sent as JSON
     * @throws InvalidInputException if the engine has no binding from this queue
     */
    public void deliver(TestQueue queue, Object message) {
        requireNonNull(message, "message");
        testEngine().deliver(queue, message instanceof String body ? body : UserJson.message(message));
    }

    /** Acts as this user, who is in these groups and has no role. */
    public Person as(String user, String... groups) {
        return as(Actor.of(user).withGroups(groups));
    }

    /** Acts as this actor. */
    public Person as(Actor actor) {
        return new Person(this, requireNonNull(actor, "actor"), Tenant.DEFAULT, suspension -> true);
    }

    /**
     * Runs other code instead of a step, from its next attempt to the end of the test. The step keeps its retries,
     * timeout, undo and transaction. The workflow may be one that only runs as a child.
     *
     * @throws InvalidInputException if the workflow has no such step, or the engine does not hold the workflow
     */
    public <S> void replaceStep(Workflow<S> workflow, String step, Step<S> code) {
        testEngine().replacements().replace(workflow, step, StepReplacements.Kind.STEP, code);
    }

    /** Like {@link #replaceStep(Workflow, String, Step)}, for code that needs no context. */
    public <S> void replaceStep(Workflow<S> workflow, String step, SimpleStep<S> code) {
        replaceStep(workflow, step, (state, context) -> code.run(state));
    }

    /** Like {@link #replaceStep(Workflow, String, Step)}, for the undo of the named step. */
    public <S> void replaceUndo(Workflow<S> workflow, String step, Step<S> code) {
        testEngine().replacements().replace(workflow, step, StepReplacements.Kind.UNDO, code);
    }

    /** Like {@link #replaceUndo(Workflow, String, Step)}, for code that needs no context. */
    public <S> void replaceUndo(Workflow<S> workflow, String step, SimpleStep<S> code) {
        replaceUndo(workflow, step, (state, context) -> code.run(state));
    }

    /** For JUnit to call. */
    @Override
    public void beforeEach(ExtensionContext context) {
        if (testEngine != null) {
            throw new IllegalStateException("Tests that run at once cannot share a kit. Put it in an instance field.");
        }
        Instant time = startTime != null ? startTime : Instant.now().truncatedTo(ChronoUnit.SECONDS);
        testEngine = new TestEngine(Schema.create(jdbcUrl, time), setup, modules, patience);
    }

    /** For JUnit to call. */
    @Override
    public void afterEach(ExtensionContext context) {
        try (TestEngine ending = testEngine) {
            boolean failed = context.getExecutionException()
                    .filter(thrown -> !(thrown instanceof TestAbortedException))
                    .isPresent();
            if (ending != null && failed) {
                System.out.println(History.of(context.getDisplayName(), ending.schema()));
            }
        } finally {
            testEngine = null;
        }
    }

    private TestEngine testEngine() {
        TestEngine current = testEngine;
        if (current == null) {
            throw new IllegalStateException("The kit works only during a test or its @BeforeEach and @AfterEach"
                    + " methods, and only if its field has @RegisterExtension.");
        }
        return current;
    }

    private void requireNoTest(String method) {
        if (testEngine != null) {
            throw new IllegalStateException(method + " comes too late in a test. Call it where the kit is made.");
        }
    }

    private Instant ahead(Instant time) {
        if (Checks.instant("The time", time).isBefore(now())) {
            throw new InvalidInputException("The clock is at " + now() + ", and cannot go back to " + time + ".");
        }
        return time;
    }
}
