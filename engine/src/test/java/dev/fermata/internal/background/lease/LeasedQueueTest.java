package dev.fermata.internal.background.lease;

import static dev.fermata.internal.background.lease.Conditions.PATIENCE;
import static dev.fermata.internal.background.lease.Conditions.eventually;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.inject.Guice;
import dev.fermata.error.Localizable;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.text.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The driver alone, on a store that the test scripts. The real stores are tested with their queues. */
class LeasedQueueTest {

    private static final Duration LONG = ofHours(1);
    private static final Duration SHORT = ofMillis(20);

    private record Result(Item item, String word, Duration retryIn) implements ItemOutcome<Item> {}

    private final JobHealth health = Guice.createInjector().getInstance(JobHealth.class);
    private final ScriptedStore store = new ScriptedStore();
    private final List<Item> handled = new CopyOnWriteArrayList<>();
    private final CountDownLatch gate = new CountDownLatch(1);
    private LeasedQueue<Item, Result> queue = queue(null, LONG, LONG);
    private @Nullable Duration slowAfter;

    @AfterEach
    void stop() {
        gate.countDown();
        queue.stop(PATIENCE, ZERO);
    }

    @Test
    void itClaimsOnlyWhatHasRoomAndClaimsMoreWhenAThreadIsFree() {
        store.add("a", "b", "c");
        start(2, this::finishAfterGate);
        eventually(() -> assertThat(handled).hasSize(2));

        ClaimRequest whenFull = nextClaim();
        assertThat(whenFull.limits()).containsExactly(0);
        assertThat(whenFull.heldTokens()).containsExactly(store.claims.get(0).token());

        gate.countDown();
        eventually(() -> assertThat(store.written()).containsExactlyInAnyOrder("a done", "b done", "c done"));
    }

    @Test
    void heldItemsCountAgainstTheMemoryOfAClaim() {
        store.due.add(new Item("a", "tenant", 1, 1_000, false));
        start(2, this::finishAfterGate);
        eventually(() -> assertThat(handled).hasSize(1));

        assertThat(nextClaim().bytes()).isEqualTo(Limits.BATCH_BYTES - 1_000);
    }

    @Test
    void aHandlerThatHangsDelaysNoOther() {
        queue.addHandler(handler(1, item -> item.key().equals("slow"), this::finishAfterGate));
        store.add("slow", "quick");
        start(1, this::finish);

        eventually(() -> assertThat(store.written()).containsExactly("quick done"));
    }

    @Test
    void anIdlePollOnlyClaims() {
        queue = queue(null, SHORT, SHORT);
        start(1, this::finish);

        eventually(() -> assertThat(store.claims).hasSizeGreaterThan(10));
        assertThat(store.otherCalls).hasValue(0);
    }

    @Test
    void anOutcomeIsKeptThroughAnOutageWhichShowsInHealth() {
        store.add("a");
        start(1, item -> {
            store.unavailable = true;
            finish(item);
        });
        eventually(() -> assertThat(health.problems()).containsKey("job"));
        assertThat(store.available).isFalse();

        store.unavailable = false;
        eventually(() -> assertThat(health.problems()).isEmpty());
        assertThat(store.written()).containsExactly("a done");
        assertThat(store.available).isTrue();
        assertThat(handled).hasSize(1);
    }

    @Test
    void aClaimWithNoAnswerIsUndoneAndNothingIsTakenOverJustAfterwards() {
        store.unavailable = true;
        start(1, this::finish);
        eventually(() -> assertThat(health.problems()).containsKey("job"));
        store.unavailable = false;

        assertThat(nextClaim().takeOver()).isFalse();
        assertThat(store.claims.get(0).takeOver()).isTrue();
        assertThat(store.undone).containsExactly(store.claims.get(0).token());
    }

    @Test
    void aLockedItemIsSettledLaterAndHoldsUpNoOther() {
        store.locked.add("a");
        store.add("a", "b");
        start(1, this::finish);
        eventually(() -> assertThat(store.written()).containsExactly("b done"));

        store.locked.clear();
        eventually(() -> assertThat(store.written()).containsExactly("b done", "a done"));
    }

