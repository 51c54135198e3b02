package dev.fermata.metrics;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Ticker;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Table;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.addon.store.BacklogStore;
import dev.fermata.internal.addon.store.BacklogStore.Backlog;
import dev.fermata.internal.addon.store.BacklogStore.Kind;
import dev.fermata.internal.background.Threads;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the backlogs when asked, one reading at a time, on a thread that a scrape can stop waiting for. */
final class BacklogReader {
    private static final Logger LOG = LoggerFactory.getLogger(BacklogReader.class);
    private static final ThreadFactory THREADS = Threads.named("metrics");

    private static final int MAX_COUNT = 100_000;
    private static final Duration FRESH_FOR = Duration.ofSeconds(5);

    /** Counted from the reading's start, so that the gauges of one scrape do not each wait this long. */
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** How long the last reading is used while the next is slow. Otherwise a slow database would show no backlog. */
    private static final Duration USABLE_FOR = Duration.ofSeconds(90);

    private final BacklogStore store;
    private final Ticker ticker;
    private @Nullable Table<Kind, String, Backlog> last;
    private boolean reading;
    private long timesOutAt;
    private long endedAt;

    BacklogReader(BacklogStore store, Ticker ticker) {
        this.store = store;
        this.ticker = ticker;
        this.endedAt = ticker.read() - USABLE_FOR.toNanos();
    }

    /** The backlogs by kind and name. Empty if they could not be read. */
    synchronized Optional<Table<Kind, String, Backlog>> current() {
        if (!reading && !endedWithin(FRESH_FOR)) {
            THREADS.newThread(this::read).start();
            reading = true;
            timesOutAt = System.nanoTime() + TIMEOUT.toNanos();
        }
        try {
            while (reading && timesOutAt - System.nanoTime() > 0) {
                NANOSECONDS.timedWait(this, timesOutAt - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return endedWithin(USABLE_FOR) ? Optional.ofNullable(last) : Optional.empty();
    }

    private void read() {
        Table<Kind, String, Backlog> backlogs = null;
        try {
            backlogs = store.read(MAX_COUNT).stream()
                    .collect(ImmutableTable.toImmutableTable(Backlog::kind, Backlog::name, backlog -> backlog));
        } catch (UnavailableException outage) {
            LOG.debug("The backlogs could not be read.", outage);
        } catch (RuntimeException e) {
            LOG.warn("The backlogs could not be read. Their gauges have no value until they can.", e);
        } finally {
            finish(backlogs);
        }
    }

    private synchronized void finish(@Nullable Table<Kind, String, Backlog> backlogs) {
        last = backlogs;
        reading = false;
        endedAt = ticker.read();
        notifyAll();
    }

    private boolean endedWithin(Duration time) {
        return ticker.read() - endedAt < time.toNanos();
    }
}
