package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.fermata.execution.Failure;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ConditionNode;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.NodeKind;
import dev.fermata.internal.workflow.definition.SendNode;
import dev.fermata.internal.workflow.definition.SleepNode;
import dev.fermata.internal.workflow.definition.StepCode;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.signal.Signal;
import dev.fermata.suspension.Expiry;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.BatchSpec;
import dev.fermata.workflow.Branch;
import dev.fermata.workflow.ChildrenSpec;
import dev.fermata.workflow.Ending;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.ItemSource;
import dev.fermata.workflow.ParallelSpec;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.SignalSpec;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.SimpleVoidStep;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.StepFlow;
import dev.fermata.workflow.TransactionalStep;
import dev.fermata.workflow.TransactionalVoidStep;
import dev.fermata.workflow.VoidStep;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds one sequence of nodes. They are linked from the last to the first, once all are known. */
final class FlowBuilder<S> implements StepFlow<S>, Ending {
    private final FlowCompiler<S> compiler;
    private final Region region;

    /** Each takes the exit that follows its node, adds the node to the graph, and returns the exit that leads to it. */
    private final List<UnaryOperator<Exit>> parts = new ArrayList<>();

    private @Nullable String firstNode;
    private @Nullable String lastNode;
    private @Nullable StepBuilder<S> lastStep;
    private @Nullable Supplier<Exit> ending;

    FlowBuilder(FlowCompiler<S> compiler) {
        this.compiler = compiler;
        this.region = compiler.region();
    }

    @Override
    public StepFlow<S> step(String name, SimpleStep<S> step) {
        return addStep(name, StepCode.plain(step));
    }

    @Override
    public StepFlow<S> step(String name, Step<S> step) {
        return addStep(name, StepCode.plain(step));
    }

    @Override
    public StepFlow<S> step(String name, SimpleVoidStep<S> step) {
        return addStep(name, StepCode.simple(step));
    }

    @Override
    public StepFlow<S> step(String name, VoidStep<S> step) {
        return addStep(name, StepCode.plain(step));
    }

    @Override
    public StepFlow<S> step(String name, Class<? extends Step<S>> stepType) {
        return addStep(name, StepCode.plain(stepType));
    }

    @Override
    public StepFlow<S> transactionalStep(String name, TransactionalStep<S> step) {
        return addStep(name, StepCode.inTransaction(step));
    }

    @Override
    public StepFlow<S> transactionalStep(String name, TransactionalVoidStep<S> step) {
        return addStep(name, StepCode.inTransaction(step));
    }

    @Override
    public StepFlow<S> transactionalStep(String name, Class<? extends TransactionalStep<S>> stepType) {
        return addStep(name, StepCode.inTransaction(stepType));
    }

    @Override
    public StepFlow<S> retry(RetryPolicy policy) {
        return adjustStep(step -> step.retry(policy));
    }

    @Override
    public StepFlow<S> timeout(Duration timeout) {
        return adjustStep(step -> step.timeout(timeout));
    }

    @Override
    public StepFlow<S> ifFailed(Route<S> path) {
        return ifFailed((state, failure) -> state, path);
    }

    @Override
    public StepFlow<S> ifFailed(BiFunction<S, Failure, S> record, Route<S> path) {
        return adjustStep(step -> step.ifFailed(record, path));
    }

    @Override
    public StepFlow<S> undo(SimpleStep<S> undo) {
        return adjustStep(step -> step.undo(StepCode.plain(undo)));
    }

    @Override
    public StepFlow<S> undo(Step<S> undo) {
        return adjustStep(step -> step.undo(StepCode.plain(undo)));
    }

    @Override
    public StepFlow<S> undo(SimpleVoidStep<S> undo) {
        return adjustStep(step -> step.undo(StepCode.simple(undo)));
    }

    @Override
    public StepFlow<S> undo(VoidStep<S> undo) {
        return adjustStep(step -> step.undo(StepCode.plain(undo)));
    }

    @Override
    public StepFlow<S> transactionalUndo(TransactionalVoidStep<S> undo) {
        return adjustStep(step -> step.undo(StepCode.inTransaction(undo)));
    }

    @Override
    public StepFlow<S> transactionalUndo(TransactionalStep<S> undo) {
        return adjustStep(step -> step.undo(StepCode.inTransaction(undo)));
    }

    @Override
    public Flow<S> when(String name, Predicate<S> condition, Branch<S> then) {
        return when(name, condition, then, nothing -> {});
    }

    @Override
    public Flow<S> when(String name, Predicate<S> condition, Branch<S> then, Branch<S> otherwise) {
        requireNonNull(condition, "condition");
        begin(name);
        UnaryOperator<Exit> yes = compiler.branch(then);
        UnaryOperator<Exit> no = compiler.branch(otherwise);
        return add(next -> new ConditionNode<>(name, condition, yes.apply(next), no.apply(next)));
    }

    @Override
    public Flow<S> approval(String name, Function<ApprovalSpec<S>, ApprovalSpec.Complete> approval) {
        begin(name);
        ApprovalBuilder<S> builder = new ApprovalBuilder<>(compiler, name);
        builder.describe(approval);
        return add(builder::node);
    }