    @Test
    void itPollsWhenARetryIsDue() {
        start(1, this::finish);
        eventually(() -> assertThat(store.claims).hasSize(1));

        queue.reportSettled(new Result(Item.of("a"), "failed", SHORT));

        eventually(() -> assertThat(store.claims).hasSize(2));
    }

    @Test
    void anItemThatIsClaimedAgainWhileItRunsOnlyGetsTheNewLease() {
        queue = queue(null, SHORT, SHORT);
        store.add("a");
        start(2, this::finishAfterGate);
        eventually(() -> assertThat(handled).hasSize(1));

        Item again = new Item("a", "tenant", 2, 0, false);
        store.due.add(again);
        eventually(() -> assertThat(store.renewed).contains(again));

        gate.countDown();
        eventually(() -> assertThat(store.written()).containsExactly("a done"));
        assertThat(store.results.get(0).item()).isEqualTo(again);
        assertThat(handled).hasSize(1);
    }

    @Test
    void aHungItemIsMarkedAsStuckOnce() {
        queue = queue(null, LONG, SHORT);
        slowAfter = SHORT;
        store.add("a");
        start(1, this::finishAfterGate);
        eventually(() -> assertThat(store.stuck).isNotEmpty());

        nextClaim();
        nextClaim();

        assertThat(store.stuck).containsExactly(Item.of("a"));
    }

    @Test
    void aRenewalThreadGoesOnWhileSettlingWaits() {
        queue = queue("leases", SHORT, LONG);
        CountDownLatch settling = new CountDownLatch(1);
        store.beforeSettle = () -> {
            settling.countDown();
            Uninterruptibles.awaitUninterruptibly(gate);
        };
        store.add("a");
        start(1, this::finish);
        Uninterruptibles.awaitUninterruptibly(settling);

        store.renewed.clear();
        eventually(() -> assertThat(store.renewed).hasSizeGreaterThan(1));
    }

    @Test
    void anItemWhoseHandlerThrowsIsHandedBackWithADelay() {
        store.add("a");
        start(1, item -> {
            throw new StackOverflowError();
        });

        eventually(() -> assertThat(store.results).containsExactly(new Result(Item.of("a"), "back", ofSeconds(10))));
        assertThat(health.problems()).containsKey("job (handling)");
    }

    @Test
    void anOutcomeThatTheHandlerHasWrittenIsNotWrittenAgain() {
        store.add("a", "b");
        start(1, item -> {
            if (item.key().equals("a")) {
                queue.reportSettled(new Result(item, "done", ZERO));
            } else {
                finish(item);
            }
        });

        eventually(() -> assertThat(store.written()).containsExactly("b done"));
    }

    @Test
    void aStopRenewsAndSettlesWhatEndsWithinTheGraceAndClaimsNothing() {
        queue = queue(null, SHORT, SHORT);
        store.add("a", "b");
        start(1, this::finishAfterGate);
        eventually(() -> assertThat(handled).hasSize(1));

        CompletableFuture<Void> stopped =
                CompletableFuture.runAsync(() -> queue.stop(PATIENCE, ZERO), task -> new Thread(task).start());
        eventually(() -> assertThat(queue.isStopping()).isTrue());
        store.renewed.clear();
        eventually(() -> assertThat(store.renewed).hasSizeGreaterThan(1));
        gate.countDown();
        stopped.join();

        assertThat(store.written()).containsExactly("a done");
        assertThat(store.due).containsExactly(Item.of("b"));
    }

    @Test
    void aStopInterruptsAfterTheGraceAndHandsBackWhatStillRuns() {
        store.add("polite", "deaf");
        CountDownLatch running = new CountDownLatch(2);
        start(2, item -> {
            running.countDown();
            if (item.key().equals("deaf")) {
                finishAfterGate(item);
                return;
            }
            try {
                gate.await();
            } catch (InterruptedException e) {
                queue.report(new Result(item, "interrupted " + queue.isInterrupted(), ZERO));
            }
        });
        Uninterruptibles.awaitUninterruptibly(running);

        queue.stop(ZERO, ofSeconds(2));

        assertThat(store.written()).containsExactlyInAnyOrder("polite interrupted true", "deaf back");
    }

