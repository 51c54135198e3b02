package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.cli.internal.terminal.TextFiles;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Fills the records of {@link Config} from a file and the environment. A component's name is its key, its type says how to
 * read the text, and one that is neither nullable, a list nor a section is required. Each error names the line.
 */
public final class ConfigReader {
    /** A key, and outside of lists the variable that overrides it. */
    private record Place(
            String path,
            @Nullable String variable,
            @Nullable Node near) {
        Place key(String name, @Nullable Node node) {
            return new Place(
                    path.isEmpty() ? name : path + "." + name,
                    variable == null ? null : EnvironmentVariables.nameOf(variable, name),
                    node == null ? near : node);
        }

        Place item(String label, Node node) {
            return new Place(path + "[" + label + "]", null, node);
        }
    }

    private final @Nullable Path file;
    private final Path directory;
    private final EnvironmentVariables variables;

    private ConfigReader(@Nullable Path file, ProcessContext process) {
        this.file = file;
        this.directory = process.directory();
        this.variables = new EnvironmentVariables(process.variables());
    }

    public static Config read(@Nullable Path file, ProcessContext process) {
        ConfigReader reader = new ConfigReader(file, process);
        Node root = file == null ? null : Yaml.parse(TextFiles.read(file), file);
        Config config = reader.section(Config.class, root, new Place("", EnvironmentVariables.PREFIX, null));
        reader.variables.refuseMisspelt();
        return config;
    }

    private <T> T section(Class<T> type, @Nullable Node node, Place place) {
        RecordComponent[] components = type.getRecordComponents();
        Map<String, Node> given =
                keys(node, Stream.of(components).map(RecordComponent::getName).toList(), place);
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            Node child = given.get(components[i].getName());
            values[i] = component(components[i], child, place.key(components[i].getName(), child));
        }
        return at(place, () -> {
            T section = construct(type, values);
            if (section instanceof Validated validated) {
                validated.check();
            }
            return section;
        });
    }

    private Map<String, Node> keys(@Nullable Node node, List<String> known, Place place) {
        Map<String, Node> given = new HashMap<>();
        for (NodeTuple entry : entries(node, place)) {
            Place here = new Place(place.path(), null, entry.getKeyNode());
            String written = at(here, () -> Yaml.text(entry.getKeyNode()));
            String key = known.stream()
                    .filter(name ->
                            name.equalsIgnoreCase(CharMatcher.anyOf("_-").removeFrom(written)))
                    .findFirst()
                    .orElseThrow(() -> wrong(here, unknown(written, known)));
            if (given.put(key, entry.getValueNode()) != null) {
                throw wrong(here, "The key " + Text.quote(key) + " is given twice.");
            }
        }
        return given;
    }

    private static String unknown(String key, List<String> known) {
        if (key.contains(":")) {
            return "A key's colon needs a space after it.";
        } else if (key.contains("\u00A0")) {
            return "The line has a no-break space. Use ordinary ones.";
        }
        return "The key " + Text.quote(key) + " is not known." + Text.didYouMean(key, known) + " The keys here are "
                + String.join(", ", known) + ".";
    }

    private List<NodeTuple> entries(@Nullable Node node, Place place) {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue();
        } else if (Yaml.isNull(node)) {
            return List.of();
        }
        throw wrong(place, "It must consist of keys, each with a colon, a space and a value.");
    }

    private @Nullable Object component(RecordComponent component, @Nullable Node node, Place place) {
        Class<?> type = component.getType();
        boolean optional = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
        String variable = place.variable();
        if (type.isRecord()) {
            boolean overridden = variable != null && variables.hasAnyIn(variable);
            if (!overridden) {
                refuseBare(node, place);
            }
            return optional && !overridden && node == null ? null : section(type, node, place);
        }
        Class<?> element = component.getGenericType() instanceof ParameterizedType generic
                ? (Class<?>) generic.getActualTypeArguments()[0]
                : type;
        if (variable != null && !element.isRecord() && variables.get(variable).isPresent()) {
            return fromVariable(variable, type == List.class, element);
        } else if (type == List.class) {
            return list(element, node, place);
        } else if (node != null) {
            return value(type, node, place);
        } else if (optional) {
            return null;
        }
        throw wrong(place, "It is required.");
    }

    private Object fromVariable(String name, boolean isList, Class<?> type) {
        String text = variables.get(name).orElseThrow();
        try {
            return isList
                    ? Splitter.on(',')
                            .trimResults()
                            .omitEmptyStrings()
                            .splitToStream(text)
                            .map(item -> Scalars.read(type, item, directory))
                            .toList()
                    : Scalars.read(type, text, directory);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(name + ": " + e.getMessage());
        }
    }

    /** A single item needs no brackets. */
    private List<Object> list(Class<?> type, @Nullable Node node, Place place) {
        if (node == null) {
            return List.of();
        }
        refuseBare(node, place);
        List<Node> items = node instanceof SequenceNode sequence ? sequence.getValue() : List.of(node);
        return IntStream.range(0, items.size())
                .mapToObj(i -> value(type, items.get(i), place.item(String.valueOf(i), items.get(i))))
                .toList();
    }

    private Object value(Class<?> type, Node node, Place place) {
        if (type == Json.class) {
            return at(place, () -> Yaml.toJson(node, variables));
        }
        refuseBare(node, place);
        if (type.isRecord()) {
            return section(type, node, place);
        }
        Path beside = requireNonNullElse(requireNonNull(file).getParent(), directory);
        return at(place, () -> Scalars.read(type, variables.fillIn(Yaml.text(node)), beside));
    }

    /** A key with nothing after it has usually lost its value, which the default must not hide. */
    private void refuseBare(@Nullable Node node, Place place) {
        if (node instanceof ScalarNode && Yaml.isNull(node)) {
            throw wrong(place, "It has no value. Give it one, or remove it.");
        }
    }

    private static <T> T construct(Class<T> type, @Nullable Object[] values) {
        try {
            Constructor<T> canonical = type.getDeclaredConstructor(Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            return canonical.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof InvalidInputException refusal ? refusal : new IllegalStateException(e);
        }
    }

    private <T> T at(Place place, Supplier<T> read) {
        try {
            return read.get();
        } catch (InvalidInputException e) {
            throw wrong(place, String.valueOf(e.getMessage()));
        }
    }

    private InvalidInputException wrong(Place place, String problem) {
        Node near = place.near();
        String source = near == null
                ? Objects.toString(file, "The configuration")
                : file + ", line " + (near.getStartMark().getLine() + 1);
        return new InvalidInputException(source + (place.path().isEmpty() ? "" : ", " + place.path()) + ": " + problem);
    }
}
