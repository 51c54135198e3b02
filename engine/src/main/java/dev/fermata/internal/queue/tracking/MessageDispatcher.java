package dev.fermata.internal.queue.tracking;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.approval.directory.DirectoryLookup;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.queue.binding.BindingAction;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.queue.MessageStatus;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Claims tracked messages for all of this node's bindings, keeps their leases and writes their outcomes. Idle, it costs
 * one statement for each poll.
 */
@Singleton
public final class MessageDispatcher implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(MessageDispatcher.class);

    /** After a claim of so many messages the next one waits a little, because larger batches cost less for each. */
    private static final int A_STREAM = 10;

    private static final Duration GATHERING = Duration.ofMillis(15);

    private final TrackingStore store;
    private final WorkflowRegistry registry;
    private final Settings settings;
    private final Duration betweenRenewals;
    private final Duration interval;
    private final LeasedMessages leasedMessages;
    private final PollingLoop loop;

    /** Apart from the rounds, which can wait for a lock. A lease that ran out meanwhile would run a handler twice. */
    private final PollingLoop renewals;

    private final Map<TrackingStore.Source, BindingWorker> lanes = new LinkedHashMap<>();
    private final Set<UUID> unansweredClaims = ConcurrentHashMap.newKeySet();

    private long countAt = System.nanoTime();
    private long takeOverFrom = countAt;
    private volatile boolean stopping;

    @Inject
    MessageDispatcher(
            List<BindingDefinition> bindings,
            Storage storage,
            WritePath writePath,
            WorkflowRegistry registry,
            DirectoryLookup directoryLookup,
            Settings settings,
            JobHealth jobHealth) {
        this.store = storage.tracking();
        this.registry = registry;
        this.settings = settings;
        this.betweenRenewals = settings.lease().dividedBy(4);
        this.interval = Collections.min(List.of(settings.pollInterval(), betweenRenewals));
        this.leasedMessages = new LeasedMessages(store, this::written);
        this.loop = new PollingLoop("tracked messages", interval, jobHealth, this::round);
        this.renewals = new PollingLoop("message leases", betweenRenewals, jobHealth, this::renew);
        BindingAction.Lookup lookup =
                new BindingAction.Lookup(registry, storage.queries(), directoryLookup, storage.substitutions());
        for (BindingDefinition binding : bindings) {
            FailurePolicy failurePolicy = new FailurePolicy(binding);
            MessagePlanner messagePlanner = new MessagePlanner(binding, store, lookup, leasedMessages, failurePolicy);
            ActionRunner actionRunner = binding.action() instanceof BindingAction.Submit action
                    ? new CommandCommitter(action, messagePlanner, storage, writePath, leasedMessages, failurePolicy)
                    : new HandlerRunner(
                            (BindingAction.Handle) binding.action(), messagePlanner, leasedMessages, failurePolicy);
            lanes.put(binding.source(), new BindingWorker(binding, actionRunner, failurePolicy, loop::wake));
        }
    }

    Collection<BindingWorker> lanes() {
        return lanes.values();
    }

    public void wake() {
        loop.wake();
    }

    @Override
    public void start() {
        if (!lanes.isEmpty()) {
            lanes().forEach(bindingWorker ->
                    bindingWorker.binding().action().workflows().forEach(registry::requireRegistered));
            loop.start();
            renewals.start();
        }
    }

    /** The loops stop last, because the handlers that are finishing need their leases and have outcomes to write. */
    @Override
    public void stop() {
        stopping = true;
        lanes().forEach(BindingWorker::takeNoMore);
        long graceEnds = System.nanoTime() + settings.shutdownGrace().toNanos();
        lanes().forEach(bindingWorker -> bindingWorker.awaitIdle(Duration.ofNanos(graceEnds - System.nanoTime())));
        lanes().forEach(BindingWorker::interrupt);
        long patienceEnds = System.nanoTime() + Threads.PATIENCE.toNanos();
        lanes().forEach(bindingWorker -> bindingWorker.awaitIdle(Duration.ofNanos(patienceEnds - System.nanoTime())));
        loop.stop();
        renewals.stop();
        try {
            settle();
            leasedMessages.held().forEach(message -> leasedMessages.report(Outcome.handedBack(message, Duration.ZERO)));
            leasedMessages.flush();
        } catch (FermataException e) {
            LOG.warn("Some tracked messages will be taken over only when their leases end.", e);
        }
    }

    private void round() {
        try {
            settle();
            if (!stopping) {
                claim();
            }
        } catch (UnavailableException outage) {
            lanes().forEach(bindingWorker -> bindingWorker.valve().databaseIsAway(true));
            // Other nodes could not renew either. They get time to do so before their messages count as abandoned.
            takeOverFrom = System.nanoTime() + betweenRenewals.multipliedBy(2).toNanos();
            countAt = System.nanoTime();
            throw outage;
        }
        lanes().forEach(bindingWorker -> bindingWorker.valve().databaseIsAway(false));
    }

    private void settle() {
        leasedMessages.flush();
        if (!unansweredClaims.isEmpty()) {
            store.handBack(Set.copyOf(unansweredClaims));
            unansweredClaims.clear();
        }
    }

    private void renew() {
        List<Claimed> held = leasedMessages.held();
        if (!held.isEmpty()) {
            store.renew(held, settings.lease());
        }
    }

    private void claim() {
        // Counting reads the whole backlog, so a busy node does not do it with every claim.
        boolean counting = hasCome(countAt);
        List<TrackingStore.Quota> quotas = lanes().stream()
                .map(bindingWorker -> bindingWorker.quota(counting))
                .filter(quota -> counting || quota.messages() > 0)
                .toList();
        if (quotas.isEmpty()) {
            return;
        }
        UUID token = Ids.next();
        Set<UUID> own = leasedMessages.held().stream().map(Claimed::token).collect(toSet());
        unansweredClaims.add(token);
        TrackingStore.Claim claim = store.claim(
                quotas, new TrackingStore.ClaimSettings(token, settings.lease(), hasCome(takeOverFrom), own));
        unansweredClaims.remove(token);
        if (counting) {
            countAt = System.nanoTime() + interval.dividedBy(2).toNanos();
            claim.pending().forEach((source, pending) -> lane(source).valve().backlogIs(pending));
        }
        claim.messages().forEach(leasedMessages::hold);
        claim.messages().stream()
                .collect(groupingBy(Claimed::source))
                .forEach((source, messages) -> lane(source).run(messages));
        if (isWorthGathering(claim, quotas)) {
            loop.rest(GATHERING);
        }
    }

    /** Whether messages stream in, and the claim took all there were. A group's must follow each other at once. */
    private static boolean isWorthGathering(TrackingStore.Claim claim, List<TrackingStore.Quota> quotas) {
        List<Claimed> taken = claim.messages();
        return taken.size() >= A_STREAM
                && taken.stream().allMatch(message -> message.group() == null)
                && quotas.stream().allMatch(quota -> taken.size() < quota.messages());
    }

    private void written(Outcome outcome) {
        if (outcome.status() == MessageStatus.PENDING) {
            loop.wakeIn(outcome.retryIn());
        } else {
            lane(outcome.message().source()).valve().backlogChangedBy(-1);
        }
    }

    private BindingWorker lane(TrackingStore.Source source) {
        return requireNonNull(lanes.getOrDefault(source, lanes.get(TrackingStore.Source.ofEveryTenant(source.name()))));
    }

    private static boolean hasCome(long nanoTime) {
        return System.nanoTime() - nanoTime >= 0;
    }
}
