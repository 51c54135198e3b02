package dev.fermata.internal.schedule;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.api.view.StartedView;
import dev.fermata.internal.execution.admission.StartCommands;
import dev.fermata.internal.schedule.timetable.RunRow;
import dev.fermata.internal.schedule.timetable.ScheduleCursor;
import dev.fermata.internal.schedule.timetable.ScheduleDefinition;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.schedule.timetable.ScheduleRules;
import dev.fermata.internal.schedule.timetable.StoredStart;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.Schedule;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Schedules;
import dev.fermata.schedule.Timetable;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One tenant's schedules. */
public final class SchedulesApi implements Schedules {
    private static final Logger LOG = LoggerFactory.getLogger(SchedulesApi.class);

    /** Makes each tenant's view, and holds what they share. */
    @Singleton
    public static final class Factory {
        private final Storage storage;
        private final RunStarter runStarter;
        private final ScheduleFirer scheduleFirer;
        private final ScheduleJob job;

        @Inject
        Factory(Storage storage, RunStarter runStarter, ScheduleFirer scheduleFirer, ScheduleJob job) {
            this.storage = storage;
            this.runStarter = runStarter;
            this.scheduleFirer = scheduleFirer;
            this.job = job;
        }

        public Schedules of(String tenant, @Nullable Transaction joined) {
            return new SchedulesApi(this, tenant, joined);
        }
    }

    private final Factory shared;
    private final String tenant;
    private final @Nullable Transaction joined;
    private final ScheduleStore store;

    private SchedulesApi(Factory shared, String tenant, @Nullable Transaction joined) {
        this.shared = shared;
        this.tenant = tenant;
        this.joined = joined;
        this.store = joined == null
                ? shared.storage.schedules()
                : shared.storage.schedules().within(joined);
    }

    @Override
    public Started<Schedule> create(ScheduleSpec given) {
        ScheduleDefinition spec = ScheduleDefinition.of(given);
        if (spec.dependsOnSlot()) {
            throw new InvalidInputException(text("schedule.stateFromCode", Text.quote(spec.name())));
        }
        Instant now = store.now();
        StartRequest start = spec.startFor(now);
        shared.runStarter.validate(tenant, start);
        ScheduleRow.Key key = key(spec.name());
        Optional<ScheduleRow> existing = store.find(key);
        // An equal state may be written with its sets in another order.
        StoredStart stored = existing.flatMap(row -> row.rules().storedStart())
                .filter(earlier -> earlier.isState() && StartCommands.hasState(start, earlier.input()))
                .orElseGet(() -> StoredStart.of(start));
        ScheduleRules rules = ScheduleRules.of(spec, stored);
        ScheduleCursor first = ScheduleCursor.beginningAt(rules.timetable().requireSlotAfter(now));
        if (store.count(tenant) >= Limits.SCHEDULES && existing.isEmpty()) {
            throw new InvalidInputException(text("schedule.tooMany", Limits.SCHEDULES));
        }
        return write(writer -> {
            boolean isNew = writer.insert(Ids.next(), key, rules, first);
            return new StartedView<>(
                    writer.find(key)
                            .filter(row -> row.rules().sameAs(rules))
                            .orElseThrow(
                                    () -> new KeyConflictException(text("schedule.nameTaken", Text.quote(key.name())))),
                    isNew);
        });
    }

    @Override
    public Optional<Schedule> find(String name) {
        return store.find(key(name)).map(Schedule.class::cast);
    }

    @Override
    public ScheduleRow get(String name) {
        return store.find(key(name)).orElseThrow(() -> notFound(name));
    }

    @Override
    public Page<Schedule> list(PageRequest page) {
        return store.list(tenant, page).map(Schedule.class::cast);
    }

    @Override
    public List<Instant> preview(String name, int count) {
        ScheduleRow schedule = get(name);
        return schedule.timetable().slotsAfter(schedule.now(), count);
    }

    @Override
    public List<Instant> preview(Timetable timetable, int count) {
        return timetable.slotsAfter(store.now(), count);
    }

    @Override
    public Schedule pause(String name) {
        return pauseAs(name, null);
    }

    @Override
    public Schedule pause(String name, Actor actor) {
        if (!actor.hasRole(Role.ADMIN)) {
            throw new NotAllowedException(text("schedule.pauseNeedsAdmin", Text.quote(actor.id())));
        }
        return pauseAs(name, actor.id());
    }

