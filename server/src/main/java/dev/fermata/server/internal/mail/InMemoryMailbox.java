package dev.fermata.server.internal.mail;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Keeps a demo's latest mail in memory, instead of sending it. */
public final class InMemoryMailbox implements MailTransport {
    private static final int CAPACITY = 100;

    public record Kept(String address, Instant at, MailContent content) {}

    private final Deque<Kept> kept = new ArrayDeque<>();

    @Override
    public synchronized void send(String id, String address, MailContent content) {
        kept.addFirst(new Kept(address, Instant.now(), content));
        if (kept.size() > CAPACITY) {
            kept.removeLast();
        }
    }

    public synchronized List<Kept> newestFirst() {
        return List.copyOf(kept);
    }
}
