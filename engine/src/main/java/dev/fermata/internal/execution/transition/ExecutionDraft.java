package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.event.data.EventData.ExecutionStalled;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.json.Json;
import dev.fermata.suspension.Decision;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The mutable copy of an execution that the rules change during a transition. It keeps status and work consistent. */
final class ExecutionDraft {
    Origin origin;
    final Instant now;
    final Supplier<UUID> ids;
    final SignalBuffer signals;
    final Downtime downtime;
    final Map<Integer, Denial> denials = new HashMap<>();

    private final Instant createdAt;
    private final Map<UUID, SuspensionRow> suspensions;
    private final List<EventRow> events = new ArrayList<>();
    private final List<Effect> effects = new ArrayList<>();
    private ExecutionStatus status;
    private String node;
    private String state;
    private @Nullable String waitResult;
    private PendingCleanup cleanup;
    private int passes;
    private int lastSeq;
    private @Nullable UUID suspensionId;
    private @Nullable String outcome;
    private @Nullable Failure error;
    private @Nullable Instant endedAt;
    private @Nullable WorkRow work;

    ExecutionDraft(Snapshot snapshot, Instant now, Supplier<UUID> ids, Downtime downtime) {
        ExecutionRow row = snapshot.execution();
        this.origin = row.origin();
        this.now = now;
        this.ids = ids;
        this.downtime = downtime;
        this.createdAt = row.createdAt();
        this.suspensions = new LinkedHashMap<>(snapshot.suspensions());
        this.status = row.status();
        this.node = row.node();
        this.state = row.state();
        this.waitResult = row.waitResult();
        this.cleanup = row.cleanup();
        this.signals = new SignalBuffer(snapshot.signals());
        this.passes = row.passes();
        this.lastSeq = row.lastSeq();
        this.suspensionId = row.suspensionId();
        this.outcome = row.outcome();
        this.error = row.error();
        this.endedAt = row.endedAt();
        this.work = snapshot.work();
    }

    Change toChange(@Nullable Snapshot before, List<Reply> replies) {
        ExecutionRow row = new ExecutionRow(
                origin,
                status,
                node,
                state,
                waitResult,
                status.hasEnded() ? cleanup.ended() : cleanup,
                passes,
                lastSeq,
                suspensionId,
                outcome,
                error,
                createdAt,
                endedAt);
        return new Change(
                before, new Snapshot(row, work, suspensions, signals.rows()), events, effects, replies, denials);
    }

    ExecutionStatus status() {
        return status;
    }

    String node() {
        return node;
    }

    @Nullable
    WorkRow work() {
        return work;
    }

    @Nullable
    SuspensionRow suspension(UUID id) {
        return suspensions.get(id);
    }

    @Nullable
    SuspensionRow pendingSuspension() {
        return status == ExecutionStatus.SUSPENDED ? suspensions.get(requireNonNull(suspensionId)) : null;
    }

    PendingCleanup cleanup() {
        return cleanup;
    }

    int passes() {
        return passes;
    }

    int lastSeq() {
        return lastSeq;
    }

    @Nullable
    String outcome() {
        return outcome;
    }

    @Nullable
    Failure error() {
        return error;
    }

    void setCleanup(PendingCleanup newCleanup) {
        cleanup = newCleanup;
    }

    /** The node whose wait has ended, while a worker has yet to put its result into the state. */
    Optional<String> waitResultNode() {
        return Optional.ofNullable(waitResult)
                .map(json -> JsonBinding.read(json, WaitResult.class).node());
    }

    void dropWaitResult() {
        waitResult = null;
    }

    void moveTo(String newNode) {
        node = newNode;
    }

    /** Takes a worker's state, into which it has merged any wait result. */
    void replaceState(String newState) {
        state = newState;
        waitResult = null;
    }

    /** Counts a finished step or a wait. */
    void countPass() {
        passes++;
    }

    void run(WorkRow newWork) {
        become(ExecutionStatus.RUNNING, newWork, null);
    }

    void retryAfter(Failure failure, Duration delay) {
        become(
                ExecutionStatus.RUNNING,
                new WorkRow(now.plus(delay), null, requireNonNull(work).attempts()),
                failure);
    }

    /** Waits for a timer or for children. A batch has work meanwhile, while its next page is read. */
    void await(@Nullable WorkRow newWork) {
        become(ExecutionStatus.WAITING, newWork, null);
    }

    /** Releases the lease without counting the attempt. */
    void requeueAfter(Duration delay) {
        work = new WorkRow(now.plus(delay), null, requireNonNull(work).attempts() - 1);
    }

    void suspendOn(SuspensionRow suspension) {
        become(ExecutionStatus.SUSPENDED, null, null);
        suspensionId = suspension.id();
        put(suspension);
    }

    void put(SuspensionRow suspension) {
        suspensions.put(suspension.id(), suspension);
    }

    /** Stores the decision, and returns the suspension with it added. */
    SuspensionRow decide(SuspensionRow suspension, Decision decision) {
        SuspensionRow.Terms terms = suspension.terms();
        int seq = suspension.state().decisions().size() + 1;
        addEffect(new Effect.Decided(
                suspension.id(), seq, decision, terms.originalPayload() == null ? null : terms.payload()));
        return suspension.plus(decision);
    }

    void stall(Failure failure) {
        become(ExecutionStatus.STALLED, null, failure);
        record(new ExecutionStalled(failure));
    }

    /** Stalls and keeps the lease, so that nothing else runs while the stuck attempt may still be running. */
    void stallKeepingWork(Failure failure) {
        WorkRow leased = work;
        stall(failure);
        work = leased;
    }

    /** Whether it has stalled and will not go on by itself. */
    boolean awaitsOperator() {
        return status == ExecutionStatus.STALLED && work == null;
    }

    /** Queues work for a worker, which merges the value into the state and then follows the edge. */
    void followWith(Json value, Exit exit) {
        waitResult = JsonBinding.write(new WaitResult(node, value, exit));
        node = exit instanceof Exit.To to ? to.node() : node;
        run(WorkRow.ready(now));
    }

    void end(ExecutionStatus finalStatus, @Nullable String finalOutcome, @Nullable Failure failure) {
        become(finalStatus, null, failure);
        outcome = finalOutcome;
        endedAt = now;
    }

    void addEffect(Effect effect) {
        effects.add(effect);
    }

    /** Adds an event that no person caused, at the current node. */
    void record(EventData event) {
        record(event, null);
    }

    void record(EventData event, @Nullable String actor) {
        events.add(new EventRow(++lastSeq, event.type(), now, node, actor, null, event.json()));
    }

    void record(EventData event, SuspensionRow about, @Nullable String actor) {
        events.add(new EventRow(++lastSeq, event.type(), now, about.node(), actor, about.id(), event.json()));
    }

    void record(Command.ReportedEvent reportedEvent) {
        events.add(new EventRow(
                ++lastSeq,
                reportedEvent.type(),
                now,
                reportedEvent.node(),
                null,
                reportedEvent.suspensionId(),
                reportedEvent.data(),
                reportedEvent.message()));
    }

    private void become(ExecutionStatus newStatus, @Nullable WorkRow newWork, @Nullable Failure failure) {
        status = newStatus;
        work = newWork;
        error = failure;
    }
}
