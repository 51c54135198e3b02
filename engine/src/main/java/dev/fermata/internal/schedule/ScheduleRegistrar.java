package dev.fermata.internal.schedule;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.schedule.timetable.Recurrence;
import dev.fermata.internal.schedule.timetable.ScheduleCursor;
import dev.fermata.internal.schedule.timetable.ScheduleDefinition;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.schedule.timetable.ScheduleRules;
import dev.fermata.internal.schedule.timetable.Slots;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.text.Text;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores this instance's declared schedules at start-up. They replace the stored rules, but a paused schedule stays
 * paused.
 */
@Singleton
public final class ScheduleRegistrar implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(ScheduleRegistrar.class);

    private final Storage storage;
    private final DeclaredSchedules declaredSchedules;
    private final RunStarter runStarter;

    @Inject
    ScheduleRegistrar(Storage storage, DeclaredSchedules declaredSchedules, RunStarter runStarter) {
        this.storage = storage;
        this.declaredSchedules = declaredSchedules;
        this.runStarter = runStarter;
    }

    @Override
    public void start() {
        // All are checked first, so that an instance that cannot start changes none.
        declaredSchedules.specs().forEach(this::check);
        declaredSchedules.specs().forEach((key, spec) -> declare(key, ScheduleRules.of(spec, null)));
    }

    private void check(ScheduleRow.Key key, ScheduleDefinition spec) {
        if (!runStarter.filter().workflows().contains(spec.workflow())) {
            throw new InvalidInputException(text(
                    "schedule.workflowNotRegistered",
                    Text.quote(key.name()),
                    Text.quote(key.tenant()),
                    Text.quote(spec.workflow())));
        }
        ScheduleStore store = storage.schedules();
        // A timetable that has no slot left must not keep the application from starting.
        if (store.find(key)
                .filter(stored -> stored.timetable().equals(spec.timetable()))
                .isEmpty()) {
            Recurrence.of(spec.timetable()).requireSlotAfter(store.now());
        }
        if (!spec.dependsOnSlot()) {
            runStarter.validate(key.tenant(), spec.startFor(Instant.EPOCH));
        }
    }

    private void declare(ScheduleRow.Key key, ScheduleRules rules) {
        try (Transaction transaction = storage.begin()) {
            ScheduleStore store = storage.schedules().within(transaction);
            Slots slots = rules.timetable().slots();
            if (!store.insert(
                    Ids.next(),
                    key,
                    rules,
                    ScheduleCursor.beginningAt(slots.after(store.now()).orElse(null)))) {
                store.lock(key).ifPresent(stored -> redeclare(store, stored, rules, slots));
            }
            transaction.commit();
        }
    }

    private static void redeclare(ScheduleStore store, ScheduleRow stored, ScheduleRules rules, Slots slots) {
        if (!stored.rules().equals(rules)) {
            LOG.info("The {} takes this instance's declaration: {}", stored, rules);
            store.replaceRules(stored.id(), rules);
        }
        // If the schedule is behind, a new timetable catches up from the same time.
        Instant from = stored.nextSlot()
                .filter(stored.now()::isAfter)
                .map(missed -> missed.minusSeconds(1))
                .orElse(stored.now());
        Instant nextSlot = stored.isPaused() ? null : slots.after(from).orElse(null);
        store.save(
                stored,
                stored.cursor().changed(stored.isPaused(), nextSlot, stored.now()),
                TransitionStore.LockMode.WAIT);
    }
}
