package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.json.TypeCheck;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.workflow.Branch;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.Workflow;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Collects the nodes and the problems of one workflow while its flows are built. */
public final class FlowCompiler<S> {
    private static final String RESERVED_PREFIX = "fermata.";

    private static final Exit UNFINISHED = new Exit.End("unfinished");

    private final Problems problems;
    private final Class<S> stateType;
    private final Map<String, Region> regions = new LinkedHashMap<>();
    private final Map<String, Node<S>> nodes = new HashMap<>();

    private final NamedPaths<S> paths;
    private Region region = Region.whole();

    private FlowCompiler(DefinitionId id, Class<S> stateType) {
        this.stateType = requireNonNull(stateType, "stateType");
        this.problems = new Problems(id);
        this.paths = new NamedPaths<>(problems);
    }

    public static <S> Workflow<S> compile(String name, int version, Class<S> stateType, Route<S> flow) {
        DefinitionId id = new DefinitionId(name, version);
        FlowCompiler<S> compiler = new FlowCompiler<>(id, stateType);
        Problems problems = compiler.problems;
        problems.check(null, () -> Checks.name("The workflow's name", name));
        problems.check(null, () -> Checks.range("The version", version, 1, Integer.MAX_VALUE));
        if (name != null && name.startsWith(RESERVED_PREFIX)) {
            problems.add(null, "Names that start with \"" + RESERVED_PREFIX + "\" are kept for built-in workflows.");
        }

        Exit start = compiler.link(compiler.write(null, flow));
        Graph<S> graph = compiler.graph();
        new GraphCheck<>(graph, problems).from(start, compiler.paths.names());
        problems.throwIfAny();
        Definition<S> definition = Definition.of(id, stateType, graph);
        // Uncertain problems are checked when the engine starts, since a Jackson module may solve them.
        definition.typeProblems().stream()
                .filter(TypeCheck.Problem::certain)
                .forEach(problem -> problems.add(null, problem.message()));
        problems.throwIfAny();
        return definition;
    }

    Problems problems() {
        return problems;
    }

    Class<S> stateType() {
        return stateType;
    }

    /** The region that is being built. */
    Region region() {
        return region;
    }

    /** The exit for a goTo, once every node is known. */
    Exit goTo(@Nullable String from, Region own, String name) {
        String target = paths.resolve(name);
        Region other = regions.getOrDefault(target, own);
        if (!own.isWithin(other)) {
            problems.add(
                    from, "goTo(" + Text.quote(target) + ") leads into a parallel branch. Go to its parallel node.");
            return new Exit.To(target);
        }
        return own.goTo(target, other);
    }

    /** Reserves a node's name before the node is linked, so that the graph keeps the order of the source. */
    void declare(String name) {
        problems.check(null, () -> Checks.name("The node's name", name));
        if (regions.put(name, region) != null) {
            problems.add(name, "Another node has the same name. Rename one of them.");
        }
    }

    Exit add(Node<S> node) {
        nodes.put(node.name(), node);
        return new Exit.To(node.name());
    }

    /** Builds a flow that must end, fail or go to a node. The supplier links it and returns its entry. */
    Supplier<Exit> route(@Nullable String owner, Route<S> route) {
        FlowBuilder<S> builder = write(owner, route);
        return () -> builder.link(UNFINISHED);
    }

    FlowBuilder<S> write(@Nullable String owner, Route<S> route) {
        FlowBuilder<S> builder = new FlowBuilder<>(this);
        if (!builder.isFinishedBy(route.write(builder))) {
            problems.add(owner, "A path must return the result of its own end, fail or goTo.");
        }
        return builder;
    }

    void addPath(String name, Route<S> route) {
        if (region.isBranch()) {
            problems.add(
                    null,
                    "The path " + Text.quote(name)
                            + " is inside a parallel branch. Define it outside the parallel node.");
        } else {
            paths.add(name, route);
        }
    }

    boolean hasNode(String name) {
        return regions.containsKey(name);
    }

    /** Builds a flow that may rejoin. The operator links it to what follows and returns its entry. */
    UnaryOperator<Exit> branch(Branch<S> branch) {
        FlowBuilder<S> builder = new FlowBuilder<>(this);
        branch.write(builder);
        return builder::link;
    }

    /** Like {@link #branch}, in a new region. Edges that leave the region are added to the detours. */
    UnaryOperator<Exit> parallelBranch(Branch<S> branch, Map<String, Exit> detours) {
        Region outer = region;
        region = outer.branch(detours);
        try {
            return branch(branch);
        } finally {
            region = outer;
        }
    }

    /** Links the main flow and the named paths, and returns the start. */
    private Exit link(FlowBuilder<S> main) {
        List<FlowBuilder<S>> named = paths.write(this);
        if (main.firstNode() == null && !named.isEmpty()) {
            problems.add(null, "A workflow starts at the first node of its own flow, but that flow has none.");
        }
        named.forEach(path -> path.link(UNFINISHED));
        return main.link(UNFINISHED);
    }

    private Graph<S> graph() {
        Map<String, Node<S>> ordered = new LinkedHashMap<>();
        regions.keySet().stream().filter(nodes::containsKey).forEach(name -> ordered.put(name, nodes.get(name)));
        return new Graph<>(Collections.unmodifiableMap(ordered));
    }
}
