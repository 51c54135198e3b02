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
 * Records the periods in which this instance could accept votes. If it is killed, pauses or loses the database, the
 * period ends at its last write, so downtime can be overestimated but never underestimated. Pauses are detected by the
 * instance's own clocks, so moving the database's clock in a test causes no downtime.
 */
@Singleton
public final class UptimeRecorder implements Service {
    private static final Duration TICK = ofSeconds(1);
    private static final Duration MAX_PAUSE = ofSeconds(5);
    private static final int TICKS_BETWEEN_WRITES = 10;
    private static final Duration RETENTION = ofDays(366);

    /**
     * A period, and when it was last known to be unbroken. The wall clock is needed because it also runs while a
     * machine sleeps.
     */
    private record Running(UptimeStore.Period period, long nanos, long millis) {
        static Running now(UptimeStore.Period period) {
            return new Running(period, System.nanoTime(), System.currentTimeMillis());
        }

        boolean hasPaused() {
            return System.nanoTime() - nanos > MAX_PAUSE.toNanos()
                    || System.currentTimeMillis() - millis > MAX_PAUSE.toMillis();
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
     * The downtime since the oldest suspension that is due for an automatic approval was opened. Reads nothing if none
     * is due.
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
            running.set(Running.now(store.begin(Ids.next(), RETENTION)));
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
