package dev.fermata.internal.addon;

import com.google.inject.Inject;
import dev.fermata.internal.event.relay.EventRelay;
import dev.fermata.internal.execution.notice.NoticeProcessor;
import dev.fermata.internal.execution.worker.Workers;
import dev.fermata.internal.queue.tracking.MessageDispatcher;
import dev.fermata.internal.queue.tracking.MessagePurgeJob;
import dev.fermata.internal.schedule.ScheduleJob;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Drives the background jobs for a test that moves the database's clock, which they would not notice by themselves. */
public final class TestControl {
    private final Workers workers;
    private final NoticeProcessor notices;
    private final EventRelay relay;
    private final MessageDispatcher dispatcher;
    private final MessagePurgeJob messagePurge;
    private final ScheduleJob schedules;

    @Inject
    TestControl(
            Workers workers,
            NoticeProcessor notices,
            EventRelay relay,
            MessageDispatcher dispatcher,
            MessagePurgeJob messagePurge,
            ScheduleJob schedules) {
        this.workers = workers;
        this.notices = notices;
        this.relay = relay;
        this.dispatcher = dispatcher;
        this.messagePurge = messagePurge;
        this.schedules = schedules;
    }

    /** Makes the polling loops look for due work, notices, events and tracked messages. */
    public void wakeLoops() {
        workers.mayCommitSoon();
        notices.mayCommitSoon();
        relay.mayCommitSoon();
        dispatcher.wake();
    }

    /** Returns false if a worker is still busy after the timeout. */
    public boolean awaitIdleWorkers(Duration timeout) {
        return workers.awaitIdle(timeout);
    }

    /** Returns false if no schedule was due. */
    public boolean fireDueSchedules() {
        return schedules.fireDue();
    }

    public Optional<Instant> nextScheduleDueAt() {
        return schedules.nextDueAt();
    }

    /** Deletes one batch of the tracked messages that have been kept long enough. */
    public void purgeMessages() {
        messagePurge.purgeBatch();
    }
}
