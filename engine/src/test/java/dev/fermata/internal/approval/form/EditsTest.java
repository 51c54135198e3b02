package dev.fermata.internal.approval.form;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.entry;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.TooLargeException;
import dev.fermata.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditsTest {
    private static final Json PAYLOAD = json("""
            {'tool': 'refund', 'rate': 1.50E+3, 'zero': -0.0, 'odd': '\\u0000\\ud800é', 'a.b': 1,
             'arguments': {'order': 'A-1', 'amount': 480, 'note': null},
             'lines': [{'price': 1.10}, {'price': 2.20}], 'tags': ['a'], 'to': {'city': 'Bonn', 'zip': '53111'}}""");

    private static final List<String> EDITABLE =
            List.of("arguments.amount", "arguments.note", "lines.1.price", "tags", "to");

    @ParameterizedTest
    @ValueSource(strings = {"{'arguments.amount': 120.50}", "{'arguments': {'amount': 120.50}}"})
    void anEditChangesItsFieldAndNoOtherCharacter(String edits) {
        assertThat(apply(edits)).isEqualTo(payloadWith("480", "120.50"));
    }

    @Test
    void objectsAreMergedAndOtherValuesReplaced() {
        assertThat(apply("{'to': {'city': 'Ulm'}}")).isEqualTo(payloadWith("Bonn", "Ulm"));
        assertThat(apply("{'lines.1.price': 3}")).isEqualTo(payloadWith("2.20", "3"));
        assertThat(apply("{'tags': []}")).isEqualTo(payloadWith("[\"a\"]", "[]"));
        assertThat(apply("{'arguments.note': {'x.y': 1}}")).isEqualTo(payloadWith("null", "{\"x.y\":1}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{}", "{'to': {}}", "{'arguments.amount': 480.0}", "{'arguments.note': null, 'rate': 1500}"})
    void anEqualValueIsNoChange(String edits) {
        assertThat(apply(edits)).isEqualTo(PAYLOAD);
    }

    @Test
    void theWholePayloadMayComeBackWithOneFieldChanged() {
        Json changed = payloadWith("480", "120");

        assertThat(Edits.apply(PAYLOAD, changed, EDITABLE)).isEqualTo(changed);
    }

    @Test
    void everyBadEditIsReportedUnderItsField() {
        assertThat(errors("""
                        {'tool': 'pay', 'arguments': {'amount': '120', 'extra': 1}, 'lines.0.price': 0,
                         'lines.2.price': 0, 'rate.x': 1, 'tags': null, 'to.country': 'DE'}"""))
                .containsOnly(
                        entry("tool", List.of("is not editable")),
                        entry("arguments.amount", List.of("must be a number, but is a string")),
                        entry("arguments.extra", List.of("is not a field of the payload")),
                        entry("lines.0.price", List.of("is not editable")),
                        entry("lines.2.price", List.of("is not a field of the payload")),
                        entry("rate.x", List.of("is not a field of the payload")),
                        entry("tags", List.of("must be an array, but is null")),
                        entry("to.country", List.of("is not a field of the payload")));
    }

    @Test
    void anEditableFieldOpensNeitherItsParentNorAFieldWithALikeName() {
        assertThat(errors("{'arguments': 1, 'lines': []}")).containsOnlyKeys("arguments", "lines");
        assertThatThrownBy(() ->
                        Edits.apply(json("{'a': 1, 'ab': 1, 'a.b': 1}"), json("{'ab': 2, 'a.b': 2}"), List.of("a")))
                .hasMessage("The edits are not valid: \"ab\" is not editable; \"a.b\" is not editable.");
    }

    @Test
    void aFieldIsEditedOnce() {
        assertThat(errors("{'arguments.amount': 1, 'arguments': {'amount': 2}, 'tags': [], 'tags.0': 'b'}"))
                .containsOnly(
                        entry("arguments.amount", List.of("is edited more than once")),
                        entry("tags", List.of("is edited more than once")));
    }

    @Test
    void editsAreAnObject() {
        assertThat(errors("[1]")).containsOnly(entry("", List.of("must be an object of new values, but is an array")));
    }

    @Test
    void theResultAndTheErrorsHaveLimits() {
        Json manyUnknown = Json.of(IntStream.range(0, 500).boxed().collect(toMap(i -> "f" + i, i -> i)));

        assertThat(errors(manyUnknown.toString())).hasSize(100);
        assertThatThrownBy(() -> apply("{'to.city': '" + "x".repeat((1 << 20) - 50) + "'}"))
                .isInstanceOf(TooLargeException.class);
        assertThatThrownBy(() -> apply("{'arguments.note': " + "[".repeat(99) + "]".repeat(99) + "}"))
                .hasMessageContaining("more than 100 levels");
    }

    @Test
    void editableFieldsMustBeInThePayload() {
        assertThatCode(() -> Edits.checkFields(PAYLOAD, EDITABLE)).doesNotThrowAnyException();
        assertThatThrownBy(() -> Edits.checkFields(PAYLOAD, List.of("arguments.amout")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage(
                        "The editable field \"arguments.amout\" is not in the payload. Did you mean \"arguments.amount\"?");
        assertThatThrownBy(() -> Edits.checkFields(PAYLOAD, Collections.nCopies(101, "tool")))
                .hasMessageContaining("between 0 and 100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "lines.2", "lines.01", "tool.x", "to.", "to/city", "a.b"})
    void aPathThatNamesNothingIsRefused(String path) {
        assertThatThrownBy(() -> Edits.checkFields(PAYLOAD, List.of(path))).isInstanceOf(InvalidInputException.class);
    }

    private static Json apply(String edits) {
        return Edits.apply(PAYLOAD, json(edits), EDITABLE);
    }

    private static Map<String, List<String>> errors(String edits) {
        return catchThrowableOfType(InvalidFieldsException.class, () -> apply(edits))
                .errors();
    }

    private static Json payloadWith(String old, String replacement) {
        return Json.parse(PAYLOAD.toString().replace(old, replacement));
    }

    private static Json json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }
}
