package dev.fermata.internal.execution.write;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;

import dev.fermata.error.FermataException;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.execution.transition.Downtime;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.store.UptimeStore;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Records that this engine is there to take votes. A period ends at its last write if the engine is killed, pauses or
 * loses the database, so downtime can be counted too long but not too short. Only the engine's own clocks show a pause,
 * so moving the database's clock in a test makes no downtime.
 */
@Singleton
public final class UptimeRecorder implements Service {
    private static final Duration TICK = ofSeconds(1);
    private static final Duration LONGEST_PAUSE = ofSeconds(5);
    private static final int TICKS_BETWEEN_WRITES = 10;
    private static final Duration REMEMBERED = ofDays(366);

    /** A period, and when the engine last knew it to be unbroken. The wall clock also runs while a machine sleeps. */
    private record Running(UptimeStore.Period period, long nanos, long millis) {
        static Running now(UptimeStore.Period period) {
            return new Running(period, System.nanoTime(), System.currentTimeMillis());
        }

        boolean hasPaused() {
            return System.nanoTime() - nanos > LONGEST_PAUSE.toNanos()
                    || System.currentTimeMillis() - millis > LONGEST_PAUSE.toMillis();
        }
    }

    private final UptimeStore store;
    private final PollingLoop loop;
    private final AtomicReference<@Nullable Running> running = new AtomicReference<>();
    private int ticks;

    @Inject
    UptimeRecorder(Storage storage, JobHealth jobHealth) {
        this.store = storage.uptime();
        this.loop = new PollingLoop("uptime", TICK, jobHealth, this::tick);
    }

    @Override
    public void start() {
        tick();
        loop.start();
    }

    @Override
    public void stop() {
        loop.stop();
        try {
            unbroken().ifPresent(now -> store.extend(now.period()));
        } catch (FermataException ignored) {
            // The period ends at its last write.
        }
    }

    /** Ends the period, because the database has not answered. */
    public void interrupt() {
        running.set(null);
    }

    /**
     * The downtime in the lives of those suspensions that are due for an automatic approval. Reads nothing if none is.
     */
    Downtime downtime(Transaction transaction, TransitionStore.Locked locked) {
        return locked.snapshots().values().stream()
                .flatMap(snapshot -> snapshot.suspensions().values().stream())
                .filter(suspension -> suspension.isDueForApproval(locked.now()))
                .map(SuspensionRow::createdAt)
                .min(Comparator.naturalOrder())
                .filter(locked.now()::isAfter)
                .map(since -> Downtime.between(
                        since,
                        locked.now(),
                        store.since(
                                transaction,
                                since,
                                unbroken().map(Running::period).orElse(null))))
                .orElse(Downtime.NONE);
    }

    private Optional<Running> unbroken() {
        return Optional.ofNullable(running.get()).filter(now -> !now.hasPaused());
    }

    private void tick() {
        Running before = unbroken().orElse(null);
        if (before == null) {
            running.set(Running.now(store.begin(Ids.next(), REMEMBERED)));
        } else if (++ticks % TICKS_BETWEEN_WRITES != 0) {
            running.compareAndSet(before, Running.now(before.period()));
        } else {
            extend(before);
        }
    }

    private void extend(Running before) {
        Running after = null;
        try {
            after = store.extend(before.period()).map(Running::now).orElse(null);
        } finally {
            running.compareAndSet(before, after);
        }
    }
}
