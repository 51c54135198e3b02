package dev.fermata.internal.worker;

import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.execution.Failure;
import dev.fermata.internal.definition.ApprovalNode;
import dev.fermata.internal.definition.ConditionNode;
import dev.fermata.internal.definition.Definition;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.Node;
import dev.fermata.internal.definition.SendNode;
import dev.fermata.internal.definition.StepNode;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.Cue;
import dev.fermata.internal.transition.Details;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.Letter;
import dev.fermata.internal.transition.Next;
import dev.fermata.internal.transition.Stimulus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A worker's uncommitted way through a graph. It runs the functions of the state, and stops at anything that needs a
 * commit. The state is only ever held as JSON, so a resumed execution sees exactly what an unbroken one sees.
 */
final class Walk<S> {
    /** A state that cannot be read or stored. Another attempt would find the same. */
    static final class InvalidStateException extends FermataException {
        private static final long serialVersionUID = 1L;

        InvalidStateException(String message) {
            super(message);
        }
    }

    private static final Next RUN = new Next.Run(null);

    private final Definition<S> definition;
    private final ExecutionRow execution;
    private final List<Stimulus.Visit> trail = new ArrayList<>();
    private String node;
    private String state;
    private boolean cueTaken;
    private boolean passed;

    Walk(Definition<S> definition, ExecutionRow execution) {
        this.definition = definition;
        this.execution = execution;
        this.node = execution.node();
        this.state = execution.state();
        this.cueTaken = execution.cue() == null;
    }

    Walk<S> copy() {
        Walk<S> copy = new Walk<>(definition, execution);
        copy.trail.addAll(trail);
        copy.node = node;
        copy.state = state;
        copy.cueTaken = cueTaken;
        copy.passed = passed;
        return copy;
    }

    String node() {
        return node;
    }

    StepNode<S> step() {
        return (StepNode<S>) definition.graph().node(node);
    }

    boolean hasMoved() {
        return execution.cue() != null || !trail.isEmpty();
    }

    boolean hasLetters() {
        return trail.stream().anyMatch(visit -> visit.letter() != null);
    }

    S state() {
        try {
            return JsonBinding.read(state, definition.stateType());
        } catch (InvalidInputException e) {
            throw new InvalidStateException("The stored state cannot be read as "
                    + definition.stateType().getSimpleName() + ". " + e.getMessage());
        }
    }

    /** Goes on from where the execution was left. */
    Next resume() {
        if (execution.cue() == null) {
            return from(new Exit.To(node));
        }
        Cue cue = JsonBinding.read(execution.cue(), Cue.class);
        replaceState(
                definition.graph().node(cue.node()).absorb(state(), cue.value().toString()));
        cueTaken = true;
        return from(cue.exit());
    }

    /** Goes on after a step that returned this state. */
    Next pass(StepNode<S> step, @Nullable S result, int attempt) {
        replaceState(result);
        note(Event.STEP_COMPLETED, Details.of("attempt", attempt));
        return leave(step.next());
    }

    Next takeFailurePath(StepNode.FailurePath<S> path, Failure failure) {
        replaceState(path.record().apply(state(), failure));
        return leave(path.exit());
    }

    void noteFailure(Failure failure, int attempt, @Nullable Duration retryIn) {
        note(
                Event.STEP_FAILED,
                Details.of("attempt", attempt).and("error", failure).and("retryIn", retryIn));
    }

    Stimulus.Advance toAdvance(UUID token, UUID nextToken, Next next) {
        return new Stimulus.Advance(
                execution.id(), token, nextToken, node, cueTaken ? state : null, passed, List.copyOf(trail), next);
    }

    /** A finished step must be committed whatever follows it. The next turn meets the same trouble, and reports it. */
    private Next leave(Exit exit) {
        passed = true;
        try {
            return from(exit);
        } catch (Throwable forTheNextTurn) {
            return RUN;
        }
    }

    private Next from(Exit start) {
        Exit exit = start;
        while (exit instanceof Exit.To to) {
            node = to.node();
            Node<S> here = definition.graph().node(node);
            if (here instanceof ConditionNode<S> condition) {
                boolean holds = condition.condition().test(state());
                note(Event.CONDITION_EVALUATED, Details.of("result", holds));
                exit = holds ? condition.yes() : condition.no();
            } else if (here instanceof SendNode<S> send) {
                post(Letter.of(send.destination().name(), send.message(state())));
                exit = send.next();
            } else if (here instanceof ApprovalNode<S> approval) {
                return new Next.Suspend(approval.question(state()));
            } else {
                return RUN;
            }
        }
        return new Next.Leave(exit);
    }

    private void replaceState(@Nullable S replacement) {
        if (replacement == null) {
            throw new InvalidStateException("The code of node " + Text.quote(node) + " returned null for the state.");
        }
        try {
            state = JsonText.withinLimits("The state", JsonBinding.write(replacement));
        } catch (InvalidInputException e) {
            throw new InvalidStateException(String.valueOf(e.getMessage()));
        }
    }

    private void post(Letter letter) {
        String data = Details.of("destination", letter.destination()).json();
        trail.add(new Stimulus.Visit(Event.MESSAGE_QUEUED, node, data, letter));
    }

    private void note(String type, Details details) {
        trail.add(new Stimulus.Visit(type, node, details.json()));
    }
}
