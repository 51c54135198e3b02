package dev.fermata.internal.execution.sweep;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.write.BisectingRetry;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.instance.monitor.LogFields;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.SweepStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.suspension.SweepResult;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Expires overdue suspensions, oldest first, in one transaction for each batch. Any number of sweeps may run at once.
 *
 * <p>Candidates are found without locks and sent down the ordinary write path, which checks under the lock that each is
 * still pending. They are read in the order of their index, so a backlog is never sorted.
 */
@Singleton
public final class Sweep {
    private static final Logger LOG = LoggerFactory.getLogger(Sweep.class);

    /** A sweep that has found this many suspensions goes on with two batches at a time. Smaller ones need no thread. */
    private static final int PARALLEL_AFTER = 256;

    /** What one sweep has done so far. */
    static final class Counts implements SweepResult {
        private int expired;
        private int failed;
        private int busy;
        private Instant queriedAt = Instant.EPOCH;

        @Override
        public int expired() {
            return expired;
        }

        @Override
        public int failed() {
            return failed;
        }

        private synchronized void count(Reply reply) {
            expired += reply == Reply.APPLIED ? 1 : 0;
            busy += reply == Reply.BUSY ? 1 : 0;
        }

        private synchronized void countFailure() {
            failed++;
        }

        /** Whether it had to skip a suspension whose execution was locked. */
        boolean skippedAny() {
            return busy > 0;
        }

        /** The database's time at the last query for deadlines. */
        Instant queriedAt() {
            return queriedAt;
        }

        @Override
        public String toString() {
            return expired + " expired, " + failed + " failed";
        }
    }

    private final SweepStore store;
    private final WritePath writePath;
    private final int batchSize;

    @Inject
    Sweep(Storage storage, WritePath writePath, EngineSettings engineSettings) {
        this.store = storage.sweeps();
        this.writePath = writePath;
        this.batchSize = engineSettings.sweep().batchSize();
    }

    /** Sweeps one tenant, or all of them. */
    public SweepResult run(@Nullable String tenant) {
        return run(tenant, () -> true);
    }

    Counts run(@Nullable String tenant, BooleanSupplier shouldContinue) {
        Counts counts = new Counts();
        counts.queriedAt = sweep(SweepStore.Timer.DEADLINE, tenant, shouldContinue, counts);
        int expired = counts.expired;
        // Deadlines come first, and only they are counted.
        sweep(SweepStore.Timer.WAKE, tenant, shouldContinue, counts);
        counts.expired = expired;
        return counts;
    }

    /** Returns the database's time at the last query. */
    private Instant sweep(
            SweepStore.Timer timer, @Nullable String tenant, BooleanSupplier shouldContinue, Counts counts) {
        Instant queriedAt = Instant.EPOCH;
        SweepStore.Overdue last = null;
        try (SweepHelper helper = new SweepHelper()) {
            for (int batches = 0; shouldContinue.getAsBoolean(); batches++) {
                SweepStore.Found found = store.overdue(timer, tenant, last, batchSize);
                queriedAt = found.now();
                List<SweepStore.Overdue> batch = fitInMemory(found.overdue());
                if (batch.isEmpty()) {
                    break;
                }
                Runnable expiring = () -> BisectingRetry.commit(
                        batch, some -> expire(some, counts), (failed, failure) -> backOff(failed, failure, counts));
                if (batches < PARALLEL_AFTER / batchSize) {
                    expiring.run();
                } else {
                    helper.run(expiring);
                }
                last = Iterables.getLast(batch);
                if (batch.size() == found.overdue().size() && batch.size() < batchSize) {
                    break;
                }
            }
        }
        return queriedAt;
    }

    private void expire(List<SweepStore.Overdue> batch, Counts counts) {
        List<CommandResult> results = writePath.commit(
                Lists.transform(batch, overdue -> new Command.Expire(overdue.executionId(), overdue.suspensionId())));
        results.forEach(result -> counts.count(result.reply()));
    }

    private void backOff(SweepStore.Overdue item, RuntimeException failure, Counts counts) {
        if (failure instanceof ContentionException) {
            counts.count(Reply.BUSY);
            return;
        }
        counts.countFailure();
        Duration delay = Backoff.FOR_ITEMS.after(item.failures());
        try (MDC.MDCCloseable ignored = LogFields.ofExecutionId(item.executionId())) {
            LOG.error(
                    "Suspension {} could not be expired, and is tried again in {}.",
                    item.suspensionId(),
                    delay,
                    failure);
        }
        store.backOff(item.suspensionId(), delay, Text.describe(failure));
    }

    /** The longest prefix within the byte limit of a batch, and at least one item. */
    private static List<SweepStore.Overdue> fitInMemory(List<SweepStore.Overdue> overdue) {
        int count = 0;
        for (long bytes = 0; count < overdue.size(); count++) {
            bytes += overdue.get(count).bytes();
            if (count > 0 && bytes > Limits.BATCH_BYTES) {
                break;
            }
        }
        return overdue.subList(0, count);
    }
}
