package dev.fermata.internal.schedule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.StartRequest;
import dev.fermata.internal.background.OutOfMemory;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.admission.StartCommands;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.schedule.timetable.ScheduleDefinition;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.schedule.timetable.StoredStart;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Knows which schedules this node can fire, and makes their starts. All of a schedule's user code runs in here. */
@Singleton
final class RunStarter {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final ThreadFactory THREADS = Threads.named("schedule-state");

    private final WorkflowRegistry registry;
    private final DeclaredSchedules declaredSchedules;
    private final ScheduleStore.Filter filter;

    @Inject
    RunStarter(WorkflowRegistry registry, DeclaredSchedules declaredSchedules) {
        this.registry = registry;
        this.declaredSchedules = declaredSchedules;
        this.filter = new ScheduleStore.Filter(
                Set.copyOf(registry.all().stream().map(Definition::name).toList()),
                Map.copyOf(Maps.transformValues(declaredSchedules.specs(), ScheduleDefinition::workflow)));
    }

    ScheduleStore.Filter reach() {
        return filter;
    }

    boolean canFire(ScheduleRow schedule) {
        return schedule.isDeclared()
                ? schedule.workflow().equals(filter.declaredWorkflows().get(schedule.key()))
                : filter.workflows().contains(schedule.workflow());
    }

    /** Throws what would keep a run with this start from starting. */
    void rehearse(String tenant, StartRequest start) {
        StartCommands.of(tenant, start, registry);
    }

    /** Uses a thread of its own, so that code that hangs cannot hold up the other schedules for long. */
    Command.Start startFor(ScheduleRow schedule, Instant slot) {
        FutureTask<Command.Start> task = new FutureTask<>(() -> make(schedule, slot));
        THREADS.newThread(task).start();
        try {
            return task.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            if (OutOfMemory.caused(cause)) {
                throw new UnavailableException("The node is out of memory.", cause);
            }
            throw new FermataException("The state for " + slot + " could not be made: " + Text.describe(cause), cause);
        } catch (TimeoutException e) {
            throw new FermataException(
                    "The state for " + slot + " was not made within " + PATIENCE.toSeconds()
                            + " seconds. Move slow work into a step.",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("The thread was interrupted.", e);
        } finally {
            task.cancel(true);
        }
    }

    private Command.Start make(ScheduleRow schedule, Instant slot) {
        StoredStart start = schedule.rules()
                .storedStart()
                .orElseGet(() ->
                        StoredStart.of(requireNonNull(declaredSchedules.specs().get(schedule.key()))
                                .startFor(slot)));
        StartRequest request = start.toRequest(registry.newest(schedule.workflow()));
        Command.Start run =
                StartCommands.of(schedule.key().tenant(), request, registry).withSlot(slot);
        // As it was stored, the state also has the fields that this instance's class does not know.
        return start.isState() ? run.withState(start.input().toString()) : run;
    }
}