    @Override
    public Flow<S> send(String name, QueueDestination destination, Function<S, ?> message) {
        requireNonNull(destination, "destination");
        requireNonNull(message, "message");
        begin(name);
        return add(next -> new SendNode<>(name, destination, message, next));
    }

    @Override
    public <T> Flow<S> awaitSignal(
            String name, Signal<T> signal, Function<SignalSpec<S, T>, SignalSpec.Complete> wait) {
        begin(name);
        if (region.isBranch()) {
            compiler.problems()
                    .add(
                            name,
                            "Signals do not reach a parallel branch. Wait after the parallel node; an"
                                    + " early signal is kept.");
        }
        SignalBuilder<S, T> builder = new SignalBuilder<>(compiler, name, signal);
        requireNonNull(wait.apply(builder), "wait");
        return add(builder::node);
    }

    @Override
    public Flow<S> sleep(String name, Duration duration) {
        compiler.problems().check(name, () -> Checks.duration("The duration", duration));
        return sleep(name, state -> Expiry.after(duration));
    }

    @Override
    public Flow<S> sleep(String name, Function<S, Expiry> until) {
        begin(name);
        return add(next -> new SleepNode<>(name, until, next));
    }

    @Override
    public Flow<S> parallel(String name, Consumer<ParallelSpec<S>> branches) {
        begin(name);
        ParallelBuilder<S> builder = new ParallelBuilder<>(compiler, name);
        branches.accept(builder);
        return add(builder::node);
    }

    @Override
    public <I> Flow<S> forEach(
            String name,
            Workflow<I> child,
            Function<S, ? extends Collection<I>> items,
            Consumer<ChildrenSpec<S, I>> results) {
        return addChildren(name, NodeKind.FOR_EACH, child, items, results);
    }

    @Override
    public <I> Flow<S> subWorkflow(
            String name, Workflow<I> child, Function<S, I> state, Consumer<ChildrenSpec<S, I>> result) {
        return addChildren(name, NodeKind.SUB_WORKFLOW, child, state.andThen(List::of), result);
    }

    @Override
    public <I> Flow<S> batch(String name, Workflow<I> item, ItemSource<S, I> source, Consumer<BatchSpec<S>> options) {
        begin(name);
        BatchBuilder<S> builder = new BatchBuilder<>(compiler.problems(), name);
        options.accept(builder);
        return add(next -> builder.node(item, source, next));
    }

    @Override
    public Flow<S> path(String name, Route<S> path) {
        compiler.addPath(requireNonNull(name, "name"), requireNonNull(path, "path"));
        return this;
    }

    @Override
    public Ending goTo(String node) {
        requireNonNull(node, "node");
        return finish(() -> compiler.goTo(lastNode, region, node));
    }

    @Override
    public Ending end(String outcome) {
        compiler.problems().check(lastNode, () -> Checks.name("The outcome", outcome));
        return finish(() -> region.end(outcome));
    }

    @Override
    public Ending fail(String code, String message) {
        compiler.problems().check(lastNode, () -> Checks.name("The failure's code", code));
        return finish(() -> new Exit.Fail(Failure.of(code, Text.truncate(message, Limits.ERROR_CHARACTERS))));
    }

    @Nullable
    String firstNode() {
        return firstNode;
    }

    boolean isFinishedBy(@Nullable Ending returned) {
        return ending != null && equals(returned);
    }

    Exit link(Exit following) {
        Exit exit = ending == null ? following : ending.get();
        for (UnaryOperator<Exit> part : Lists.reverse(parts)) {
            exit = part.apply(exit);
        }
        return exit;
    }

    private <I> Flow<S> addChildren(
            String name,
            NodeKind kind,
            Workflow<I> child,
            Function<S, ? extends Collection<I>> items,
            Consumer<ChildrenSpec<S, I>> results) {
        begin(name);
        ChildrenBuilder<S, I> builder = new ChildrenBuilder<>(compiler, name);
        results.accept(builder);
        return add(next -> builder.node(kind, child, items, next));
    }

    private StepFlow<S> addStep(String name, StepCode<S> code) {
        begin(name);
        lastStep = new StepBuilder<>(compiler, name, code);
        return add(lastStep::node);
    }

    private StepFlow<S> adjustStep(Consumer<StepBuilder<S>> adjustment) {
        if (lastStep == null) {
            compiler.problems().add(lastNode, "Only a step has retries, a timeout, a failure path or an undo.");
        } else {
            adjustment.accept(lastStep);
        }
        return this;
    }

    private void begin(String name) {
        compiler.declare(requireNonNull(name, "name"));
        if (ending != null) {
            compiler.problems().add(name, "It is written after its flow has ended.");
        }
        firstNode = firstNode == null ? name : firstNode;
        lastNode = name;
        lastStep = null;
    }

    private FlowBuilder<S> add(Function<Exit, Node<S>> node) {
        parts.add(next -> compiler.add(node.apply(next)));
        return this;
    }

    private Ending finish(Supplier<Exit> exit) {
        if (ending != null) {
            compiler.problems().add(lastNode, "Its flow ends twice.");
        }
        ending = exit;
        return this;
    }
}
