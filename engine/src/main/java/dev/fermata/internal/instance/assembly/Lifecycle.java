package dev.fermata.internal.instance.assembly;

import com.google.common.collect.Lists;
import com.google.inject.Injector;
import dev.fermata.internal.background.JobScheduler;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.event.relay.EventRelay;
import dev.fermata.internal.execution.await.Waiters;
import dev.fermata.internal.execution.notice.NoticeProcessor;
import dev.fermata.internal.execution.sweep.SweepJob;
import dev.fermata.internal.execution.worker.Leases;
import dev.fermata.internal.execution.worker.Workers;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.GroupCommit;
import dev.fermata.internal.execution.write.UptimeRecorder;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.instance.cluster.PeerNotifier;
import dev.fermata.internal.instance.cluster.VersionHeartbeat;
import dev.fermata.internal.queue.sending.DestinationSenders;
import dev.fermata.internal.queue.tracking.MessageDispatcher;
import dev.fermata.internal.queue.tracking.MessagePurgeJob;
import dev.fermata.internal.queue.tracking.QueueIntake;
import dev.fermata.internal.retention.RetentionJob;
import dev.fermata.internal.schedule.ScheduleJob;
import dev.fermata.internal.schedule.ScheduleRegistrar;
import dev.fermata.internal.store.Storage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts an instance's services in order, and stops them in the reverse. */
@Singleton
final class Lifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);

    /**
     * Each may need those before it until it has stopped. So intake stops first, the workers drain while commits and
     * heartbeats continue, and other instances are notified last.
     */
    private static final List<Class<? extends Service>> ORDER = List.of(
            UptimeRecorder.class,
            ScheduleRegistrar.class,
            VersionHeartbeat.class,
            PeerNotifier.class,
            Leases.class,
            GroupCommit.class,
            Waiters.class,
            DestinationSenders.class,
            EventRelay.class,
            NoticeProcessor.class,
            Workers.class,
            MessagePurgeJob.class,
            RetentionJob.class,
            MessageDispatcher.class,
            QueueIntake.class,
            JobScheduler.class,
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
                        "{} did not stop cleanly. The shutdown continues.",
                        service.getClass().getSimpleName(),
                        e);
            }
        }
        leases.closeAfterLastAttempt(storage);
    }
}
