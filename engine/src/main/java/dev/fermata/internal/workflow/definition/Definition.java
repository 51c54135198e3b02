package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.json.TypeCheck;
import dev.fermata.internal.text.Checks;
import dev.fermata.signal.Signal;
import dev.fermata.workflow.Diagram;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Workflow}.
 *
 * @param shape the graph's shape as JSON
 * @param fingerprint a digest of the shape
 */
public record Definition<S>(
        DefinitionId id,
        Class<S> stateType,
        Graph<S> graph,
        String shape,
        String fingerprint,
        @Nullable InputAccess<?, S> inputAccess,
        OptionalInt concurrency)
        implements Workflow<S> {

    public static <S> Definition<S> of(DefinitionId id, Class<S> stateType, Graph<S> graph) {
        String shape = JsonBinding.write(graph.shape());
        return new Definition<>(id, stateType, graph, shape, JsonText.digest(shape), null, OptionalInt.empty());
    }

    public static <S> Definition<S> of(Workflow<S> workflow) {
        if (workflow instanceof Definition<S> definition) {
            return definition;
        }
        throw new InvalidInputException(text("definition.foreignWorkflow", workflow));
    }

    @Override
    public String name() {
        return id.workflow();
    }

    @Override
    public int version() {
        return id.version();
    }

    @Override
    public Diagram diagram() {
        return Chart.of(id, graph.shape());
    }

    @Override
    public <I> Workflow<S> startableBy(Role role, Class<I> inputType, BiFunction<I, Actor, S> toState) {
        requireNonNull(role, "role");
        return with(new InputAccess<>(caller -> caller.hasRole(role), inputType, toState));
    }

    @Override
    public <I> Workflow<S> startableBy(Assignees people, Class<I> inputType, BiFunction<I, Actor, S> toState) {
        requireNonNull(people, "people");
        return with(
                new InputAccess<>(caller -> caller.hasRole(Role.ADMIN) || people.includes(caller), inputType, toState));
    }

    @Override
    public Workflow<S> withConcurrency(int limit) {
        OptionalInt checked = OptionalInt.of(Checks.range("concurrency", limit, 1, 10_000));
        return new Definition<>(id, stateType, graph, shape, fingerprint, inputAccess, checked);
    }

    /** The reasons why its state or a signal could not be read back from JSON, as far as their types show. */
    public List<TypeCheck.Problem> typeProblems() {
        return Stream.concat(Stream.of(stateType), signals().map(Signal::type))
                .distinct()
                .flatMap(type -> TypeCheck.of(type).stream()
                        .map(problem -> new TypeCheck.Problem(
                                type.getSimpleName() + " could not be read back. " + problem.message(),
                                problem.certain())))
                .toList();
    }

    public S readState(String json) {
        return new StoredValue<>(json, stateType).read();
    }

    /** Serializes the state of a child that is to run this workflow. */
    String writeItem(@Nullable Object item) {
        return StoredValue.of(text("definition.subject.item"), item, stateType).json();
    }

    /** The signals that its nodes wait for. */
    public Stream<Signal<?>> signals() {
        return graph.nodes().values().stream().flatMap(node -> node.dependencies().signals().stream());
    }

    /** This workflow with its code replaced, for the test kit. The graph must have the same shape. */
    public Definition<S> withCode(Graph<S> sameShape) {
        return new Definition<>(id, stateType, sameShape, shape, fingerprint, inputAccess, concurrency);
    }

    private Workflow<S> with(InputAccess<?, S> access) {
        return new Definition<>(id, stateType, graph, shape, fingerprint, access, concurrency);
    }

    @Override
    public String toString() {
        return id.toString();
    }
}
