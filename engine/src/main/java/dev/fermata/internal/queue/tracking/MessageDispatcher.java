package dev.fermata.internal.queue.tracking;

import com.google.common.collect.Streams;
import dev.fermata.internal.approval.directory.DirectoryLookup;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.internal.background.lease.LeaseStore;
import dev.fermata.internal.background.lease.LeasedQueue;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.queue.binding.BindingAction;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.internal.store.TrackingStore.Quota;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.queue.MessageStatus;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the tracked messages of all of this instance's bindings. They share one {@link LeasedQueue}, so an idle poll
 * costs one statement however many bindings there are.
 */
@Singleton
public final class MessageDispatcher implements Service, LeaseStore<Claimed, Outcome> {
    private static final Logger LOG = LoggerFactory.getLogger(MessageDispatcher.class);

    /** After a claim of this many messages the next one waits a little, because larger batches cost less for each. */
    private static final int LINGER_FROM = 10;

    private static final Duration LINGER = Duration.ofMillis(15);

    private final TrackingStore store;
    private final WorkflowRegistry registry;
    private final Duration shutdownGrace;
    private final LeasedQueue<Claimed, Outcome> queue;
    private final OutcomeWriter outcomeWriter;
    private final List<BindingWorker> workers = new ArrayList<>();
    private long countAt = System.nanoTime();

    @Inject
    MessageDispatcher(
            List<BindingDefinition> bindings,
            Storage storage,
            WritePath writePath,
            WorkflowRegistry registry,
            DirectoryLookup directoryLookup,
            EngineSettings engineSettings,
            JobHealth jobHealth) {
        this.store = storage.tracking();
        this.registry = registry;
        this.shutdownGrace = engineSettings.shutdownGrace();
        LeasedQueue.Options options = new LeasedQueue.Options(
                "tracked messages", "message leases", engineSettings.lease(), engineSettings.pollInterval());
        this.queue = new LeasedQueue<>(options, this, jobHealth);
        this.outcomeWriter = new OutcomeWriter(store, this::onWritten);
        BindingAction.Lookup lookup =
                new BindingAction.Lookup(registry, storage.queries(), directoryLookup, storage.substitutions());
        for (BindingDefinition binding : bindings) {
            FailurePolicy failurePolicy = new FailurePolicy(binding, queue::isInterrupted);
            MessagePlanner planner = new MessagePlanner(binding, store, lookup, queue::report, failurePolicy);
            workers.add(new BindingWorker(
                    binding,
                    binding.action()
                            .match(
                                    submit -> new CommandCommitter(
                                            submit, planner, failurePolicy, queue, storage, writePath, this::onWritten),
                                    handle -> new HandlerRunner(handle, planner, failurePolicy, queue))));
        }
        workers.forEach(queue::addHandler);
    }

    List<BindingWorker> workers() {
        return workers;
    }

    public void wake() {
        queue.wake();
    }

    @Override
    public void start() {
        if (!workers.isEmpty()) {
            workers.forEach(worker -> worker.binding().action().workflows().forEach(registry::requireRegistered));
            queue.start();
        }
    }

    @Override
    public void stop() {
        queue.stop(shutdownGrace, Threads.STOP_TIMEOUT);
    }

    @Override
    public List<Claimed> claim(ClaimRequest request) {
        // Counting reads the whole backlog, so a busy instance does not do it with every claim.
        boolean counting = System.nanoTime() - countAt >= 0;
        // Counting past the limit shows by how much it is exceeded.
        List<Quota> quotas = Streams.zip(
                        workers.stream().map(BindingWorker::binding),
                        request.limits().stream(),
                        (binding, limit) -> new Quota(binding.source(), limit, counting ? 2 * binding.backlog() : 0))
                .filter(quota -> counting || quota.messages() > 0)
                .toList();
        if (quotas.isEmpty()) {
            return List.of();
        }
        TrackingStore.ClaimResult result = store.claim(quotas, request);
        if (counting) {
            countAt = System.nanoTime() + queue.pollInterval().dividedBy(2).toNanos();
            result.pending().forEach((source, pending) -> backpressureOf(source).setBacklog(pending));
        }
        if (shouldLinger(result.messages(), quotas)) {
            queue.delayNextPoll(LINGER);
        }
        return result.messages();
    }

    @Override
    public void undoClaims(Set<UUID> tokens) {
        store.undoClaims(tokens);
    }

    @Override
    public void renew(List<Claimed> messages, Duration lease) {
        store.renew(messages, lease);
    }

    @Override
    public Set<?> settle(List<Outcome> outcomes) {
        outcomeWriter.write(outcomes);
        return Set.of();
    }

    @Override
    public Outcome handBack(Claimed message, Duration retryIn) {
        return Outcome.handedBack(message, retryIn);
    }

    @Override
    public void onPolled(boolean databaseAvailable) {
        if (!databaseAvailable) {
            countAt = System.nanoTime();
        }
        workers.forEach(worker -> worker.backpressure().setDatabaseAvailable(databaseAvailable));
    }

    /** Whether messages are streaming in, and the claim took all there were. Those of a group must not be delayed. */
    private static boolean shouldLinger(List<Claimed> claimed, List<Quota> quotas) {
        return claimed.size() >= LINGER_FROM
                && claimed.stream().allMatch(message -> message.group() == null)
                && quotas.stream().allMatch(quota -> claimed.size() < quota.messages());
    }

    private void onWritten(Outcome outcome) {
        Claimed message = outcome.item();
        if (outcome.status() != MessageStatus.PENDING) {
            backpressureOf(message.source()).addToBacklog(-1);
        }
        if (outcome.status() == MessageStatus.PARKED) {
            LOG.warn(
                    "Message {} from {} is parked{} until it is replayed or discarded: {}",
                    message.id(),
                    message.source().name(),
                    message.group() == null ? "" : ", and holds back its group " + Text.quote(message.group()) + ",",
                    // Escaped like a quotation, but not shortened, since the advice comes at its end.
                    JsonBinding.write(outcome.error()));
        }
    }

    private Backpressure backpressureOf(TrackingStore.Source source) {
        return workers.stream()
                .filter(worker -> worker.binding().source().includes(source))
                .findFirst()
                .orElseThrow()
                .backpressure();
    }
}