    @Override
    public Schedule resume(String name) {
        return change(name, (writer, schedule) -> {
            if (!schedule.isPaused()) {
                return schedule;
            }
            return makeDue(
                    writer,
                    schedule,
                    false,
                    schedule.rules().timetable().slots().after(schedule.now()));
        });
    }

    @Override
    public Run runNow(String name) {
        return runManually(name, null);
    }

    @Override
    public Run runNow(String name, String key) {
        return runManually(name, Checks.key("key", key));
    }

    private Run runManually(String name, @Nullable String key) {
        record Queued(UUID scheduleId, RunRow run) {}
        Queued queued = change(name, (writer, schedule) -> {
            Optional<RunRow> earlier = key == null
                    ? Optional.empty()
                    : writer.runsOf(schedule.id()).withKey(key);
            if (earlier.isPresent()) {
                return new Queued(schedule.id(), earlier.get());
            }
            RunRow run = ManualRuns.now(writer, schedule);
            enqueue(writer, schedule, List.of(run));
            if (key != null) {
                writer.runsOf(schedule.id()).setKey(run.slot(), key);
            }
            return new Queued(schedule.id(), run);
        });
        if (joined != null) {
            return queued.run();
        }
        try {
            shared.scheduleFirer.fire(queued.scheduleId(), TransitionStore.LockMode.WAIT);
            return store.runsOf(queued.scheduleId()).at(List.of(queued.run().slot())).stream()
                    .findAny()
                    .orElse(queued.run());
        } catch (UnavailableException e) {
            // The run is committed. An error would make the caller retry, and add a second one.
            LOG.debug("A manual run is queued, and will start when the database is back", e);
            return queued.run();
        }
    }

    @Override
    public List<Instant> backfill(String name, Instant from, Instant to) {
        return change(name, (writer, schedule) -> {
            List<RunRow> runs = ManualRuns.backfill(writer, schedule, from, to);
            enqueue(writer, schedule, runs);
            return runs.stream().map(RunRow::slot).toList();
        });
    }

    @Override
    public Page<Run> runs(String name, PageRequest page) {
        return store.runsOf(get(name).id()).list(page).map(Run.class::cast);
    }

    @Override
    public boolean delete(String name) {
        ScheduleRow.Key key = key(name);
        if (shared.runStarter.filter().declaredWorkflows().containsKey(key)) {
            throw new InvalidInputException(text("schedule.deleteDeclared", Text.quote(name)));
        }
        return write(writer -> writer.delete(key));
    }

    private Schedule pauseAs(String name, @Nullable String actor) {
        return change(
                name,
                (writer, schedule) -> schedule.isPaused()
                        ? schedule
                        : save(writer, schedule, schedule.cursor().pause(actor, schedule.now())));
    }

    private static void enqueue(ScheduleStore writer, ScheduleRow schedule, List<RunRow> runs) {
        writer.runsOf(schedule.id()).put(runs);
        makeDue(writer, schedule, schedule.isPaused(), schedule.nextSlot());
    }

    private static ScheduleRow makeDue(
            ScheduleStore writer, ScheduleRow schedule, boolean paused, Optional<Instant> nextSlot) {
        return save(writer, schedule, schedule.cursor().changed(paused, nextSlot.orElse(null), schedule.now()));
    }

    private static ScheduleRow save(ScheduleStore writer, ScheduleRow schedule, ScheduleCursor cursor) {
        writer.save(schedule, cursor, TransitionStore.LockMode.WAIT);
        return writer.find(schedule.id()).orElseThrow();
    }

    private <T> T change(String name, BiFunction<ScheduleStore, ScheduleRow, T> underLock) {
        ScheduleRow.Key key = key(name);
        return write(writer -> underLock.apply(writer, writer.lock(key).orElseThrow(() -> notFound(name))));
    }

    private <T> T write(Function<ScheduleStore, T> statements) {
        if (joined != null) {
            return statements.apply(store);
        }
        try (Transaction own = shared.storage.begin()) {
            T result = statements.apply(store.within(own));
            own.commit();
            shared.job.wake();
            return result;
        }
    }

    private ScheduleRow.Key key(String name) {
        return new ScheduleRow.Key(tenant, Checks.key(text("schedule.subject.name"), name));
    }

    private static NotFoundException notFound(String name) {
        return new NotFoundException(text("schedule.notFound", Text.quote(name)));
    }
}
