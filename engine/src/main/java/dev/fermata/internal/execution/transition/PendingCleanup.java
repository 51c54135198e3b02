package dev.fermata.internal.execution.transition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an execution must finish before it can end. Stored as JSON, unless it is {@link #EMPTY}, as it is for most.
 *
 * @param undo the steps to undo if it fails or is cancelled, oldest first
 * @param fans the children of each node that has had any, from its latest visit
 * @param closing set once it is failing or being cancelled
 * @param confirmations set while earlier stages have yet to approve a change
 * @param rerun whether it is a failed item of a batch that runs again, or a descendant of one
 */
public record PendingCleanup(
        List<Undo> undo,
        Map<String, ChildGroup> fans,
        @Nullable Closing closing,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Confirmations confirmations,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean rerun) {
    public static final PendingCleanup EMPTY = new PendingCleanup(List.of(), Map.of(), null);
    static final PendingCleanup RERUN = new PendingCleanup(List.of(), Map.of(), null, null, true);

    public PendingCleanup(List<Undo> undo, Map<String, ChildGroup> fans, @Nullable Closing closing) {
        this(undo, fans, closing, null, false);
    }

    /**
     * A registered undo: of one run of a step, which may be a child's, or of a range of completed children. A step's
     * idempotency key is derived from the first three components.
     *
     * @param movedTo the step that has its undo since the execution moved to another version
     * @param definition the workflow that has the step, if it ran in a sub-workflow or an item
     * @param children set if this stands for completed children of {@code executionId}
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Undo(
            UUID executionId,
            String ranAs,
            int passes,
            @Nullable String movedTo,
            @Nullable DefinitionId definition,
            @Nullable Children children) {
        public Undo(UUID executionId, String node, int passes) {
            this(executionId, node, passes, null, null, null);
        }

        /** The step that has its undo. */
        public String node() {
            return movedTo == null ? ranAs : movedTo;
        }

        public String stepKey() {
            return key("");
        }

        public String undoKey() {
            return key(":undo");
        }

        boolean isStep() {
            return children == null;
        }

        Undo in(DefinitionId workflow) {
            return new Undo(executionId, ranAs, passes, movedTo, workflow, children);
        }

        Undo renamed(UnaryOperator<String> newName) {
            return isStep() ? new Undo(executionId, ranAs, passes, newName.apply(node()), null, null) : this;
        }

        Undo with(Children range) {
            return new Undo(executionId, ranAs, passes, movedTo, definition, range);
        }

        /** The children's versions whose code this needs. */
        Stream<DefinitionId> versions() {
            return children == null ? Stream.ofNullable(definition) : children.versions().stream();
        }

        /** A UUID, because that is short and plain enough for any system's idempotency header. */
        private String key(String suffix) {
            return UUID.nameUUIDFromBytes((executionId + ":" + passes + suffix + ":" + ranAs).getBytes(UTF_8))
                    .toString();
        }
    }

    /**
     * Completed sub-workflows or items, by the numbers under which their parent has stored their undos.
     *
     * @param versions the workflows that have those undos, at any depth
     */
    public record Children(int first, int last, List<DefinitionId> versions) {}

    /**
     * How the execution is going to end.
     *
     * @param node where it failed or was cancelled
     * @param failure null if it is being cancelled
     * @param undoing whether its children and its last step have stopped, and a worker may begin to undo
     * @param skips digests of the latest calls that skipped an undo, to recognise a repeat
     */
    public record Closing(
            String node,
            @Nullable Failure failure,
            @Nullable String actor,
            @Nullable String reason,
            boolean undoing,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> skips) {
        public Closing {
            skips = requireNonNullElse(skips, List.of());
        }

        Closing(String node, @Nullable Failure failure, @Nullable String actor, @Nullable String reason) {
            this(node, failure, actor, reason, false, List.of());
        }

        public ExecutionStatus status() {
            return failure == null ? ExecutionStatus.CANCELLED : ExecutionStatus.FAILED;
        }

        Closing beginningToUndo() {
            return new Closing(node, failure, actor, reason, true, skips);
        }

        Closing plusSkip(String digest) {
            List<String> kept = Stream.concat(skips.stream(), Stream.of(digest))
                    .skip(skips.size() < Limits.SKIPS_REMEMBERED ? 0 : 1)
                    .toList();
            return new Closing(node, failure, actor, reason, undoing, kept);
        }
    }

    /** The component {@code fans}, whose name is fixed by the stored JSON. */
    public Map<String, ChildGroup> childGroups() {
        return fans;
    }

    /** Whether it is closing, but still waits for its children or its last step and so may not undo yet. */
    public boolean isStopping() {
        return closing != null && !closing.undoing();
    }

    /** Children that the execution is waiting for. Only one that is stopping can wait for several nodes' children. */
    public Optional<ChildGroup> openChildGroup() {
        return fans.values().stream()
                .filter(group -> group.stage() != ChildGroup.Stage.CLOSED)
                .findFirst();
    }

    public Optional<ChildGroup> latestChildGroup() {
        return fans.values().stream().max(comparingInt(ChildGroup::pass));
    }

    public Undo nextUndo() {
        return undo.get(undo.size() - 1);
    }

    /** What is being undone, once undoing has begun. */
    public Optional<Undo> currentUndo() {
        return closing != null && closing.undoing() ? Optional.of(nextUndo()) : Optional.empty();
    }

    /** The versions of completed children that it may have to undo. */
    public List<DefinitionId> childVersions() {
        return undo.stream().flatMap(Undo::versions).distinct().toList();
    }

    public PendingCleanup with(ChildGroup group) {
        Map<String, ChildGroup> all = new TreeMap<>(fans);
        all.put(group.node(), group);
        return new PendingCleanup(undo, all, closing, confirmations, rerun);
    }

    PendingCleanup withConfirmations(@Nullable Confirmations newConfirmations) {
        return new PendingCleanup(undo, fans, closing, newConfirmations, rerun);
    }

    PendingCleanup with(Closing newClosing) {
        return new PendingCleanup(undo, fans, newClosing, confirmations, rerun);
    }

    PendingCleanup plusUndos(List<Undo> more) {
        return new PendingCleanup(
                Stream.concat(undo.stream(), more.stream()).distinct().toList(), fans, closing, confirmations, rerun);
    }

    PendingCleanup renamingUndos(UnaryOperator<String> newName) {
        List<Undo> renamed = undo.stream().map(entry -> entry.renamed(newName)).toList();
        return new PendingCleanup(renamed, fans, closing, confirmations, rerun);
    }

    PendingCleanup replacingNextUndo(List<Undo> others) {
        Stream<Undo> earlier = undo.stream().limit(undo.size() - 1);
        return new PendingCleanup(Stream.concat(earlier, others.stream()).toList(), fans, closing);
    }

    /** Without the latest step, or without the latest of a range of children. */
    PendingCleanup withoutNextUndo() {
        Children range = nextUndo().children();
        return replacingNextUndo(
                range == null || range.first() == range.last()
                        ? List.of()
                        : List.of(nextUndo().with(new Children(range.first(), range.last() - 1, range.versions()))));
    }

    /** Once it has ended, only its children's counts are still of interest. */
    PendingCleanup ended() {
        return new PendingCleanup(List.of(), fans, null);
    }
}
