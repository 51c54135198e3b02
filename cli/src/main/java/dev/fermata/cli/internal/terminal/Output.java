package dev.fermata.cli.internal.terminal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CaseFormat;
import com.google.common.base.Strings;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Spec.Target;

/** Prints a result as a table for people, or as JSON for scripts. */
public final class Output {
    private static final int MAX_COLUMN_WIDTH = 60;

    @Option(names = "--json", description = "Print JSON instead of a table.")
    private boolean json;

    @Spec(Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

    public boolean isJson() {
        return json;
    }

    /** One line for each field that has a value, and for each such field of an object in it. */
    public void object(Json object) {
        summary(object, name -> true);
    }

    /** Like {@link #object}, but a table has only some of the lines. */
    public void summary(Json object, Predicate<String> isShown) {
        if (json) {
            line(object.toString());
            return;
        }
        table(object.as(JsonNode.class)
                .propertyStream()
                .flatMap(Output::flatten)
                .filter(field -> isShown.test(field.getKey()) && !isBlank(field.getValue()))
                .map(field -> List.of(field.getKey(), cell(field.getValue())))
                .toList());
    }

    /** One line for each of a page's items. */
    public void page(Json page, String... columns) {
        if (json) {
            line(page.toString());
            return;
        }
        JsonNode tree = page.as(JsonNode.class);
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(columns)
                .map(name -> CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, name))
                .toList());
        tree.path("items")
                .forEach(item -> rows.add(
                        Stream.of(columns).map(name -> cell(item.path(name))).toList()));
        table(rows);
        if (tree.hasNonNull("next")) {
            note("There are more. Add --cursor " + tree.path("next").asText());
        }
    }

    /** Notes the detail of a server's error, and with {@code --json} also prints all of it. */
    public void error(Json problem) {
        note(problem.as(JsonNode.class).path("detail").asText("The server refused, and gave no reason."));
        if (json) {
            line(problem.toString());
        }
    }

    public void line(String text) {
        command.commandLine().getOut().println(text);
    }

    /** Goes to standard error, so that a script reads only the result. */
    public void note(String text) {
        command.commandLine().getErr().println(Text.printable(text));
    }

    private static Stream<Map.Entry<String, JsonNode>> flatten(Map.Entry<String, JsonNode> field) {
        return field.getValue().isObject()
                ? field.getValue()
                        .propertyStream()
                        .map(inner -> Map.entry(field.getKey() + "." + inner.getKey(), inner.getValue()))
                : Stream.of(field);
    }

    private static boolean isBlank(JsonNode value) {
        return value.isNull() || value.isMissingNode() || (value.isContainerNode() && value.isEmpty());
    }

    private static String cell(JsonNode value) {
        if (isBlank(value)) {
            return "-";
        } else if (value.isArray() && value.valueStream().allMatch(JsonNode::isTextual)) {
            return value.valueStream().map(JsonNode::asText).collect(joining(", "));
        }
        return value.isTextual() ? value.asText() : value.toString();
    }

    private void table(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths.merge(
                        column,
                        Math.min(
                                MAX_COLUMN_WIDTH,
                                Text.printable(row.get(column)).length()),
                        Math::max);
            }
        }
        for (List<String> row : rows) {
            line(IntStream.range(0, row.size())
                    .mapToObj(column ->
                            Strings.padEnd(Text.printable(row.get(column)), widths.getOrDefault(column, 0), ' '))
                    .collect(joining("  "))
                    .stripTrailing());
        }
    }
}
