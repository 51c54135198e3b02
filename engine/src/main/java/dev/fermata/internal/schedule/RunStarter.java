package dev.fermata.internal.schedule;

import static dev.fermata.error.Localizable.text;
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

/** Selects the schedules that this instance can fire, and builds their start commands, which may run user code. */
@Singleton
final class RunStarter {
    private static final Duration STATE_TIMEOUT = Duration.ofSeconds(5);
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

    ScheduleStore.Filter filter() {
        return filter;
    }

    boolean canFire(ScheduleRow schedule) {
        return schedule.isDeclared()
                ? schedule.workflow().equals(filter.declaredWorkflows().get(schedule.key()))
                : filter.workflows().contains(schedule.workflow());
    }

    /** Throws if a run with this request would be refused. */
    void validate(String tenant, StartRequest start) {
        StartCommands.of(tenant, start, registry);
    }

    /** Uses a thread of its own, so that user code that hangs cannot block the other schedules for long. */
    Command.Start startFor(ScheduleRow schedule, Instant slot) {
        FutureTask<Command.Start> task = new FutureTask<>(() -> buildStart(schedule, slot));
        THREADS.newThread(task).start();
        try {
            return task.get(STATE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            if (OutOfMemory.caused(cause)) {
                throw new UnavailableException(text("schedule.outOfMemory"), cause);
            }
            throw new FermataException("The state for " + slot + " could not be made: " + Text.describe(cause), cause);
        } catch (TimeoutException e) {
            throw new FermataException(
                    "The state for " + slot + " was not made within " + STATE_TIMEOUT.toSeconds()
                            + " seconds. Move slow work into a step.",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException(text("schedule.interrupted"), e);
        } finally {
            task.cancel(true);
        }
    }

    private Command.Start buildStart(ScheduleRow schedule, Instant slot) {
        StoredStart start = schedule.rules()
                .storedStart()
                .orElseGet(() ->
                        StoredStart.of(requireNonNull(declaredSchedules.specs().get(schedule.key()))
                                .startFor(slot)));
        StartRequest request = start.toRequest(registry.newest(schedule.workflow()));
        Command.Start run =
                StartCommands.of(schedule.key().tenant(), request, registry).withSlot(slot);
        // The stored JSON keeps the fields that this instance's state class does not know.
        return start.isState() ? run.withState(start.input().toString()) : run;
    }
}
