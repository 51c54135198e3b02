package dev.fermata.cli.internal.config;

import dev.fermata.cli.internal.terminal.TextFiles;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Parses YAML into SnakeYAML's nodes, which keep their lines and their spelling: {@code no} and {@code 007} stay text.
 * Jackson's YAML parser would not resolve aliases and merge keys. No error quotes the file, which may hold secrets.
 */
final class Yaml {
    private static final Pattern JSON_LITERAL =
            Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?|(?i:true|false)");
    private static final int MAX_NODES = 500_000;
    private static final int MAX_DEPTH = 50;

    private Yaml() {}

    /** Returns null for a file with nothing but comments. */
    static @Nullable Node parse(Path file) {
        String text = TextFiles.read(file);
        if (text.isBlank()) {
            // A failed export leaves an empty file, and the defaults would select another database.
            throw new InvalidInputException(file + " is empty. For the defaults, remove it or write a comment in it.");
        }
        try {
            Node root = compose(text, file);
            if (root != null && size(root, 0, MAX_NODES) > MAX_NODES) {
                throw tooLarge(file);
            }
            return root;
        } catch (MarkedYAMLException e) {
            Mark mark = e.getProblemMark();
            throw new InvalidInputException("%s, line %d, column %d: this is not valid YAML. %s"
                    .formatted(file, mark.getLine() + 1, mark.getColumn() + 1, advice(e, text)));
        } catch (YAMLException e) {
            throw new InvalidInputException(file
                    + " has a control character, more than 50 aliases, or is nested more than " + MAX_DEPTH + " deep.");
        }
    }

    /** A key without a value has usually lost it, which the default must not hide. */
    static Node requireValue(Node node) {
        if (isNull(node)) {
            throw new InvalidInputException("It has no value. Give it one, or remove it.");
        }
        return node;
    }

    static List<NodeTuple> entries(@Nullable Node node) {
        if (node == null || isNull(node)) {
            return List.of();
        } else if (node instanceof MappingNode mapping) {
            return mapping.getValue();
        }
        throw new InvalidInputException("It must consist of keys, each with a colon, a space and a value.");
    }

    /** An unquoted JSON number or boolean keeps its type. Any other scalar is a string. */
    static Json toJson(Node node, EnvironmentVariables variables) {
        if (node instanceof SequenceNode list) {
            return Json.of(list.getValue().stream()
                    .map(item -> toJson(item, variables))
                    .toList());
        } else if (node instanceof MappingNode object) {
            Map<String, Json> fields = new LinkedHashMap<>();
            for (NodeTuple field : object.getValue()) {
                String name = text(field.getKeyNode());
                if (fields.put(name, toJson(field.getValueNode(), variables)) != null) {
                    throw new InvalidInputException("It has the field " + Text.quote(name) + " twice.");
                }
            }
            return Json.of(fields);
        } else if (isNull(node)) {
            return Json.NULL;
        }
        String text = variables.substitute(text(node));
        return ((ScalarNode) node).isPlain() && JSON_LITERAL.matcher(text).matches()
                ? Json.parse(text.toLowerCase(Locale.ROOT))
                : Json.of(text);
    }

    static String text(Node node) {
        if (!(node instanceof ScalarNode scalar)) {
            throw new InvalidInputException("It must be a single value, not a list or a mapping.");
        } else if (scalar.getTag().isSecondary()
                || (scalar.getAnchor() != null && scalar.getValue().isEmpty())) {
            throw new InvalidInputException("Put a value that begins with \"!\" or \"&\" in quotes.");
        } else if (scalar.isPlain() && scalar.getValue().matches("(?s)[\u201C\u201E\u2018].*[\u201D\u201C\u2019]")) {
            throw new InvalidInputException("It is in typographic quotes. Use straight ones.");
        }
        return scalar.getValue();
    }

    private static @Nullable Node compose(String text, Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setNestingDepthLimit(MAX_DEPTH);
        return new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options) {
            @Override
            protected void composeMappingChildren(List<NodeTuple> children, MappingNode mapping) {
                super.composeMappingChildren(children, mapping);
                // SnakeYAML would loop forever on a mapping that merges itself.
                if (mapping.isTwoStepsConstruction()) {
                    throw tooLarge(file);
                }
            }
        }.getSingleNode();
    }

    private static InvalidInputException tooLarge(Path file) {
        return new InvalidInputException(
                file + " has an alias that contains itself, or more than " + MAX_NODES + " values.");
    }

    private static boolean isNull(Node node) {
        return node.getTag().equals(Tag.NULL) && node.getAnchor() == null;
    }

    /** Counts the nodes with aliases expanded, and stops once the limit is passed. */
    private static int size(Node node, int depth, int limit) {
        List<Node> children = node instanceof SequenceNode list ? list.getValue() : List.of();
        if (node instanceof MappingNode object) {
            children = object.getValue().stream().map(NodeTuple::getValueNode).toList();
        }
        int size = depth > MAX_DEPTH ? limit + 1 : 1;
        for (int i = 0; i < children.size() && size <= limit; i++) {
            size += size(children.get(i), depth + 1, limit - size);
        }
        return size;
    }

    private static String advice(MarkedYAMLException e, String text) {
        String problem = e.getContext() + " " + e.getProblem();
        if (problem.contains("TAB")) {
            return "Indent with spaces, not tabs.";
        } else if (text.stripLeading().startsWith("```")) {
            return "Remove the Markdown fence around it.";
        } else if (Pattern.compile("(?m)(^ *|:|-)\u00A0").matcher(text).find()) {
            return "The file has a no-break space where an ordinary one belongs.";
        } else if (problem.contains("another document")) {
            return "The file must be one document, with no second \"---\".";
        } else if (problem.contains("escape")) {
            return "Put a value with backslashes in single quotes.";
        } else if (problem.contains("alias") || problem.contains("cannot start any token")) {
            return "Put a value that begins with \"*\" or \"@\", such as a cron expression, in quotes.";
        }
        return "Check the indentation, the quotes and the space after each colon, here and on the line before.";
    }
}
