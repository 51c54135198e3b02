package dev.fermata.internal.event.relay;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.background.lease.LeasedQueue;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.instance.cluster.PeerNotifier;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.text.Text;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each of this instance's subscriptions its own queue, so that one listener never delays another. */
@Singleton
public final class EventRelay implements Service, CommitObserver {
    private final OutboxStore outbox;
    private final PeerNotifier peers;
    private final List<Subscription> subscriptions;
    private final EngineSettings engineSettings;
    private final JobHealth jobHealth;
    private final Map<String, LeasedQueue<?, ?>> queues = new ConcurrentHashMap<>();

    @Inject
    EventRelay(
            Storage storage,
            List<Subscription> subscriptions,
            EngineSettings engineSettings,
            PeerNotifier peers,
            JobHealth jobHealth) {
        this.outbox = storage.outbox();
        this.peers = peers;
        this.engineSettings = engineSettings;
        this.jobHealth = jobHealth;
        this.subscriptions = subscriptions;
        subscriptions.forEach(
                each -> queues.put(each.name(), new SubscriptionWorker(each, outbox, engineSettings, jobHealth).queue));
    }

    @Override
    public void start() {
        subscriptions.forEach(each -> outbox.subscribe(each.name(), each.types()));
        peers.on(PeerNotifier.Topic.EVENTS, () -> queues.values().forEach(LeasedQueue::wake));
        queues.values().forEach(LeasedQueue::start);
    }

    /** Subscribes on a running instance. The result stops the deliveries, and leaves the subscription stored. */
    public synchronized Runnable add(Subscription subscription) {
        String name = subscription.name();
        if (queues.containsKey(name)) {
            throw new InvalidInputException(text("subscription.nameTaken", Text.quote(name)));
        }
        outbox.subscribe(name, subscription.types());
        LeasedQueue<?, ?> queue = new SubscriptionWorker(subscription, outbox, engineSettings, jobHealth).queue;
        queues.put(name, queue);
        queue.start();
        return () -> stop(name, queue);
    }

    @Override
    public void stop() {
        queues.forEach(this::stop);
    }

    private void stop(String name, LeasedQueue<?, ?> queue) {
        if (queues.remove(name, queue)) {
            queue.stop(Threads.STOP_TIMEOUT, Duration.ZERO);
        }
    }

    @Override
    public void committed(Committed commit) {
        for (String subscription : commit.subscriptions()) {
            LeasedQueue<?, ?> queue = queues.get(subscription);
            if (queue == null) {
                peers.announce(PeerNotifier.Topic.EVENTS);
            } else {
                queue.wake();
            }
        }
    }

    @Override
    public void mayCommitSoon() {
        queues.values().forEach(LeasedQueue::expectSoon);
    }
}
