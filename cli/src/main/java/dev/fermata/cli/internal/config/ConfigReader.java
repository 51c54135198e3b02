package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Merges the file and the environment into a tree with the exact keys of {@link Config}, which Jackson binds to the
 * records. To add a key, add a record component: it is required unless it is nullable, a list or a section.
 *
 * <p>Keys are checked while merging. Jackson reports an unknown key only after it has called the record's constructor,
 * which would complain about the missing key and not the misspelt one.
 */
public final class ConfigReader {
    private static final ObjectMapper MAPPER = new ObjectMapper().registerModule(Scalars.MODULE);
    private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();

    private final @Nullable Path file;
    private final Path workingDirectory;
    private final Path fileDirectory;
    private final EnvironmentVariables variables;

    /** For each path, such as {@code .webhooks[0].url}, its variable, or its file, line and key. */
    private final Map<String, String> origins = new HashMap<>();

    private String currentPath = "";

    private ConfigReader(@Nullable Path file, ProcessContext process) {
        this.file = file;
        this.workingDirectory = process.directory();
        this.fileDirectory = requireNonNullElse(file == null ? null : file.getParent(), workingDirectory);
        this.variables = new EnvironmentVariables(process.variables());
    }

    public static Config read(@Nullable Path file, ProcessContext process) {
        Node root = file == null ? null : Yaml.parse(file);
        ConfigReader reader = new ConfigReader(file, process);
        Config config;
        try {
            config = reader.bind(reader.section(Config.class, root, ""), Config.class, "");
        } catch (InvalidInputException e) {
            throw new InvalidInputException(reader.origins.get(reader.currentPath) + ": " + e.getMessage());
        }
        reader.variables.rejectMisspelt();
        return config;
    }

    private <T> T bind(Object tree, Class<T> type, String path) {
        currentPath = path;
        try {
            return MAPPER.readValue(MAPPER.writeValueAsString(tree), type);
        } catch (JsonProcessingException e) {
            if (e instanceof JsonMappingException at && e.getCause() instanceof InvalidInputException invalid) {
                for (JsonMappingException.Reference step : at.getPath()) {
                    currentPath += step.getIndex() < 0 ? "." + step.getFieldName() : "[" + step.getIndex() + "]";
                }
                throw invalid;
            }
            throw new IllegalStateException(e);
        }
    }

    private Object section(Class<?> type, @Nullable Node node, String path) {
        List<String> keys = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        Map<String, Node> given = new HashMap<>();
        enter(path, node);
        for (NodeTuple entry : Yaml.entries(node)) {
            enter(path, entry.getKeyNode());
            String key = findKey(Yaml.text(entry.getKeyNode()), keys);
            if (given.put(key, entry.getValueNode()) != null) {
                throw new InvalidInputException("The key " + Text.quote(key) + " is given twice.");
            }
        }
        // An error about the whole file has no line.
        enter(path, path.isEmpty() ? null : node);
        Map<String, @Nullable Object> section = new LinkedHashMap<>();
        for (RecordComponent key : type.getRecordComponents()) {
            String keyPath = path + "." + key.getName();
            enter(keyPath, given.getOrDefault(key.getName(), node));
            section.put(key.getName(), valueOf(key, given.get(key.getName()), keyPath));
        }
        if (Validated.class.isAssignableFrom(type)) {
            bind(section, type.asSubclass(Validated.class), path).toSettings();
        }
        return section;
    }

    private @Nullable Object valueOf(RecordComponent key, @Nullable Node node, String path) {
        boolean optional = key.getAnnotatedType().isAnnotationPresent(Nullable.class);
        boolean isList = key.getType() == List.class;
        Class<?> type = isList
                ? (Class<?>) ((ParameterizedType) key.getGenericType()).getActualTypeArguments()[0]
                : key.getType();
        boolean overridable = !path.contains("[");
        String variable = EnvironmentVariables.nameOf(path);
        Optional<String> override = overridable && !type.isRecord() ? variables.get(variable) : Optional.empty();
        if (override.isPresent()) {
            origins.put(path, variable);
            return isList
                    ? COMMAS.splitToStream(override.get())
                            .map(item -> Scalars.normalize(type, item, workingDirectory))
                            .toList()
                    : Scalars.normalize(type, override.get(), workingDirectory);
        } else if (key.getType().isRecord()
                && ((overridable && variables.hasAnyIn(variable)) || (node == null && !optional))) {
            return section(type, node, path);
        } else if (node != null) {
            return isList ? list(type, node, path) : value(type, node, path);
        } else if (isList || optional) {
            return isList ? List.of() : null;
        }
        throw new InvalidInputException("It is required.");
    }

    /** A single item needs no brackets. */
    private List<Object> list(Class<?> type, Node node, String path) {
        List<Node> items = node instanceof SequenceNode list ? list.getValue() : List.of(Yaml.requireValue(node));
        return IntStream.range(0, items.size())
                .mapToObj(i -> value(type, items.get(i), path + "[" + i + "]"))
                .toList();
    }

    private Object value(Class<?> type, Node node, String path) {
        enter(path, node);
        Yaml.requireValue(node);
        if (type.isRecord()) {
            return section(type, node, path);
        }
        return type == Json.class
                ? Yaml.toJson(node, variables)
                : Scalars.normalize(type, variables.substitute(Yaml.text(node)), fileDirectory);
    }

    private void enter(String path, @Nullable Node node) {
        String line = node == null ? "" : ", line " + (node.getStartMark().getLine() + 1);
        origins.put(path, Objects.toString(file, "The configuration") + line + path.replaceFirst("\\.", ", "));
        currentPath = path;
    }

    private static String findKey(String written, List<String> keys) {
        if (written.contains(":")) {
            throw new InvalidInputException("A key's colon needs a space after it.");
        } else if (written.contains("\u00A0")) {
            throw new InvalidInputException("The line has a no-break space. Use ordinary ones.");
        }
        return keys.stream()
                .filter(CharMatcher.anyOf("_-").removeFrom(written)::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("The key %s is not known.%s The keys here are %s."
                        .formatted(Text.quote(written), Text.didYouMean(written, keys), String.join(", ", keys))));
    }
}
