package dev.fermata.internal.transition;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an execution must see to before it can end. Most have nothing, and store nothing.
 *
 * @param undo the steps to undo if it fails or is cancelled, oldest first
 * @param fans the children of each node that has had any, from its latest visit
 * @param closing set once it is failing or being cancelled
 */
public record Agenda(
        List<Armed> undo, Map<String, Fan> fans, @Nullable Closing closing) {
    public static final Agenda EMPTY = new Agenda(List.of(), Map.of(), null);

    /**
     * One run of a step, which may be a parallel branch's. Its idempotency key is made from the first three things.
     *
     * @param movedTo the step that has its undo since the execution moved to another version
     */
    public record Armed(
            UUID executionId,
            String ranAs,
            int passes,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String movedTo) {
        public Armed(UUID executionId, String node, int passes) {
            this(executionId, node, passes, null);
        }

        /** The step that has its undo. */
        public String node() {
            return movedTo == null ? ranAs : movedTo;
        }
    }

    /**
     * How the execution is going to end.
     *
     * @param node where it failed or was cancelled
     * @param failure null if it is being cancelled
     * @param undoing whether its children and its last step have stopped, and a worker may begin to undo
     */
    public record Closing(
            String node,
            @Nullable Failure failure,
            @Nullable String actor,
            @Nullable String reason,
            boolean undoing) {
        public ExecutionStatus status() {
            return failure == null ? ExecutionStatus.CANCELLED : ExecutionStatus.FAILED;
        }

        Closing beginningToUndo() {
            return new Closing(node, failure, actor, reason, true);
        }
    }

    /** Whether it is closing, but still waits for its children or its last step and so may not undo yet. */
    public boolean isStopping() {
        return closing != null && !closing.undoing();
    }

    /** Children that the execution is waiting for. Only one that is stopping can wait for several nodes' children. */
    public Optional<Fan> openFan() {
        return fans.values().stream()
                .filter(fan -> fan.stage() != Fan.Stage.CLOSED)
                .findFirst();
    }

    public Optional<Fan> latestFan() {
        return fans.values().stream().max(comparingInt(Fan::pass));
    }

    public Armed nextUndo() {
        return undo.get(undo.size() - 1);
    }

    Agenda with(Fan fan) {
        Map<String, Fan> all = new TreeMap<>(fans);
        all.put(fan.node(), fan);
        return new Agenda(undo, all, closing);
    }

    Agenda with(Closing newClosing) {
        return new Agenda(undo, fans, newClosing);
    }

    Agenda arming(List<Armed> more) {
        return new Agenda(Stream.concat(undo.stream(), more.stream()).distinct().toList(), fans, closing);
    }

    Agenda renamingUndos(UnaryOperator<String> newName) {
        List<Armed> renamed = undo.stream()
                .map(run -> new Armed(run.executionId(), run.ranAs(), run.passes(), newName.apply(run.node())))
                .toList();
        return new Agenda(renamed, fans, closing);
    }

    Agenda withoutNextUndo() {
        return new Agenda(List.copyOf(undo.subList(0, undo.size() - 1)), fans, closing);
    }

    /** Once it has ended, only its children's counts are still of interest. */
    Agenda ended() {
        return new Agenda(List.of(), fans, null);
    }
}
