package dev.fermata.internal.instance.cluster;

import static java.util.stream.Collectors.joining;

import dev.fermata.error.FermataException;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.PeerChannel;
import dev.fermata.internal.store.Storage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Notifies other instances that something is due, and receives their notifications.
 *
 * <p>Notifications are coalesced and sent outside any transaction, because PostgreSQL runs the commits that notify
 * one at a time.
 */
@Singleton
public final class PeerNotifier implements Service {
    /** What a notification is about. */
    public enum Topic {
        WORK,
        EVENTS,
        /** An execution has a new status, which someone may be awaiting. */
        STATUS
    }

    private static final Duration MIN_SEND_INTERVAL = Duration.ofMillis(10);

    /** How soon the listener notices a stop. Waiting on the socket costs no statement. */
    private static final Duration RECEIVE_TIMEOUT = Duration.ofMillis(100);

    private final String self = Ids.next().toString();
    private final Optional<PeerChannel> channel;
    private final Set<Topic> unsent = ConcurrentHashMap.newKeySet();
    private final List<Map.Entry<Topic, Runnable>> handlers = new CopyOnWriteArrayList<>();
    private final PollingLoop sender;
    private final PollingLoop listener;
    private volatile boolean stopped;

    @Inject
    PeerNotifier(Storage storage, JobHealth jobHealth) {
        this.channel = storage.peers();
        this.sender = new PollingLoop("notify", Duration.ofHours(1), jobHealth, this::send);
        this.listener = new PollingLoop(
                "listen", Duration.ofSeconds(1), jobHealth, () -> listen(() -> jobHealth.working("listen")));
    }

    public void on(Topic topic, Runnable handler) {
        handlers.add(Map.entry(topic, handler));
    }

    public void announce(Topic topic) {
        if (channel.isPresent() && unsent.add(topic)) {
            sender.wake();
        }
    }

    @Override
    public void start() {
        if (channel.isPresent()) {
            sender.start();
            listener.start();
        }
    }

    @Override
    public void stop() {
        stopped = true;
        listener.stop();
        sender.stop();
        try {
            send();
        } catch (FermataException ignored) {
            // The other instances find it by polling.
        }
    }

    private void send() {
        String topics = Arrays.stream(Topic.values())
                .filter(unsent::remove)
                .map(Topic::name)
                .collect(joining(" "));
        if (!topics.isEmpty()) {
            sender.pauseFor(MIN_SEND_INTERVAL);
            channel.orElseThrow().send(self + " " + topics);
        }
    }

    private void listen(Runnable whenConnected) {
        try (PeerChannel.Receiver open = channel.orElseThrow().listen()) {
            whenConnected.run();
            // Notifications that were sent while this was not listening are lost.
            handlers.forEach(handler -> handler.getValue().run());
            while (!stopped) {
                open.receive(RECEIVE_TIMEOUT).forEach(this::dispatch);
            }
        }
    }

    private void dispatch(String message) {
        List<String> words = List.of(message.split(" ", -1));
        if (!words.contains(self)) {
            handlers.stream()
                    .filter(handler -> words.contains(handler.getKey().name()))
                    .forEach(handler -> handler.getValue().run());
        }
    }
}
