package dev.fermata.internal.execution.await;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Lists;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.WorkRow;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.instance.cluster.PeerNotifier;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.Storage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Completes callers' waits for an execution's status. This instance's commits reach them in memory. Otherwise all
 * waiters share two queries: the first read for new waiters, and a poll for other instances' commits, which a
 * notification can trigger early.
 */
@Singleton
public final class Waiters implements Service, CommitObserver {
    private static final Duration GAP_BETWEEN_POLLS = Duration.ofMillis(20);

    /** Under load, lets new waiters collect for one query. Meanwhile local commits answer many of them without it. */
    private static final Duration GAP_BETWEEN_FIRST_READS = Duration.ofMillis(3);

    /** A step that has just begun on this instance is likely to commit within this time, which saves the first read. */
    private static final Duration QUICK_STEP = Duration.ofMillis(25);

    private static final int FIRST_READ_BATCH = 64;

    /**
     * What a caller waits for.
     *
     * @param isOwn whether an execution is one that the caller may see
     * @param read reads the execution for the caller, or throws what the caller should see
     */
    public record Awaited(
            UUID id, Set<ExecutionStatus> statuses, Predicate<Origin> isOwn, Supplier<ExecutionRow> read) {}

    /** An empty answer means that the wait is over, and that the caller must read the execution itself. */
    private record Waiter(Awaited awaited, CompletableFuture<Optional<ExecutionRow>> answer, long since) {
        boolean wants(ExecutionStatus status) {
            return status.hasEnded() || awaited.statuses().contains(status);
        }

        void offer(@Nullable ExecutionRow row) {
            if (row == null || !awaited.isOwn().test(row.origin())) {
                answer.complete(Optional.empty());
            } else if (wants(row.status())) {
                answer.complete(Optional.of(row));
            }
        }
    }

    private final QueryStore queries;
    private final PeerNotifier peers;
    private final PollingLoop firstReads;
    private final PollingLoop polls;
    private final FutureTimeouts timeouts;
    private final ExecutorService callbacks = Threads.freshThreads("await", 4);
    private final ConcurrentMap<UUID, List<Waiter>> waiting = new ConcurrentHashMap<>();
    private final Queue<Waiter> newWaiters = new ConcurrentLinkedQueue<>();
    /** For each execution with a step running here: the {@link System#nanoTime} until which first reads are put off. */
    private final ConcurrentMap<UUID, Long> runningHere = new ConcurrentHashMap<>();

    private volatile boolean stopped;

    @Inject
    Waiters(Storage storage, PeerNotifier peers, EngineSettings engineSettings, JobHealth jobHealth) {
        this.queries = storage.queries();
        this.peers = peers;
        this.firstReads = new PollingLoop("new awaits", Duration.ofHours(1), jobHealth, this::readForNewWaiters);
        this.timeouts = new FutureTimeouts("await timeouts", jobHealth);
        this.polls = new PollingLoop("await", engineSettings.pollInterval(), jobHealth, this::poll);
    }

    public ExecutionRow await(Awaited awaited, Duration timeout) {
        CompletableFuture<Optional<ExecutionRow>> answer = add(awaited);
        try {
            return answer.get(NANOSECONDS.convert(timeout), NANOSECONDS).orElseGet(awaited.read());
        } catch (TimeoutException e) {
            return awaited.read().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException(text("write.awaitInterrupted"), e);
        } catch (ExecutionException e) {
            // Only an UnavailableException ever fails an answer. A new one has the caller's stack trace.
            UnavailableException outage = (UnavailableException) requireNonNull(e.getCause());
            throw new UnavailableException(outage.localizable(), outage);
        } finally {
            answer.cancel(false);
        }
    }

    /** The result completes on a pool of its own, so that the caller's code never runs on the committing thread. */
    public <T> CompletableFuture<T> awaitAsync(Awaited awaited, Duration timeout, Function<ExecutionRow, T> view) {
        CompletableFuture<Optional<ExecutionRow>> answer = add(awaited);
        timeouts.completeAfter(timeout, answer, Optional.empty());
        CompletableFuture<T> result =
                answer.thenApplyAsync(row -> view.apply(row.orElseGet(awaited.read())), callbacks);
        Threads.whenDone(result, () -> answer.cancel(false));
        return result;
    }

    @Override
    public void committed(Committed commit) {
        Long soon = System.nanoTime() + QUICK_STEP.toNanos();
        for (Change change : commit.changes()) {
            ExecutionRow row = change.after().execution();
            WorkRow work = change.after().work();
            if (work != null && work.token() != null && row.status() == ExecutionStatus.RUNNING) {
                runningHere.put(row.id(), soon);
            } else {
                runningHere.remove(row.id());
            }
            waitersOf(row.id()).forEach(waiter -> deliver(waiter, row, commit));
            if (change.before() != null && change.before().execution().status() != row.status()) {
                peers.announce(PeerNotifier.Topic.STATUS);
            }
        }
    }

