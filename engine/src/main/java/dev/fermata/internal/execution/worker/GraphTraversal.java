package dev.fermata.internal.execution.worker;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.execution.Failure;
import dev.fermata.internal.approval.directory.ApprovalOpener;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.execution.transition.ChildGroup;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Confirmations;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.NodeOutcome;
import dev.fermata.internal.execution.transition.OutboundMessage;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.execution.transition.WaitResult;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.BatchNode;
import dev.fermata.internal.workflow.definition.ConditionNode;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.JoinNode;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.SendNode;
import dev.fermata.internal.workflow.definition.SignalNode;
import dev.fermata.internal.workflow.definition.SleepNode;
import dev.fermata.internal.workflow.definition.StepNode;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Expiry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A worker's uncommitted progress through a graph. It runs the user's functions of the state, and stops at the first
 * node that needs a commit. {@link #enter} and {@link #endWait} say what each kind of node does.
 */
final class GraphTraversal<S> {
    /** Ends the iteration. The next one goes on from the current node. */
    static final NodeOutcome COMMIT_AND_CONTINUE = new NodeOutcome.Run(false, null);

    private final Definition<S> definition;
    private final ExecutionRow execution;
    private final Storage storage;
    private final ApprovalOpener opener;
    private final List<Command.ReportedEvent> events = new ArrayList<>();
    private String node;
    private StoredState<S> state;
    private @Nullable Confirmations confirmations;
    private boolean waitResultRecorded;
    private boolean leftStep;

    GraphTraversal(Definition<S> definition, ExecutionRow execution, Storage storage, ApprovalOpener opener) {
        this.storage = storage;
        this.opener = opener;
        this.definition = definition;
        this.execution = execution;
        this.node = execution.node();
        this.state = new StoredState<>(definition, execution.state());
        this.confirmations = execution.cleanup().confirmations();
        this.waitResultRecorded = execution.waitResult() == null;
    }

    GraphTraversal<S> copy() {
        GraphTraversal<S> copy = new GraphTraversal<>(definition, execution, storage, opener);
        copy.events.addAll(events);
        copy.node = node;
        copy.state = state;
        copy.confirmations = confirmations;
        copy.waitResultRecorded = waitResultRecorded;
        copy.leftStep = leftStep;
        return copy;
    }

    String node() {
        return node;
    }

    StepNode<S> step() {
        StepNode<S> step = (StepNode<S>) definition.graph().node(node);
        return isUndoing() ? step.undoStep() : step;
    }

    /**
     * The execution whose id goes into the step's idempotency key. A retried batch item must not repeat what its
     * earlier run did and never undid, so such a step keeps that run's key.
     */
    UUID keyOwner(StepNode<S> step) {
        return execution.cleanup().rerun() && step.undo() == null && !isUndoing()
                ? storage.queries()
                        .earlierRunBeyond(execution.id(), execution.passes())
                        .orElse(execution.id())
                : execution.id();
    }

    boolean isUndoing() {
        return execution.cleanup().closing() != null;
    }

    /** Whether the execution resumes at a step, with no other user code to run first. */
    boolean beginsAtStep() {
        return isUndoing()
                || (execution.waitResult() == null
                        && !Confirmations.isIn(confirmations, Confirmations.Phase.DUE)
                        && definition.graph().nodes().get(execution.node()) instanceof StepNode);
    }

    boolean hasMoved() {
        return execution.waitResult() != null || !events.isEmpty();
    }

    boolean hasMessages() {
        return events.stream().anyMatch(reportedEvent -> reportedEvent.message() != null);
    }

    int stateLength() {
        return state.json().length();
    }

    S state() {
        return state.read();
    }

    /** Continues from the execution's stored position. */
    NodeOutcome resume() throws Exception {
        if (isUndoing()) {
            PendingCleanup.Undo next = execution.cleanup().nextUndo();
            if (next.children() != null) {
                return new NodeOutcome.UndoChild(storage.work()
                        .childUndos(next.executionId(), next.children().last()));
            }
            childToUndo()
                    .map(id -> storage.queries()
                            .execution(execution.origin().tenant(), id)
                            .orElseThrow())
                    .ifPresent(child -> state = new StoredState<>(definition, child.state()));
            return COMMIT_AND_CONTINUE;
        }
        String waitResult = execution.waitResult();
        if (waitResult == null) {
            return from(new Exit.To(node));
        }
        Exit exit;
        try (ThreadContext ignored = ThreadContext.save()) {
            exit = endWait(JsonBinding.read(waitResult, WaitResult.class));
        }
        return from(exit);
    }

    /** Continues after a step that returned this state. */
    NodeOutcome completeStep(StepNode<S> step, @Nullable S result, int attempt) {
        replaceState(result);
        addEvent(
                isUndoing()
                        ? new EventData.UndoCompleted(attempt, childToUndo().orElse(null))
                        : new EventData.StepCompleted(attempt));
        return isUndoing() ? new NodeOutcome.Undone() : leave(step.next());
    }

    NodeOutcome takeFailurePath(StepNode.FailurePath<S> path, Failure failure) {
        replaceState(path.record().apply(state(), failure));
        return leave(path.exit());
    }

    void addFailureEvent(Failure failure, int attempt, @Nullable Duration retryIn) {
        addEvent(
                isUndoing()
                        ? new EventData.UndoFailed(attempt, childToUndo().orElse(null), failure, retryIn)
                        : new EventData.StepFailed(attempt, failure, retryIn));
    }

    Command.Advance toAdvance(UUID token, UUID nextToken, NodeOutcome next) {
        // The undo of a child's step works on that child's state, which must not replace the parent's.
        boolean ownState = waitResultRecorded && childToUndo().isEmpty();
        return new Command.Advance(
                execution.id(),
                token,
                nextToken,
                node,
                ownState ? state.json() : null,
                leftStep,
                List.copyOf(events),
                next,
                confirmations);
    }

    /** The child that ran the step which is to be undone, unless this execution ran it itself. */
    Optional<UUID> childToUndo() {
        return execution
                .cleanup()
                .currentUndo()
                .map(PendingCleanup.Undo::executionId)
                .filter(id -> !id.equals(execution.id()));
    }

    /**
     * Leaves a step. Its result must be committed even if what follows throws. The next iteration then hits the same
     * error, and reports it.
     */
    private NodeOutcome leave(Exit exit) {
        leftStep = true;
        if (confirmations != null && exit instanceof Exit.To to) {
            // If what follows throws, the next iteration must not begin at this step again.
            node = to.node();
        }
        try {
            return from(exit);
        } catch (Throwable leftForNextIteration) {
            return COMMIT_AND_CONTINUE;
        }
    }

    /** Follows edges until one ends the execution, or until a node needs a commit. */
    private NodeOutcome from(Exit start) throws Exception {
        NodeOutcome outcome = confirmBefore(start);
        while (outcome instanceof NodeOutcome.Leave leave && leave.exit() instanceof Exit.To to) {
            node = to.node();
            outcome = enter(definition.graph().node(node));
            if (outcome instanceof NodeOutcome.Leave onward) {
                outcome = confirmBefore(onward.exit());
            }
        }
        return outcome;
    }

    /** Leaves by the exit, unless a change to the state has to be confirmed first. */
    private NodeOutcome confirmBefore(Exit exit) {
        Confirmations pending = confirmations;
        if (pending == null) {
            return new NodeOutcome.Leave(exit);
        }
        ConfirmationRequests<S> requests =
                new ConfirmationRequests<>(definition, execution.origin(), storage.queries(), opener);
        ConfirmationFlow.Advice advice =
                new ConfirmationFlow<>(definition.graph(), requests, this::state).before(exit, pending, leftStep);
        updateConfirmations(advice.remaining(), advice.found());
        node = requireNonNullElse(advice.askAt(), node);
        return advice.outcome();
    }

    private void updateConfirmations(@Nullable Confirmations remaining, List<Confirmations.Pending> found) {
        confirmations = remaining;
        found.forEach(stage -> stage.voided().ifPresent(events::add));
    }

    /** What happens on arrival at a node. */
    private NodeOutcome enter(Node<S> here) throws Exception {
        return switch (here.kind()) {
            case STEP, TRANSACTIONAL_STEP -> new NodeOutcome.Run(((StepNode<S>) here).undo() != null, null);
            case CONDITION -> evaluate((ConditionNode<S>) here);
            case SEND -> send((SendNode<S>) here);
            case APPROVAL -> ask((ApprovalNode<S>) here);
            case SIGNAL -> awaitSignal((SignalNode<S, ?>) here);
            case SLEEP -> new NodeOutcome.Sleep(expiry(((SleepNode<S>) here).until()));
            case PARALLEL, FOR_EACH, SUB_WORKFLOW -> startChildren((JoinNode<S>) here);
            case BATCH -> addItems((BatchNode<S, ?>) here);
        };
    }

    /** What happens when the wait at a node has ended: its result goes into the state, and an exit is chosen. */
    private Exit endWait(WaitResult result) {
        Node<S> waited = definition.graph().node(result.node());
        String json = result.value().toString();
        return switch (waited.kind()) {
            case APPROVAL ->
                record(changeCheck().afterApproval((ApprovalNode<S>) waited, this::state, json, result.exit()));
            case SIGNAL -> record(((SignalNode<S, ?>) waited).recordPayload(state(), json), result.exit());
            case SLEEP -> endSleep((SleepNode<S>) waited);
            case PARALLEL, FOR_EACH, SUB_WORKFLOW -> mergeChildren((JoinNode<S>) waited);
            case BATCH -> endBatch((BatchNode<S, ?>) waited, json);
            case STEP, TRANSACTIONAL_STEP, CONDITION, SEND ->
                throw new IllegalStateException("Node " + Text.quote(waited.name()) + " never waits.");
        };
    }

    private NodeOutcome evaluate(ConditionNode<S> condition) {
        boolean holds;
        try (ThreadContext ignored = ThreadContext.save()) {
            holds = condition.condition().test(state());
        }
        addEvent(new EventData.ConditionEvaluated(holds));
        return new NodeOutcome.Leave(holds ? condition.yes() : condition.no());
    }

    private NodeOutcome send(SendNode<S> send) {
        OutboundMessage message = OutboundMessage.of(send.destination().name(), send.message(state()));
        events.add(new Command.ReportedEvent(node, new EventData.MessageQueued(message.destination()), message));
        return new NodeOutcome.Leave(send.next());
    }

    private NodeOutcome ask(ApprovalNode<S> approval) {
        SuspensionDefinition suspension = approval.suspensionFor(state());
        // A lookup can be slow and must not run in a step's transaction, so the step is committed first.
        return leftStep && opener.needsLookups(suspension, approval, definition.graph())
                ? COMMIT_AND_CONTINUE
                : new NodeOutcome.Suspend(opener.prepare(suspension, execution.origin(), approval, definition.graph()));
    }

    private NodeOutcome awaitSignal(SignalNode<S, ?> wait) {
        return new NodeOutcome.AwaitSignal(wait.signal().name(), expiry(wait.expiry()), wait.policy());
    }

    private Exit endSleep(SleepNode<S> sleep) {
        Exit exit = record(state(), sleep.next());
        addEvent(new EventData.SleepEnded());
        return exit;
    }

    private NodeOutcome startChildren(JoinNode<S> join) {
        return new NodeOutcome.Spawn(
                join.childStarts(definition.id(), state.value()),
                join.onFailure().failFast());
    }

    private Exit mergeChildren(JoinNode<S> join) {
        IntFunction<ChildMerger<S>> allBut =
                position -> new ChildMerger<>(join, state).mergeAllBut(position, storage.queries(), execution);
        ChildMerger<S> all = allBut.apply(ChildMerger.NO_CHILD);

        IntFunction<S> without = branch -> allBut.apply(branch).state();
        return record(changeCheck().afterJoin(join, all.state(), without, all.exit()));
    }

    private NodeOutcome addItems(BatchNode<S, ?> batch) throws Exception {
        if (leftStep) {
            // Reading a page can take long, so the previous step is committed first.
            return COMMIT_AND_CONTINUE;
        }
        Optional<ChildGroup.Reading> reading =
                execution.cleanup().openChildGroup().map(ChildGroup::reading);
        String cursor = reading.map(ChildGroup.Reading::cursor).orElse(null);
        return new NodeOutcome.AddItems(
                batch.plan(),
                reading.isPresent() && cursor == null ? BatchNode.Items.NONE_LEFT : batch.read(state(), cursor));
    }

    private Exit endBatch(BatchNode<S, ?> batch, String progress) {
        return record(batch.recordProgress(state(), progress), batch.next());
    }

    private ChangeCheck<S> changeCheck() {
        return new ChangeCheck<>(definition.graph(), execution, storage.queries());
    }

    /** For a wait in which nobody can have edited the state. */
    private Exit record(S recorded, Exit exit) {
        return record(changeCheck().afterOtherWait(recorded, exit));
    }

    private Exit record(ChangeCheck.Checked<S> checked) {
        replaceState(checked.state());
        updateConfirmations(checked.confirmations(), checked.found());
        waitResultRecorded = true;
        return checked.exit();
    }

    private Expiry expiry(Function<S, Expiry> function) {
        Expiry expiry = function.apply(state());
        if (expiry == null) {
            throw new InvalidStateException("The code of node " + Text.quote(node) + " returned null for the expiry.");
        }
        return expiry;
    }

    private void replaceState(@Nullable S replacement) {
        state = state.replacedBy(replacement, node);
    }

    private void addEvent(EventData event) {
        events.add(new Command.ReportedEvent(node, event, null));
    }
}