    @Test
    void shortRetryDelaysAreExactAndLongOnesAreSpreadOut() {
        assertThat(LeasedQueue.retryDelay(5)).isEqualTo(ofSeconds(32));
        assertThat(Stream.generate(() -> LeasedQueue.retryDelay(20)).limit(100).distinct())
                .hasSizeGreaterThan(1)
                .allSatisfy(delay -> assertThat(delay).isBetween(ofMinutes(4), ofMinutes(5)));
    }

    private LeasedQueue<Item, Result> queue(@Nullable String renewalJob, Duration lease, Duration pollInterval) {
        return new LeasedQueue<>(new LeasedQueue.Options("job", renewalJob, lease, pollInterval), store, health);
    }

    private void start(int threads, Consumer<Item> work) {
        queue.addHandler(handler(threads, item -> true, work));
        queue.start();
    }

    private Handler<Item> handler(int threads, Predicate<Item> accepts, Consumer<Item> work) {
        return new Handler<>() {
            @Override
            public Concurrency concurrency() {
                return new Concurrency("test", threads, 1, 0, slowAfter);
            }

            @Override
            public boolean accepts(Item item) {
                return accepts.test(item);
            }

            @Override
            public void handle(List<Item> batch) {
                handled.addAll(batch);
                batch.forEach(work);
            }
        };
    }

    private void finish(Item item) {
        queue.report(new Result(item, "done", ZERO));
    }

    private void finishAfterGate(Item item) {
        Uninterruptibles.awaitUninterruptibly(gate);
        finish(item);
    }

    private ClaimRequest nextClaim() {
        int before = store.claims.size();
        queue.wake();
        eventually(() -> assertThat(store.claims).hasSizeGreaterThan(before));
        return store.claims.get(before);
    }

    private static final class ScriptedStore implements LeaseStore<Item, Result> {
        final Queue<Item> due = new ConcurrentLinkedQueue<>();
        final Set<String> locked = ConcurrentHashMap.newKeySet();
        final List<ClaimRequest> claims = new CopyOnWriteArrayList<>();
        final List<UUID> undone = new CopyOnWriteArrayList<>();
        final List<Item> renewed = new CopyOnWriteArrayList<>();
        final List<Item> stuck = new CopyOnWriteArrayList<>();
        final List<Result> results = new CopyOnWriteArrayList<>();
        final AtomicInteger otherCalls = new AtomicInteger();
        volatile Runnable beforeSettle = () -> {};
        volatile boolean unavailable;
        volatile boolean available;

        void add(String... keys) {
            Stream.of(keys).map(Item::of).forEach(due::add);
        }

        List<String> written() {
            return results.stream()
                    .map(result -> result.item().key() + " " + result.word())
                    .toList();
        }

        @Override
        public List<Item> claim(ClaimRequest request) {
            claims.add(request);
            requireAvailable();

            List<Item> items = new ArrayList<>();
            while (items.size() < request.limit() && !due.isEmpty()) {
                items.add(due.remove());
            }
            return items;
        }

        @Override
        public void undoClaims(Set<UUID> tokens) {
            otherCalls.incrementAndGet();
            requireAvailable();
            undone.addAll(tokens);
        }

        @Override
        public void renew(List<Item> items, Duration lease) {
            otherCalls.incrementAndGet();
            renewed.addAll(items);
        }

        @Override
        public Set<?> settle(List<Result> outcomes) {
            otherCalls.incrementAndGet();
            beforeSettle.run();
            requireAvailable();
            Set<String> lockedNow = Set.copyOf(locked);
            outcomes.stream()
                    .filter(result -> !lockedNow.contains(result.item().key()))
                    .forEach(results::add);
            return lockedNow;
        }

        @Override
        public Result handBack(Item item, Duration retryIn) {
            return new Result(item, "back", retryIn);
        }

        @Override
        public Result underNewLease(Result result, Item claimedAgain) {
            return new Result(claimedAgain, result.word(), result.retryIn());
        }

        @Override
        public void markStuck(List<Item> items, Duration stuckFor) {
            stuck.addAll(items);
        }

        @Override
        public void onPolled(boolean databaseAvailable) {
            available = databaseAvailable;
        }

        private void requireAvailable() {
            if (unavailable) {
                throw new UnavailableException(Localizable.text("error.plain", "The database is down."), null);
            }
        }
    }
}
