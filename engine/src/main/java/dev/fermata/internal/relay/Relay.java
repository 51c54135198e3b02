package dev.fermata.internal.relay;

import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.node.Peers;
import dev.fermata.internal.node.Settings;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.write.CommitObserver;
import dev.fermata.internal.write.Committed;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each of this node's subscriptions a courier of its own, so that one listener never holds up another. */
@Singleton
public final class Relay implements Service, CommitObserver {
    private final OutboxStore outbox;
    private final Peers peers;
    private final List<Subscription> subscriptions;
    private final Map<String, Courier> couriers = new HashMap<>();

    @Inject
    Relay(Storage storage, List<Subscription> subscriptions, Settings settings, Peers peers, Vitals vitals) {
        this.outbox = storage.outbox();
        this.peers = peers;
        this.subscriptions = subscriptions;
        subscriptions.forEach(each -> couriers.put(each.name(), new Courier(each, outbox, settings, vitals)));
    }

    @Override
    public void start() {
        subscriptions.forEach(each -> outbox.subscribe(each.name(), each.types()));
        for (Courier courier : couriers.values()) {
            peers.on(Peers.Topic.EVENTS, courier::wake);
            courier.start();
        }
    }

    @Override
    public void stop() {
        couriers.values().forEach(Courier::stop);
    }

    @Override
    public void committed(Committed commit) {
        for (String subscription : commit.subscriptions()) {
            Courier courier = couriers.get(subscription);
            if (courier == null) {
                peers.announce(Peers.Topic.EVENTS);
            } else {
                courier.wake();
            }
        }
    }

    @Override
    public void mayCommitSoon() {
        couriers.values().forEach(Courier::expectSoon);
    }
}
