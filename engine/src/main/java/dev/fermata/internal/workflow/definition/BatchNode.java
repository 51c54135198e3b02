package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Utf8;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.TooLargeException;
import dev.fermata.execution.Progress;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.ItemSource;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads items a page at a time, and runs another workflow for each, with limited concurrency. */
public record BatchNode<S, I>(
        String name,
        Definition<I> child,
        ItemSource<S, I> source,
        int concurrency,
        int tolerated,
        boolean undoesItems,
        BiFunction<S, Progress, S> record,
        Exit next)
        implements Node<S> {

    /** Stored with the batch, so that an instance without the workflow can start its items. */
    public record Plan(
            DefinitionId child,
            String node,
            int concurrency,
            int tolerated,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean undoesItems) {}

    /**
     * One page of items, as JSON.
     *
     * @param next the next page's cursor; null on the last page
     * @param total how many items the whole batch is expected to have; 0 if the source does not say
     */
    public record Items(List<String> states, @Nullable String next, int total) {
        public static final Items NONE_LEFT = new Items(List.of(), null, 0);
    }

    public Plan plan() {
        return new Plan(child.id(), child.graph().start(), concurrency, tolerated, undoesItems);
    }

    public Items read(S state, @Nullable String cursor) throws Exception {
        ItemPage<I> page = source.read(state, cursor);
        if (page.next().isPresent() && page.next().get().equals(cursor)) {
            throw new InvalidInputException(text("definition.sameCursor", Text.quote(cursor)));
        }
        return new Items(
                page.items().stream().map(this::toJson).toList(),
                page.next().orElse(null),
                page.total().orElse(0));
    }

    public S recordProgress(S state, String json) {
        return record.apply(state, JsonBinding.read(json, Progress.class));
    }

    @Override
    public NodeKind kind() {
        return NodeKind.BATCH;
    }

    @Override
    public Exits exits() {
        return Exits.next(next);
    }

    @Override
    public Dependencies dependencies() {
        return Dependencies.on(child);
    }

    private String toJson(Object item) {
        String json = child.writeItem(item);
        if (Utf8.encodedLength(json) > Limits.ITEM_BYTES) {
            throw new TooLargeException(text("definition.itemTooLarge"));
        }
        return json;
    }
}
