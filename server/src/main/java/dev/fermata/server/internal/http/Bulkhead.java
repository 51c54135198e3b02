package dev.fermata.server.internal.http;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Components;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/** Limits how many requests run at once. Some more can queue for a permit without holding a thread. */
final class Bulkhead {
    /** A client that has waited longer has probably given up, and would not learn of the result. */
    private static final Duration QUEUE_TIMEOUT = Duration.ofSeconds(10);

    private static final class Usage {
        int running;
        int waiting;
    }

    /** One request, which holds a permit or waits for one. */
    final class Ticket {
        private final String credential;
        private final Usage usage;
        private final Components jetty;
        private final Consumer<Ticket> work;
        private Scheduler.@Nullable Task timeout;
        private boolean hasPermit;

        private Ticket(String credential, Usage usage, Components jetty, Consumer<Ticket> work) {
            this.credential = credential;
            this.usage = usage;
            this.jetty = jetty;
            this.work = work;
        }

        /** Passes the permit to the next queued request. Idempotent. */
        void release() {
            Ticket next = releaseAndGrantNext(this);
            if (next != null) {
                next.jetty.getExecutor().execute(() -> next.work.accept(next));
            }
        }
    }

    private final Limit limit;
    private final int permits;
    private final int queueLength;
    private final RejectionCounts rejectionCounts;
    private final Map<String, Usage> usageByCredential = new HashMap<>();
    private final Set<Ticket> queue = new LinkedHashSet<>();
    private int running;

    Bulkhead(Limit limit, int permits, int queueLength, RejectionCounts rejectionCounts) {
        this.limit = limit;
        this.permits = permits;
        this.queueLength = queueLength;
        this.rejectionCounts = rejectionCounts;
    }

    /** Runs the work, now on this thread or later on another, or else rejects the request. */
    void enter(String credential, Components jetty, Consumer<Ticket> work, Consumer<Reply> reject) {
        Ticket ticket;
        boolean isOverShare;
        boolean hasPermit;
        synchronized (this) {
            Usage usage = usageByCredential.computeIfAbsent(credential, unknown -> new Usage());
            ticket = new Ticket(credential, usage, jetty, work);
            isOverShare = usage.waiting >= Limit.shareOf(queueLength);
            hasPermit = tryAcquire(ticket);
            if (!hasPermit && !isOverShare && queue.size() < queueLength) {
                queue.add(ticket);
                usage.waiting++;
                ticket.timeout = jetty.getScheduler().schedule(() -> expire(ticket, reject), QUEUE_TIMEOUT);
                return;
            }
            forgetIfEmpty(ticket);
        }
        if (hasPermit) {
            work.accept(ticket);
        } else {
            reject.accept(rejectionCounts.reject(limit, isOverShare).reply());
        }
    }

    private boolean tryAcquire(Ticket ticket) {
        if (running < permits && ticket.usage.running < Limit.shareOf(permits)) {
            running++;
            ticket.usage.running++;
            ticket.hasPermit = true;
        }
        return ticket.hasPermit;
    }

    /** Returns the ticket that got the permit, if any. */
    private synchronized @Nullable Ticket releaseAndGrantNext(Ticket ticket) {
        if (!ticket.hasPermit) {
            return null;
        }
        ticket.hasPermit = false;
        running--;
        ticket.usage.running--;
        forgetIfEmpty(ticket);
        for (Ticket next : queue) {
            if (tryAcquire(next)) {
                dequeue(next);
                return next;
            }
        }
        return null;
    }

    private void expire(Ticket ticket, Consumer<Reply> reject) {
        if (dequeue(ticket)) {
            ticket.jetty
                    .getExecutor()
                    .execute(() ->
                            reject.accept(rejectionCounts.reject(limit, false).reply()));
        }
    }

    private synchronized boolean dequeue(Ticket ticket) {
        if (!queue.remove(ticket)) {
            return false;
        }
        ticket.usage.waiting--;
        forgetIfEmpty(ticket);
        if (ticket.timeout != null) {
            ticket.timeout.cancel();
        }
        return true;
    }

    private void forgetIfEmpty(Ticket ticket) {
        if (ticket.usage.running + ticket.usage.waiting == 0) {
            usageByCredential.remove(ticket.credential);
        }
    }
}
