package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.Progress;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.BatchNode;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.workflow.BatchSpec;
import dev.fermata.workflow.ItemSource;
import dev.fermata.workflow.Workflow;
import java.util.function.BiFunction;

/** Builds a batch node. */
final class BatchBuilder<S> implements BatchSpec<S> {
    private final Problems problems;
    private final String name;
    private int concurrency = 32;
    private int tolerated = Integer.MAX_VALUE;
    private boolean undoesItems;
    private BiFunction<S, Progress, S> record = (state, progress) -> state;

    BatchBuilder(Problems problems, String name) {
        this.problems = problems;
        this.name = name;
    }

    <I> Node<S> node(Workflow<I> child, ItemSource<S, I> source, Exit next) {
        return new BatchNode<>(name, Definition.of(child), source, concurrency, tolerated, undoesItems, record, next);
    }

    @Override
    public BatchSpec<S> concurrency(int items) {
        problems.check(name, () -> concurrency = Checks.range("The concurrency", items, 1, Limits.FAN_OUT));
        return this;
    }

    @Override
    public BatchSpec<S> tolerateFailures(int items) {
        problems.check(name, () -> tolerated = Checks.range("The failure threshold", items, 0, Integer.MAX_VALUE));
        return this;
    }

    @Override
    public BatchSpec<S> undoCompletedItems() {
        undoesItems = true;
        return this;
    }

    @Override
    public BatchSpec<S> record(BiFunction<S, Progress, S> function) {
        record = requireNonNull(function, "record");
        return this;
    }
}
