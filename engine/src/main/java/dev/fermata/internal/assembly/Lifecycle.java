package dev.fermata.internal.assembly;

import com.google.common.collect.Lists;
import com.google.inject.Injector;
import dev.fermata.internal.await.Waiters;
import dev.fermata.internal.background.Alarms;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.cluster.Peers;
import dev.fermata.internal.cluster.Presence;
import dev.fermata.internal.notice.Messenger;
import dev.fermata.internal.relay.Relay;
import dev.fermata.internal.retention.RetentionJob;
import dev.fermata.internal.schedule.Declarer;
import dev.fermata.internal.schedule.ScheduleJob;
import dev.fermata.internal.sending.Outlets;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.sweep.SweepJob;
import dev.fermata.internal.tracking.Dispatcher;
import dev.fermata.internal.tracking.Intake;
import dev.fermata.internal.tracking.Purge;
import dev.fermata.internal.worker.Leases;
import dev.fermata.internal.worker.Workers;
import dev.fermata.internal.write.CommitObserver;
import dev.fermata.internal.write.GroupCommit;
import dev.fermata.internal.write.Uptime;
import dev.fermata.internal.write.WritePath;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a node's services in order, and stops them in the reverse. */
@Singleton
final class Lifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);

    /**
     * Each may need those before it until it has stopped. So intake stops first, the workers drain while commits and
     * heartbeats go on, and other nodes are told last.
     */
    private static final List<Class<? extends Service>> ORDER = List.of(
            Uptime.class,
            Declarer.class,
            Presence.class,
            Peers.class,
            Leases.class,
            GroupCommit.class,
            Waiters.class,
            Outlets.class,
            Relay.class,
            Messenger.class,
            Workers.class,
            Purge.class,
            RetentionJob.class,
            Dispatcher.class,
            Intake.class,
            Alarms.class,
            ScheduleJob.class,
            SweepJob.class);

    private final Storage storage;
    private final Leases leases;
    private final List<Service> services = new ArrayList<>();
    private boolean stopped;

    @Inject
    Lifecycle(Storage storage, WritePath writePath, Injector parts) {
        this.storage = storage;
        this.leases = parts.getInstance(Leases.class);
        for (Class<? extends Service> type : ORDER) {
            Service service = parts.getInstance(type);
            services.add(service);
            if (service instanceof CommitObserver observer) {
                writePath.observe(observer);
            }
        }
    }

    void start() {
        try {
            services.forEach(Service::start);
        } catch (RuntimeException e) {
            stop();
            throw e;
        }
    }

    synchronized void stop() {
        if (stopped) {
            return;
        }
        stopped = true;
        for (Service service : Lists.reverse(services)) {
            try {
                service.stop();
            } catch (RuntimeException e) {
                LOG.error(
                        "{} did not stop cleanly. The shutdown goes on.",
                        service.getClass().getSimpleName(),
                        e);
            }
        }
        leases.closeAfterLastAttempt(storage);
    }
}
