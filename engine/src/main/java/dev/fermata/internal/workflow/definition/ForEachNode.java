package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.TooLargeException;
import dev.fermata.execution.Failure;
import dev.fermata.internal.approval.ballot.UnmetRuleException;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.workflow.Child;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs another workflow for each item. A sub-workflow is the case of one item.
 *
 * @param merger null if the parent ignores its children's results
 */
public record ForEachNode<S, I>(
        String name,
        NodeKind kind,
        Definition<I> child,
        Function<S, ? extends Collection<I>> items,
        @Nullable BiFunction<S, Child<I>, S> merger,
        OnFailure onFailure,
        Exit next)
        implements JoinNode<S> {

    private record Result<I>(Ended ended, Class<I> type) implements Child<I> {
        @Override
        public UUID id() {
            return ended.id();
        }

        @Override
        public I state() {
            return new StoredValue<>(ended.state(), type).read();
        }

        @Override
        public Optional<String> outcome() {
            return Optional.ofNullable(ended.outcome());
        }

        @Override
        public Optional<Failure> error() {
            return Optional.ofNullable(ended.error());
        }
    }

    @Override
    public List<ChildStart> childStarts(DefinitionId parent, StoredValue<S> state) {
        Collection<I> all = items.apply(state.read());
        if (all.size() > Limits.FAN_OUT) {
            throw new InvalidInputException(text("definition.tooManyItems", all.size(), Limits.FAN_OUT));
        }
        List<String> states = new ArrayList<>();
        long characters = 0;
        for (I item : all) {
            String json = child.writeItem(item);
            characters += json.length();
            if (characters > Limits.FOR_EACH_BYTES) {
                throw new TooLargeException(text("definition.itemsTooLarge"));
            }
            states.add(json);
        }
        return state.withUnknownFields(text("definition.subject.item"), states, child.stateType()).stream()
                .map(json -> new ChildStart(child.id(), child.graph().start(), json))
                .toList();
    }

    @Override
    public Class<?> childType() {
        return child.stateType();
    }

    @Override
    public S merge(S state, Ended ended) {
        if (merger != null) {
            return merger.apply(state, new Result<>(ended, child.stateType()));
        }
        if (ended.outcome() != null && child.graph().isRefusal(ended.outcome())) {
            throw UnmetRuleException.invalidApproval(
                    text("definition.childNotApproved", ended.id(), Text.quote(ended.outcome()), Text.quote(name)));
        }
        return state;
    }

    @Override
    public Exits exits() {
        return Exits.next(next).orElse("failed", onFailure.path());
    }

    @Override
    public Dependencies dependencies() {
        return Dependencies.on(child);
    }
}
