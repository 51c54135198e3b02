package dev.fermata.internal.event.relay;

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

/** Gives each of this node's subscriptions a courier of its own, so that one listener never holds up another. */
@Singleton
public final class EventRelay implements Service, CommitObserver {
    private final OutboxStore outbox;
    private final PeerNotifier peers;
    private final List<Subscription> subscriptions;
    private final Settings settings;
    private final JobHealth jobHealth;
    private final Map<String, SubscriptionWorker> couriers = new ConcurrentHashMap<>();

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
                each -> couriers.put(each.name(), new SubscriptionWorker(each, outbox, settings, jobHealth)));
    }

    @Override
    public void start() {
        subscriptions.forEach(each -> outbox.subscribe(each.name(), each.types()));
        peers.on(PeerNotifier.Topic.EVENTS, () -> couriers.values().forEach(SubscriptionWorker::wake));
        couriers.values().forEach(SubscriptionWorker::start);
    }

    /** Subscribes on a running node. The result stops the deliveries, and leaves the subscription stored. */
    public synchronized Runnable add(Subscription subscription) {
        String name = subscription.name();
        if (couriers.containsKey(name)) {
            throw new InvalidInputException("There are two subscriptions named " + Text.quote(name) + ".");
        }
        outbox.subscribe(name, subscription.types());
        SubscriptionWorker subscriptionWorker = new SubscriptionWorker(subscription, outbox, settings, jobHealth);
        couriers.put(name, subscriptionWorker);
        subscriptionWorker.start();
        return () -> stop(name, subscriptionWorker);
    }

    @Override
    public void stop() {
        couriers.forEach(this::stop);
    }

    private void stop(String name, SubscriptionWorker subscriptionWorker) {
        if (couriers.remove(name, subscriptionWorker)) {
            subscriptionWorker.stop();
            jobHealth.working(SubscriptionWorker.jobOf(name));
        }
    }

    @Override
    public void committed(Committed commit) {
        for (String subscription : commit.subscriptions()) {
            SubscriptionWorker subscriptionWorker = couriers.get(subscription);
            if (subscriptionWorker == null) {
                peers.announce(PeerNotifier.Topic.EVENTS);
            } else {
                subscriptionWorker.wake();
            }
        }
    }

    @Override
    public void mayCommitSoon() {
        couriers.values().forEach(SubscriptionWorker::expectSoon);
    }
}