    @Override
    public void mayCommitSoon() {
        polls.expectSoon();
    }

    @Override
    public void start() {
        peers.on(PeerNotifier.Topic.STATUS, polls::wake);
        firstReads.start();
        polls.start();
        timeouts.start();
    }

    @Override
    public void stop() {
        stopped = true;
        firstReads.stop();
        polls.stop();
        timeouts.stop();
        waiting.values().stream()
                .flatMap(List::stream)
                .forEach(waiter -> waiter.answer().completeExceptionally(closed()));
        Threads.awaitEnd(callbacks, Threads.STOP_TIMEOUT);
    }

    /** Registers the waiter before the first read, so that no commit can fall between the two. */
    private CompletableFuture<Optional<ExecutionRow>> add(Awaited awaited) {
        Waiter waiter = new Waiter(awaited, new CompletableFuture<>(), System.nanoTime());
        waiting.merge(
                awaited.id(),
                List.of(waiter),
                (others, one) -> Stream.concat(others.stream(), one.stream()).toList());
        Threads.whenDone(
                waiter.answer(), () -> waiting.computeIfPresent(awaited.id(), (same, all) -> without(all, waiter)));
        if (stopped) {
            waiter.answer().cancel(false);
            throw closed();
        }
        newWaiters.add(waiter);
        firstReads.wakeIn(firstReadDelay(waiter));
        return waiter.answer();
    }

    /** A waiter added after the commit may have changed the execution since, so it gets a fresh read instead. */
    private void deliver(Waiter waiter, ExecutionRow row, Committed commit) {
        if (row.status().hasEnded() || waiter.since() - commit.notBefore() < 0) {
            waiter.offer(row);
        } else if (waiter.wants(row.status())) {
            newWaiters.add(waiter);
            firstReads.wake();
        }
    }

    private void readForNewWaiters() {
        List<Waiter> unanswered = takeDueNewWaiters();
        try {
            for (List<Waiter> some : Lists.partition(unanswered, FIRST_READ_BATCH)) {
                Map<UUID, ExecutionRow> rows = queries.executions(
                        Lists.transform(some, waiter -> waiter.awaited().id()));
                for (Waiter waiter : some) {
                    UUID id = waiter.awaited().id();
                    waiter.offer(
                            rows.containsKey(id)
                                    ? rows.get(id)
                                    : queries.executions(List.of(id)).get(id));
                }
            }
        } catch (UnavailableException outage) {
            unanswered.forEach(waiter -> waiter.answer().completeExceptionally(outage));
        } catch (RuntimeException perhapsOneRow) {
            polls.wake();
        }
        if (unanswered.size() > 1) {
            firstReads.pauseFor(GAP_BETWEEN_FIRST_READS);
        }
    }

    private List<Waiter> takeDueNewWaiters() {
        List<Waiter> due = new ArrayList<>();
        for (Iterator<Waiter> all = newWaiters.iterator(); all.hasNext(); ) {
            Waiter waiter = all.next();
            Duration delay = firstReadDelay(waiter);
            if (waiter.answer().isDone()) {
                all.remove();
            } else if (delay.isZero()) {
                all.remove();
                due.add(waiter);
            } else {
                firstReads.wakeIn(delay);
            }
        }
        return due;
    }

    /** How much longer a new waiter's first read can be put off. */
    private Duration firstReadDelay(Waiter waiter) {
        Long until = runningHere.get(waiter.awaited().id());
        if (until == null || waiter.wants(ExecutionStatus.RUNNING)) {
            return Duration.ZERO;
        }

        return Duration.ofNanos(Math.max(0, until - System.nanoTime()));
    }

    private void poll() {
        runningHere.values().removeIf(until -> until - System.nanoTime() < 0);
        if (!waiting.isEmpty()) {
            // Waiters that are added during the query must not get its result, which may be older than their wait.
            Map<UUID, List<Waiter>> polled = Map.copyOf(waiting);
            queries.statuses(polled.keySet())
                    .forEach((id, status) -> polled.getOrDefault(id, List.of()).stream()
                            .filter(waiter -> waiter.wants(status))
                            .forEach(waiter -> waiter.answer().complete(Optional.empty())));
            polls.pauseFor(GAP_BETWEEN_POLLS);
        }
    }

    private List<Waiter> waitersOf(UUID id) {
        return waiting.getOrDefault(id, List.of());
    }

    private static @Nullable List<Waiter> without(List<Waiter> all, Waiter gone) {
        List<Waiter> rest = all.stream().filter(waiter -> !waiter.equals(gone)).toList();
        return rest.isEmpty() ? null : rest;
    }

    private static UnavailableException closed() {
        return new UnavailableException(text("write.closed"), null);
    }
}
