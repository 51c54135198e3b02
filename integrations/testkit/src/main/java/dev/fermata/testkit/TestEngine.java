package dev.fermata.testkit;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.inject.Guice;
import com.google.inject.Module;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.addon.InstanceBuilder;
import dev.fermata.internal.addon.StepReplacements;
import dev.fermata.internal.addon.TestControl;
import dev.fermata.internal.background.Threads;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One test's engine and its clock. */
final class TestEngine implements AutoCloseable {
    /** Never expires. The clock moves only when nothing runs, but another thread may start a step at that moment. */
    private static final Duration LEASE = Duration.ofDays(36_500);

    /** Short, so that a step which a failed test left hanging does not hold up the next test. */
    private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(1);

    /** Reduces the load on the database while the engine is busy. No result depends on it. */
    private static final Duration POLL_PAUSE = Duration.ofMillis(3);

    private final Schema schema;
    private final Consumer<FermataBuilder> setup;
    private final List<Module> modules;
    private final Duration patience;
    private final StepReplacements replacements = new StepReplacements();
    private @Nullable Fermata engine;

    TestEngine(Schema schema, Consumer<FermataBuilder> setup, List<Module> modules, Duration patience) {
        this.schema = schema;
        this.setup = setup;
        this.modules = modules;
        this.patience = patience;
    }

    Schema schema() {
        return schema;
    }

    StepReplacements replacements() {
        return replacements;
    }

    Fermata engine() {
        if (engine == null) {
            FermataBuilder builder = Fermata.builder(schema.store());
            setup.accept(builder.lease(LEASE).shutdownGrace(SHUTDOWN_GRACE));
            engine = InstanceBuilder.of(builder).replaceSteps(replacements).start(Guice.createInjector(modules));
        }
        return engine;
    }

    /** Returns the time of the next timer. */
    Optional<Instant> runUntilIdle() {
        return runUntilIdle(patience);
    }

    Optional<Instant> runUntilIdle(Duration realTime) {
        TestControl control = Instance.of(engine()).testControl();
        long giveUpAt = System.nanoTime() + realTime.toNanos();
        while (true) {
            PendingWork before = PendingWork.of(schema);
            if (before.isBusy()) {
                triggerDueWork(control, before);
            } else if (control.awaitIdleWorkers(POLL_PAUSE) && !control.fireDueSchedules()) {
                Optional<Instant> nextSlot = control.nextScheduleDueAt();
                // Schedules are read apart from the rest, so "none is due" holds only if nothing happened meanwhile.
                if (nextSlot.stream().allMatch(schema.now()::isBefore) && before.equals(PendingWork.of(schema))) {
                    return before.nextTimer(nextSlot);
                }
            }
            if (System.nanoTime() - giveUpAt > 0) {
                throw new AssertionError("The engine is not idle after " + realTime + " of real time. Still going on: "
                        + before.describeDue()
                        + ". Look for a step or listener that blocks, a loop that never waits, or"
                        + " work that this engine is not set up for. If it only needs longer, use withPatience.");
            }
        }
    }

    /** A message is deleted from its queue after its row has committed, so {@link PendingWork} then shows it. */
    void deliver(TestQueue queue, String body) {
        runUntilIdle();
        if (!Uninterruptibles.awaitUninterruptibly(queue.offer(body), patience)) {
            throw new AssertionError("The engine did not take the message from " + queue + " in " + patience
                    + " of real time. Look for a binding whose backlog is full.");
        }
        runUntilIdle();
    }

    void advanceTo(Instant target) {
        Optional<Instant> nextTimer = runUntilIdle();
        while (schema.now().isBefore(target)) {
            schema.setClock(nextTimer.filter(target::isAfter).orElse(target));
            nextTimer = runUntilIdle();
        }
    }

    void restartAt(Instant time) {
        runUntilIdle();
        stopEngine();
        schema.setClock(time);
        runUntilIdle();
    }

    @Override
    public void close() {
        try (schema) {
            stopEngine();
        }
    }

    private void triggerDueWork(TestControl control, PendingWork pendingWork) {
        control.wakeLoops();
        if (pendingWork.isDue(PendingWork.Kind.SUSPENSION)) {
            engine().sweep();
        }
        if (pendingWork.isDue(PendingWork.Kind.PURGE)) {
            control.purgeMessages();
        }
        Threads.pause(POLL_PAUSE);
    }

    private void stopEngine() {
        if (engine != null) {
            engine.close();
            engine = null;
        }
    }
}
