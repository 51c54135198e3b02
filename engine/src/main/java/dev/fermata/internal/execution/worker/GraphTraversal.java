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
 * A worker's uncommitted way through a graph. It runs the functions of the state, and stops at anything that needs a
 * commit.
 */
final class GraphTraversal<S> {
    /** Ends the iteration. The next one goes on from the current node. */
    static final NodeOutcome COMMIT_AND_CONTINUE = new NodeOutcome.Run(false, null);

    private final Definition<S> definition;
    private final ExecutionRow execution;
    private final Storage storage;
    private final ApprovalOpener opener;
    private final List<Command.Visit> trail = new ArrayList<>();
    private String node;
    private StoredState<S> state;
    private @Nullable Confirmations confirmations;
    private boolean cueTaken;
    private boolean passed;

    GraphTraversal(Definition<S> definition, ExecutionRow execution, Storage storage, ApprovalOpener opener) {
        this.storage = storage;
        this.opener = opener;
        this.definition = definition;
        this.execution = execution;
        this.node = execution.node();
        this.state = new StoredState<>(definition, execution.state());
        this.confirmations = execution.agenda().confirmations();
        this.cueTaken = execution.cue() == null;
    }

    GraphTraversal<S> copy() {
        GraphTraversal<S> copy = new GraphTraversal<>(definition, execution, storage, opener);
        copy.trail.addAll(trail);
        copy.node = node;
        copy.state = state;
        copy.confirmations = confirmations;
        copy.cueTaken = cueTaken;
        copy.passed = passed;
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
     * What an earlier run of a retried item did, and nothing undid, must not be done again, so such a step keeps its
     * key.
     */
    UUID keyOwner(StepNode<S> step) {
        return execution.agenda().rerun() && step.undo() == null && !isUndoing()
                ? storage.queries()
                        .earlierRunBeyond(execution.id(), execution.passes())
                        .orElse(execution.id())
                : execution.id();
    }

    boolean isUndoing() {
        return execution.agenda().closing() != null;
    }

    /** Whether the execution was left right at a step, with no other code to run first. */
    boolean beginsAtStep() {
        return isUndoing()
                || (execution.cue() == null
                        && !Confirmations.isIn(confirmations, Confirmations.Phase.DUE)
                        && definition.graph().nodes().get(execution.node()) instanceof StepNode);
    }

    boolean hasMoved() {
        return execution.cue() != null || !trail.isEmpty();
    }

    boolean hasLetters() {
        return trail.stream().anyMatch(visit -> visit.letter() != null);
    }

    int stateLength() {
        return state.json().length();
    }

    S state() {
        return state.read();
    }

    /** Goes on from where the execution was left. */
    NodeOutcome resume() throws Exception {
        if (isUndoing()) {
            PendingCleanup.Undo next = execution.agenda().nextUndo();
            if (next.children() != null) {
                return new NodeOutcome.UndoChild(storage.work()
                        .childUndos(next.executionId(), next.children().last()));
            }
            childToUndo().ifPresent(child -> state = new StoredState<>(definition, finalStateOf(child)));
            return COMMIT_AND_CONTINUE;
        }
        String cue = execution.cue();
        if (cue == null) {
            return from(new Exit.To(node));
        }
        Exit exit;
        try (ThreadContext ignored = ThreadContext.save()) {
            exit = endWait(JsonBinding.read(cue, WaitResult.class));
        }
        return from(exit);
    }

    /** Goes on after a step that returned this state. */
    NodeOutcome pass(StepNode<S> step, @Nullable S result, int attempt) {
        replaceState(result);
        note(
                isUndoing()
                        ? new EventData.UndoCompleted(attempt, childToUndo().orElse(null))
                        : new EventData.StepCompleted(attempt));
        return isUndoing() ? new NodeOutcome.Undone() : leave(step.next());
    }

    NodeOutcome takeFailurePath(StepNode.FailurePath<S> path, Failure failure) {
        replaceState(path.record().apply(state(), failure));
        return leave(path.exit());
    }

    void noteFailure(Failure failure, int attempt, @Nullable Duration retryIn) {
        note(
                isUndoing()
                        ? new EventData.UndoFailed(attempt, childToUndo().orElse(null), failure, retryIn)
                        : new EventData.StepFailed(attempt, failure, retryIn));
    }

    Command.Advance toAdvance(UUID token, UUID nextToken, NodeOutcome next) {
        // An undo that a child left behind works on that child's state, which must not replace its parent's.
        boolean ownState = cueTaken && childToUndo().isEmpty();
        return new Command.Advance(
                execution.id(),
                token,
                nextToken,
                node,
                ownState ? state.json() : null,
                passed,
                List.copyOf(trail),
                next,
                confirmations);
    }

    /** The child that ran the step which is to be undone, unless this execution ran it itself. */
    private Optional<UUID> childToUndo() {
        return execution
                .agenda()
                .currentUndo()
                .map(PendingCleanup.Undo::executionId)
                .filter(id -> !id.equals(execution.id()));
    }

    private String finalStateOf(UUID child) {
        return storage.queries()
                .execution(execution.origin().tenant(), child)
                .orElseThrow()
                .state();
    }

    /** A finished step must be committed whatever follows it. The next turn meets the same trouble, and reports it. */
    private NodeOutcome leave(Exit exit) {
        passed = true;
        if (confirmations != null && exit instanceof Exit.To to) {
            // If what follows throws, the next turn must not begin at this step again.
            node = to.node();
        }
        try {
            return from(exit);
        } catch (Throwable forTheNextTurn) {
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
        Confirmations present = confirmations;
        if (present == null) {
            return new NodeOutcome.Leave(exit);
        }
        ConfirmationRequests<S> requests =
                new ConfirmationRequests<>(definition, execution.origin(), storage.queries(), opener);
        ConfirmationFlow.Advice advice =
                new ConfirmationFlow<>(definition.graph(), requests, this::state).before(exit, present, passed);
        keep(advice.left(), advice.found());
        node = requireNonNullElse(advice.askAt(), node);
        return advice.outcome();
    }

    private void keep(@Nullable Confirmations left, List<Confirmations.Pending> found) {
        confirmations = left;
        found.forEach(stage -> stage.voided().ifPresent(trail::add));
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
                record(changeCheck().afterApproval((ApprovalNode<S>) waited, this::state, result), result.exit());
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
        note(new EventData.ConditionEvaluated(holds));
        return new NodeOutcome.Leave(holds ? condition.yes() : condition.no());
    }

    private NodeOutcome send(SendNode<S> send) {
        OutboundMessage message = OutboundMessage.of(send.destination().name(), send.message(state()));
        trail.add(new Command.Visit(node, new EventData.MessageQueued(message.destination()), message));
        return new NodeOutcome.Leave(send.next());
    }

    private NodeOutcome ask(ApprovalNode<S> approval) {
        SuspensionDefinition suspensionDefinition = approval.question(state());
        // A look-up can take long, and must not be part of a step's transaction, so the step before is committed first.
        return passed && opener.needsLookups(suspensionDefinition, approval, definition.graph())
                ? COMMIT_AND_CONTINUE
                : new NodeOutcome.Suspend(
                        opener.convene(suspensionDefinition, execution.origin(), approval, definition.graph()));
    }

    private NodeOutcome awaitSignal(SignalNode<S, ?> wait) {
        return new NodeOutcome.AwaitSignal(wait.signal().name(), expiry(wait.expiry()), wait.policy());
    }

    private Exit endSleep(SleepNode<S> sleep) {
        Exit exit = record(state(), sleep.next());
        note(new EventData.SleepEnded());
        return exit;
    }

    private NodeOutcome startChildren(JoinNode<S> join) {
        return new NodeOutcome.Spawn(
                join.seeds(definition.id(), state.value()), join.onFailure().failFast());
    }

    private Exit mergeChildren(JoinNode<S> join) {
        IntFunction<ChildMerger<S>> allBut =
                position -> new ChildMerger<>(join, state).mergeAllBut(position, storage.queries(), execution);
        ChildMerger<S> all = allBut.apply(ChildMerger.NO_CHILD);
        Exit exit = all.exit();
        return record(
                changeCheck()
                        .afterJoin(
                                join,
                                all.state(),
                                branch -> allBut.apply(branch).state(),
                                exit),
                exit);
    }

    private NodeOutcome addItems(BatchNode<S, ?> batch) throws Exception {
        if (passed) {
            // Reading a page can take long, so the previous step is committed first.
            return COMMIT_AND_CONTINUE;
        }
        Optional<ChildGroup.Reading> reading = execution.agenda().openFan().map(ChildGroup::reading);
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
        return record(changeCheck().afterOtherWait(recorded, exit), exit);
    }

    private Exit record(ChangeCheck.Checked<S> checked, Exit exit) {
        replaceState(checked.state());
        keep(checked.confirmations(), checked.found());
        cueTaken = true;
        return exit;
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

    private void note(EventData event) {
        trail.add(new Command.Visit(node, event, null));
    }
}
