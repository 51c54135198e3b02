package dev.fermata.internal.event.relay;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.instance.cluster.PeerNotifier;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.text.Text;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each of this instance's subscriptions its own worker, so that one listener never delays another. */
@Singleton
public final class EventRelay implements Service, CommitObserver {
    private final OutboxStore outbox;
    private final PeerNotifier peers;
    private final List<Subscription> subscriptions;
    private final Settings settings;
    private final JobHealth jobHealth;
    private final Map<String, SubscriptionWorker> workers = new ConcurrentHashMap<>();

    @Inject
    EventRelay(
            Storage storage,
            List<Subscription> subscriptions,
            Settings settings,
            PeerNotifier peers,
            JobHealth jobHealth) {
        this.outbox = storage.outbox();
        this.peers = peers;
        this.settings = settings;
        this.jobHealth = jobHealth;
        this.subscriptions = subscriptions;
        subscriptions.forEach(
                each -> workers.put(each.name(), new SubscriptionWorker(each, outbox, settings, jobHealth)));
    }

    @Override
    public void start() {
        subscriptions.forEach(each -> outbox.subscribe(each.name(), each.types()));
        peers.on(PeerNotifier.Topic.EVENTS, () -> workers.values().forEach(SubscriptionWorker::wake));
        workers.values().forEach(SubscriptionWorker::start);
    }

    /** Subscribes on a running instance. The result stops the deliveries, and leaves the subscription stored. */
    public synchronized Runnable add(Subscription subscription) {
        String name = subscription.name();
        if (workers.containsKey(name)) {
            throw new InvalidInputException(text("subscription.nameTaken", Text.quote(name)));
        }
        outbox.subscribe(name, subscription.types());
        SubscriptionWorker worker = new SubscriptionWorker(subscription, outbox, settings, jobHealth);
        workers.put(name, worker);
        worker.start();
        return () -> stop(name, worker);
    }

    @Override
    public void stop() {
        workers.forEach(this::stop);
    }

    private void stop(String name, SubscriptionWorker worker) {
        if (workers.remove(name, worker)) {
            worker.stop();
        }
    }

    @Override
    public void committed(Committed commit) {
        for (String subscription : commit.subscriptions()) {
            SubscriptionWorker worker = workers.get(subscription);
            if (worker == null) {
                peers.announce(PeerNotifier.Topic.EVENTS);
            } else {
                worker.wake();
            }
        }
    }

    @Override
    public void mayCommitSoon() {
        workers.values().forEach(SubscriptionWorker::expectSoon);
    }
}
