package dev.fermata.internal.instance.assembly;

import dev.fermata.Fermata;
import dev.fermata.internal.event.relay.EventRelay;
import dev.fermata.internal.execution.notice.NoticeProcessor;
import dev.fermata.internal.execution.worker.Workers;
import dev.fermata.internal.queue.tracking.MessageDispatcher;
import dev.fermata.internal.queue.tracking.MessagePurgeJob;
import dev.fermata.internal.schedule.ScheduleJob;
import jakarta.inject.Inject;

/** What the test kit needs of a node whose clock it moves, and the way to what the server and the metrics need. */
public record EngineAccess(
        Workers workers,
        NoticeProcessor messenger,
        EventRelay relay,
        MessageDispatcher dispatcher,
        MessagePurgeJob purge,
        ScheduleJob schedules,
        NotificationAccess outreach,
        MetricsAccess instruments) {
    @Inject
    public EngineAccess {}

    public static EngineAccess of(Fermata fermata) {
        return Engine.of(fermata).controls();
    }

    /** Has the loops look for what is due, since they cannot tell that the clock has jumped. */
    public void wake() {
        workers.mayCommitSoon();
        messenger.mayCommitSoon();
        relay.mayCommitSoon();
        dispatcher.wake();
    }
}
