package dev.fermata.internal.execution.await;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Lists;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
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
 * Callers who await a status. This node's commits reach them in memory. The rest takes two queries that all of them
 * share: one for those who have just come, and one for other nodes' commits, on a hint or at the poll interval.
 */
@Singleton
public final class Waiters implements Service, CommitObserver {
    private static final Duration GAP_BETWEEN_LOOKS = Duration.ofMillis(20);

    /** Lets a crowd of newcomers gather. Meanwhile this node's commits answer many of them without any query. */
    private static final Duration GAP_IN_A_CROWD = Duration.ofMillis(3);

    /**
     * A step that has just begun on this node is likely to answer its waiters within this time, and spare the query.
     */
    private static final Duration QUICK_STEP = Duration.ofMillis(25);

    private static final int NEWCOMERS_AT_A_TIME = 64;

    /**
     * What a caller waits for.
     *
     * @param isOwn whether an execution is one that the caller may be told about
     * @param read reads the execution for the caller, or throws what the caller should see
     */
    public record Awaited(
            UUID id, Set<ExecutionStatus> statuses, Predicate<Origin> isOwn, Supplier<ExecutionRow> read) {}

    /** An empty answer means that the wait is over, and that the caller is to read for themselves. */
    private record Waiter(Awaited wish, CompletableFuture<Optional<ExecutionRow>> answer, long since) {
        boolean wants(ExecutionStatus status) {
            return status.hasEnded() || wish.statuses().contains(status);
        }

        void offer(@Nullable ExecutionRow row) {
            if (row == null || !wish.isOwn().test(row.origin())) {
                answer.complete(Optional.empty());
            } else if (wants(row.status())) {
                answer.complete(Optional.of(row));
            }
        }
    }

    private final QueryStore queries;
    private final PeerNotifier peers;
    private final PollingLoop welcomes;
    private final PollingLoop looks;
    private final FutureTimeouts futureTimeouts;
    private final ExecutorService answers = Threads.freshThreads("await", 4);
    private final ConcurrentMap<UUID, List<Waiter>> waiting = new ConcurrentHashMap<>();
    private final Queue<Waiter> newcomers = new ConcurrentLinkedQueue<>();
    /** By execution: until when, in {@link System#nanoTime}, its waiters are left to the step that is running here. */
    private final ConcurrentMap<UUID, Long> stepping = new ConcurrentHashMap<>();

    private volatile boolean stopped;

    @Inject
    Waiters(Storage storage, PeerNotifier peers, Settings settings, JobHealth jobHealth) {
        this.queries = storage.queries();
        this.peers = peers;
        this.welcomes = new PollingLoop("new awaits", Duration.ofHours(1), jobHealth, this::welcome);
        this.futureTimeouts = new FutureTimeouts("await timeouts", jobHealth);
        this.looks = new PollingLoop("await", settings.pollInterval(), jobHealth, this::look);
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
        futureTimeouts.completeAfter(timeout, answer, Optional.empty());
        CompletableFuture<T> result = answer.thenApplyAsync(row -> view.apply(row.orElseGet(awaited.read())), answers);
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
                stepping.put(row.id(), soon);
            } else {
                stepping.remove(row.id());
            }
            waitersOf(row.id()).forEach(waiter -> tell(waiter, row, commit));
            if (change.before() != null && change.before().execution().status() != row.status()) {
                peers.announce(PeerNotifier.Topic.STATUS);
            }
        }
    }

    @Override
    public void mayCommitSoon() {
        looks.expectSoon();
    }

    @Override
    public void start() {
        peers.on(PeerNotifier.Topic.STATUS, looks::wake);
        welcomes.start();
        looks.start();
        futureTimeouts.start();
    }

    @Override
    public void stop() {
        stopped = true;
        welcomes.stop();
        looks.stop();
        futureTimeouts.stop();
        waiting.values().stream()
                .flatMap(List::stream)
                .forEach(waiter -> waiter.answer().completeExceptionally(closed()));
        Threads.awaitEnd(answers, Threads.PATIENCE);
    }

    /** The execution is read only after this, so that no commit falls between the two. */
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
        newcomers.add(waiter);
        welcomes.wakeIn(patienceOf(waiter));
        return waiter.answer();
    }

    /** Whoever came after the commit may have moved the execution on since, and so gets a fresh read instead. */
    private void tell(Waiter waiter, ExecutionRow row, Committed commit) {
        if (row.status().hasEnded() || waiter.since() - commit.notBefore() < 0) {
            waiter.offer(row);
        } else if (waiter.wants(row.status())) {
            newcomers.add(waiter);
            welcomes.wake();
        }
    }

    private void welcome() {
        List<Waiter> unanswered = takeNewcomers();
        try {
            for (List<Waiter> some : Lists.partition(unanswered, NEWCOMERS_AT_A_TIME)) {
                Map<UUID, ExecutionRow> rows = queries.executions(
                        Lists.transform(some, waiter -> waiter.wish().id()));
                for (Waiter waiter : some) {
                    UUID id = waiter.wish().id();
                    waiter.offer(
                            rows.containsKey(id)
                                    ? rows.get(id)
                                    : queries.executions(List.of(id)).get(id));
                }
            }
        } catch (UnavailableException outage) {
            unanswered.forEach(waiter -> waiter.answer().completeExceptionally(outage));
        } catch (RuntimeException perhapsOneRow) {
            looks.wake();
        }
        if (unanswered.size() > 1) {
            welcomes.rest(GAP_IN_A_CROWD);
        }
    }

    private List<Waiter> takeNewcomers() {
        List<Waiter> due = new ArrayList<>();
        for (Iterator<Waiter> all = newcomers.iterator(); all.hasNext(); ) {
            Waiter waiter = all.next();
            Duration patience = patienceOf(waiter);
            if (waiter.answer().isDone()) {
                all.remove();
            } else if (patience.isZero()) {
                all.remove();
                due.add(waiter);
            } else {
                welcomes.wakeIn(patience);
            }
        }
        return due;
    }

    /** How much longer a newcomer can do without the query. */
    private Duration patienceOf(Waiter waiter) {
        Long until = stepping.get(waiter.wish().id());
        if (until == null || waiter.wants(ExecutionStatus.RUNNING)) {
            return Duration.ZERO;
        }

        return Duration.ofNanos(Math.max(0, until - System.nanoTime()));
    }

    private void look() {
        stepping.values().removeIf(until -> until - System.nanoTime() < 0);
        if (!waiting.isEmpty()) {
            // Those who come during the query must not be given its answer, which may be older than their wait.
            Map<UUID, List<Waiter>> asking = Map.copyOf(waiting);
            queries.statuses(asking.keySet())
                    .forEach((id, status) -> asking.getOrDefault(id, List.of()).stream()
                            .filter(waiter -> waiter.wants(status))
                            .forEach(waiter -> waiter.answer().complete(Optional.empty())));
            looks.rest(GAP_BETWEEN_LOOKS);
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
