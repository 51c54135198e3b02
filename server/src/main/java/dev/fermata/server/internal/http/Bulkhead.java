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

/** Lets some requests work at once, and some more wait for a seat without a thread. */
final class Bulkhead {
    /** A client that has waited longer has probably given up, and would not learn of the result. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private static final class Account {
        int seated;
        int waiting;
    }

    /** One request's place. */
    final class Ticket {
        private final String credential;
        private final Account account;
        private final Components threads;
        private final Consumer<Ticket> work;
        private Scheduler.@Nullable Task timeout;
        private boolean isSeated;

        private Ticket(String credential, Account account, Components threads, Consumer<Ticket> work) {
            this.credential = credential;
            this.account = account;
            this.threads = threads;
            this.work = work;
        }

        /** Hands the seat on. Doing so again does nothing. */
        void leave() {
            Ticket next = vacate(this);
            if (next != null) {
                next.threads.getExecutor().execute(() -> next.work.accept(next));
            }
        }
    }

    private final Limit limit;
    private final int seats;
    private final int queueLength;
    private final RejectionCounts rejectionCounts;
    private final Map<String, Account> accounts = new HashMap<>();
    private final Set<Ticket> queue = new LinkedHashSet<>();
    private int seated;

    Bulkhead(Limit limit, int seats, int queueLength, RejectionCounts rejectionCounts) {
        this.limit = limit;
        this.seats = seats;
        this.queueLength = queueLength;
        this.rejectionCounts = rejectionCounts;
    }

    /** Runs the work, now on this thread or later on another, or else hands over a refusal. */
    void enter(String credential, Components threads, Consumer<Ticket> work, Consumer<Reply> refuse) {
        Ticket ticket;
        boolean isOverShare;
        boolean isSeated;
        synchronized (this) {
            Account account = accounts.computeIfAbsent(credential, unknown -> new Account());
            ticket = new Ticket(credential, account, threads, work);
            isOverShare = account.waiting >= Limit.shareOf(queueLength);
            isSeated = seat(ticket);
            if (!isSeated && !isOverShare && queue.size() < queueLength) {
                queue.add(ticket);
                account.waiting++;
                ticket.timeout = threads.getScheduler().schedule(() -> expire(ticket, refuse), LONGEST_WAIT);
                return;
            }
            forgetIfEmpty(ticket);
        }
        if (isSeated) {
            work.accept(ticket);
        } else {
            refuse.accept(rejectionCounts.refuse(limit, isOverShare));
        }
    }

    private boolean seat(Ticket ticket) {
        if (seated < seats && ticket.account.seated < Limit.shareOf(seats)) {
            seated++;
            ticket.account.seated++;
            ticket.isSeated = true;
        }
        return ticket.isSeated;
    }

    /** Returns who has got the seat. */
    private synchronized @Nullable Ticket vacate(Ticket ticket) {
        if (!ticket.isSeated) {
            return null;
        }
        ticket.isSeated = false;
        seated--;
        ticket.account.seated--;
        forgetIfEmpty(ticket);
        for (Ticket next : queue) {
            if (seat(next)) {
                dequeue(next);
                return next;
            }
        }
        return null;
    }

    private void expire(Ticket ticket, Consumer<Reply> refuse) {
        if (dequeue(ticket)) {
            ticket.threads.getExecutor().execute(() -> refuse.accept(rejectionCounts.refuse(limit, false)));
        }
    }

    private synchronized boolean dequeue(Ticket ticket) {
        if (!queue.remove(ticket)) {
            return false;
        }
        ticket.account.waiting--;
        forgetIfEmpty(ticket);
        if (ticket.timeout != null) {
            ticket.timeout.cancel();
        }
        return true;
    }

    private void forgetIfEmpty(Ticket ticket) {
        if (ticket.account.seated + ticket.account.waiting == 0) {
            accounts.remove(ticket.credential);
        }
    }
}
