package dev.fermata.internal.assembly;

import dev.fermata.Fermata;
import dev.fermata.internal.notice.Messenger;
import dev.fermata.internal.relay.Relay;
import dev.fermata.internal.schedule.ScheduleJob;
import dev.fermata.internal.tracking.Dispatcher;
import dev.fermata.internal.tracking.Purge;
import dev.fermata.internal.worker.Workers;
import jakarta.inject.Inject;

/** What the test kit needs of a node whose clock it moves, and the way to what the server and the metrics need. */
public record Controls(
        Workers workers,
        Messenger messenger,
        Relay relay,
        Dispatcher dispatcher,
        Purge purge,
        ScheduleJob schedules,
        Outreach outreach,
        Instruments instruments) {
    @Inject
    public Controls {}

    public static Controls of(Fermata fermata) {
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
