package dev.fermata.internal.api;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.fermata.error.UnavailableException;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.background.Loop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.node.Peers;
import dev.fermata.internal.node.Settings;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.transition.Change;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.write.CommitObserver;
import dev.fermata.internal.write.Committed;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Callers who await a status. This node's commits reach them in memory; for other nodes' there is one query for all
 * of them together, on a hint or at the poll interval.
 */
@Singleton
public final class Waiters implements Service, CommitObserver {
    private static final Duration GAP_BETWEEN_LOOKS = Duration.ofMillis(20);

    /** An empty answer means that the wait is over and the execution must be read again. */
    private record Waiter(Set<ExecutionStatus> statuses, CompletableFuture<Optional<ExecutionRow>> answer) {
        boolean wants(ExecutionStatus status) {
            return status.hasEnded() || statuses.contains(status);
        }
    }

    private final QueryStore queries;
    private final Peers peers;
    private final Loop loop;
    private final ExecutorService answers = Threads.pool("await", 4);
    private final ConcurrentMap<UUID, List<Waiter>> waiting = new ConcurrentHashMap<>();
    private volatile boolean stopped;

    @Inject
    Waiters(Storage storage, Peers peers, Settings settings, Vitals vitals) {
        this.queries = storage.queries();
        this.peers = peers;
        this.loop = new Loop("await", settings.pollInterval(), vitals, this::look);
    }

    ExecutionRow await(UUID id, Set<ExecutionStatus> statuses, Duration timeout, Supplier<ExecutionRow> read) {
        CompletableFuture<Optional<ExecutionRow>> answer = add(id, statuses, read);
        try {
            return answer.get(nanos(timeout), NANOSECONDS).orElseGet(read);
        } catch (TimeoutException e) {
            return read.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("The wait was interrupted.", e);
        } catch (ExecutionException e) {
            throw closed();
        } finally {
            answer.cancel(false);
        }
    }

    /** The result completes on a pool of its own, so that the caller's code never runs on the committing thread. */
    <T> CompletableFuture<T> awaitAsync(
            UUID id,
            Set<ExecutionStatus> statuses,
            Duration timeout,
            Supplier<ExecutionRow> read,
            Function<ExecutionRow, T> view) {
        CompletableFuture<Optional<ExecutionRow>> answer = add(id, statuses, read);
        CompletableFuture<T> result = answer.completeOnTimeout(Optional.empty(), nanos(timeout), NANOSECONDS)
                .thenApplyAsync(row -> view.apply(row.orElseGet(read)), answers);
        whenDone(result, () -> answer.cancel(false));
        return result;
    }

    @Override
    public void committed(Committed commit) {
        for (Change change : commit.changes()) {
            ExecutionRow row = change.after().execution();
            answer(row.id(), row.status(), Optional.of(row));
            if (change.before() != null && change.before().execution().status() != row.status()) {
                peers.announce(Peers.Topic.STATUS);
            }
        }
    }

    @Override
    public void mayCommitSoon() {
        loop.expectSoon();
    }

    @Override
    public void start() {
        peers.on(Peers.Topic.STATUS, loop::wake);
        loop.start();
    }

    @Override
    public void stop() {
        stopped = true;
        loop.stop();
        waiting.values().stream()
                .flatMap(List::stream)
                .forEach(waiter -> waiter.answer().completeExceptionally(closed()));
        Threads.awaitEnd(answers, Threads.PATIENCE);
    }

    /** Registers before it reads, so that no commit falls between the two. The read also checks the tenant. */
    private CompletableFuture<Optional<ExecutionRow>> add(
            UUID id, Set<ExecutionStatus> statuses, Supplier<ExecutionRow> read) {
        Waiter waiter = new Waiter(statuses, new CompletableFuture<>());
        waiting.merge(
                id,
                List.of(waiter),
                (others, one) -> Stream.concat(others.stream(), one.stream()).toList());
        whenDone(waiter.answer(), () -> waiting.computeIfPresent(id, (same, all) -> without(all, waiter)));
        try {
            if (stopped) {
                throw closed();
            }
            ExecutionRow row = read.get();
            if (waiter.wants(row.status())) {
                waiter.answer().complete(Optional.of(row));
            }
        } catch (RuntimeException e) {
            waiter.answer().cancel(false);
            throw e;
        }
        return waiter.answer();
    }

    private void look() {
        if (!waiting.isEmpty()) {
            queries.statuses(List.copyOf(waiting.keySet()))
                    .forEach((id, status) -> answer(id, status, Optional.empty()));
            loop.rest(GAP_BETWEEN_LOOKS);
        }
    }

    private void answer(UUID id, ExecutionStatus status, Optional<ExecutionRow> row) {
        for (Waiter waiter : waiting.getOrDefault(id, List.of())) {
            if (waiter.wants(status)) {
                waiter.answer().complete(row);
            }
        }
    }

    private static @Nullable List<Waiter> without(List<Waiter> all, Waiter gone) {
        List<Waiter> rest = all.stream().filter(waiter -> !waiter.equals(gone)).toList();
        return rest.isEmpty() ? null : rest;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The clean-ups do not throw.
    private static void whenDone(CompletableFuture<?> future, Runnable cleanUp) {
        future.whenComplete((value, failure) -> cleanUp.run());
    }

    private static long nanos(Duration timeout) {
        return NANOSECONDS.convert(timeout);
    }

    private static UnavailableException closed() {
        return new UnavailableException("The engine is closed.", null);
    }
}
