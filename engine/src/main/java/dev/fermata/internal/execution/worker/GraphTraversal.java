package dev.fermata.internal.execution.worker;

import dev.fermata.event.Event;
import dev.fermata.execution.Failure;
import dev.fermata.internal.approval.directory.ApprovalOpener;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.execution.transition.ChildGroup;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Confirmations;
import dev.fermata.internal.execution.transition.EventDetails;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.NodeOutcome;
import dev.fermata.internal.execution.transition.OutboundMessage;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.execution.transition.WaitResult;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.QueryStore;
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
import org.jspecify.annotations.Nullable;

/**
 * A worker's uncommitted way through a graph. It runs the functions of the state, and stops at anything that needs a
 * commit.
 */
final class GraphTraversal<S> {
    private static final NodeOutcome RUN = new NodeOutcome.Run(false, null);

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

    /** What an earlier run of a retried item did, and nothing undid, must not be done again, so such a step keeps its key. */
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
            return RUN;
        }
        String cue = execution.cue();
        if (cue == null) {
            return from(new Exit.To(node));
        }
        Exit exit;
        try (ThreadContext ignored = ThreadContext.save()) {
            exit = take(JsonBinding.read(cue, WaitResult.class));
        }
        return from(exit);
    }

    /** Goes on after a step that returned this state. */
    NodeOutcome pass(StepNode<S> step, @Nullable S result, int attempt) {
        replaceState(result);
        note(isUndoing() ? Event.UNDO_COMPLETED : Event.STEP_COMPLETED, ofAttempt(attempt));
        return isUndoing() ? new NodeOutcome.Undone() : leave(step.next());
    }

    NodeOutcome takeFailurePath(StepNode.FailurePath<S> path, Failure failure) {
        replaceState(path.record().apply(state(), failure));
        return leave(path.exit());
    }

    void noteFailure(Failure failure, int attempt, @Nullable Duration retryIn) {
        note(
                isUndoing() ? Event.UNDO_FAILED : Event.STEP_FAILED,
                ofAttempt(attempt).and("error", failure).and("retryIn", retryIn));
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

    private EventDetails ofAttempt(int attempt) {
        return EventDetails.of("attempt", attempt).and("childId", childToUndo().orElse(null));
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
            return RUN;
        }
    }

    private NodeOutcome from(Exit start) throws Exception {
        Exit exit = start;
        while (true) {
            if (confirmations != null) {
                ConfirmationFlow.Destination destination = confirmBefore(exit, confirmations);
                if (destination instanceof ConfirmationFlow.Ask ask) {
                    node = ask.request().node();
                    return new NodeOutcome.Suspend(ask.request().question());
                } else if (!(destination instanceof ConfirmationFlow.Follow)) {
                    return RUN;
                }
                exit = ((ConfirmationFlow.Follow) destination).exit();
            }
            if (!(exit instanceof Exit.To to)) {
                return new NodeOutcome.Leave(exit);
            }
            node = to.node();
            Node<S> here = definition.graph().node(node);
            if (here instanceof ConditionNode<S> condition) {
                boolean holds;
                try (ThreadContext ignored = ThreadContext.save()) {
                    holds = condition.condition().test(state());
                }
                note(Event.CONDITION_EVALUATED, EventDetails.of("result", holds));
                exit = holds ? condition.yes() : condition.no();
            } else if (here instanceof SendNode<S> send) {
                post(OutboundMessage.of(send.destination().name(), send.message(state())));
                exit = send.next();
            } else {
                return stopAt(here);
            }
        }
    }

    private ConfirmationFlow.Destination confirmBefore(Exit exit, Confirmations present) {
        ConfirmationRequests<S> requests =
                new ConfirmationRequests<>(definition, execution.origin(), storage.queries(), opener);
        ConfirmationFlow.Advice advice =
                new ConfirmationFlow<>(definition.graph(), requests, this::state).before(exit, present, passed);
        keep(advice.left(), advice.found());
        return advice.way();
    }

    private void keep(@Nullable Confirmations left, List<Confirmations.Pending> found) {
        confirmations = left;
        found.forEach(stage -> stage.voided().ifPresent(trail::add));
    }

    private NodeOutcome stopAt(Node<S> here) throws Exception {
        if (here instanceof ApprovalNode<S> approval) {
            return ask(approval);
        } else if (here instanceof SignalNode<S, ?> wait) {
            return new NodeOutcome.AwaitSignal(wait.signal().name(), expiry(wait.expiry()), wait.policy());
        } else if (here instanceof SleepNode<S> sleep) {
            return new NodeOutcome.Sleep(expiry(sleep.until()));
        } else if (here instanceof JoinNode<S> join) {
            return new NodeOutcome.Spawn(
                    join.seeds(definition.id(), state.value()), join.onFailure().failFast());
        } else if (here instanceof BatchNode<S, ?> batch && !passed) {
            // Reading a page can take long, so the step before it is committed first.
            return new NodeOutcome.AddItems(batch.plan(), nextPage(batch));
        }
        return new NodeOutcome.Run(here instanceof StepNode<S> step && step.undo() != null, null);
    }

    private NodeOutcome ask(ApprovalNode<S> approval) {
        SuspensionDefinition suspensionDefinition = approval.question(state());
        // A look-up can take long, and must not be part of a step's transaction, so the step before is committed first.
        return passed && opener.needsLookups(suspensionDefinition, approval, definition.graph())
                ? RUN
                : new NodeOutcome.Suspend(
                        opener.convene(suspensionDefinition, execution.origin(), approval, definition.graph()));
    }

    private BatchNode.Items nextPage(BatchNode<S, ?> batch) throws Exception {
        Optional<ChildGroup.Reading> reading = execution.agenda().openFan().map(ChildGroup::reading);
        String cursor = reading.map(ChildGroup.Reading::cursor).orElse(null);
        return reading.isPresent() && cursor == null ? BatchNode.Items.NONE_LEFT : batch.read(state(), cursor);
    }

    /** Puts what ended a wait into the state, and says where that leads. */
    private Exit take(WaitResult waitResult) {
        Node<S> waited = definition.graph().node(waitResult.node());
        Exit exit = waited instanceof SleepNode<S> sleep
                ? sleep.next()
                : waited instanceof BatchNode<S, ?> batch ? batch.next() : waitResult.exit();
        QueryStore queries = storage.queries();
        ChangeCheck<S> edits = new ChangeCheck<>(definition.graph(), execution, queries);
        ChangeCheck.Checked<S> checked;
        if (waited instanceof JoinNode<S> join) {
            ChildMerger<S> childMerger = new ChildMerger<>(join, state);
            childMerger.mergeAll(queries, execution);
            exit = childMerger.exit();
            checked = edits.afterJoin(
                    join,
                    childMerger.state(),
                    branch -> new ChildMerger<>(join, state)
                            .mergeAllBut(branch, queries, execution)
                            .state(),
                    exit);
        } else if (waited instanceof ApprovalNode<S> approval) {
            checked = edits.afterApproval(approval, this::state, waitResult);
        } else {
            checked = edits.afterOtherWait(
                    waited.absorb(state(), waitResult.value().toString()), exit);
        }
        replaceState(checked.state());
        keep(checked.confirmations(), checked.found());
        if (waited instanceof SleepNode) {
            note(Event.SLEEP_ENDED, EventDetails.none());
        }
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

    private void post(OutboundMessage outboundMessage) {
        String data =
                EventDetails.of("destination", outboundMessage.destination()).json();
        trail.add(new Command.Visit(Event.MESSAGE_QUEUED, node, data, outboundMessage, null));
    }

    private void note(String type, EventDetails eventDetails) {
        trail.add(new Command.Visit(type, node, eventDetails.json()));
    }
}
